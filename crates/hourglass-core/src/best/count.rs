//! Counts the paths of the cores' graph, each with the ways to share whole runs among its rests.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use puzzle_graph::{Budget, Meter};

use crate::Error;
use crate::search::{Edge, Node};

/// A number of more bits has over 10,000 digits.
const MOST_BITS: u64 = 33_220;

pub(super) fn plans(graph: &[Node], budget: &Budget) -> Result<BigUint, Error> {
    let (mut total, mut meter) = (BigUint::ZERO, budget.meter());
    // The paths to each node that is yet to come, by the rests that they have passed.
    let mut paths = BTreeMap::<(usize, u64), BigUint>::new();
    paths.extend(graph.len().checked_sub(1).map(|start| ((start, 0), 1_u32.into())));
    while let Some(((node, rests), ways)) = paths.pop_last() {
        let rests = rests + u64::from(graph[node].is_rest);
        for &edge in &graph[node].edges {
            meter.tick().map_err(Error::gave_up)?;
            let (sum, ways) = match edge {
                Edge::Step(_, next) | Edge::Start(next) => {
                    (paths.entry((next, rests)).or_default(), ways.clone())
                }
                Edge::Finish(runs) => (&mut total, shared(ways.clone(), runs, rests, &mut meter)?),
            };
            *sum += ways;
            check(sum)?;
        }
    }
    Ok(total)
}

/// Multiplies by the ways to share `runs` among `rests`: a binomial coefficient.
fn shared(mut ways: BigUint, runs: u64, rests: u64, meter: &mut Meter) -> Result<BigUint, Error> {
    let bars = rests.saturating_sub(1);
    for factor in 1..=runs.min(bars) {
        meter.tick().map_err(Error::gave_up)?;
        ways = ways * (runs.max(bars) + factor) / factor;
        check(&ways)?;
    }
    Ok(ways)
}

fn check(count: &BigUint) -> Result<(), Error> {
    if count.bits() > MOST_BITS { Err(Error::TooManyPlans) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use puzzle_graph::Limits;

    use super::*;

    #[test]
    fn a_count_of_over_ten_thousand_digits_is_refused() {
        let mut meter = Budget::new(&Limits::new()).meter();
        let mut ways = |rests| shared(1_u32.into(), 10_u64.pow(18), rests, &mut meter);
        assert_eq!(ways(600).unwrap().to_string().len(), 9377);
        assert_eq!(ways(u64::from(u32::MAX)), Err(Error::TooManyPlans));
    }
}
