//! Plans without preparation that arithmetic alone can find.
//!
//! If one glass runs out when another has run for some *lag*, turning both measures the lag again,
//! and leaves the same position with their roles swapped. That is an *echo*.

use crate::plan::{Lanes, Run};
use crate::{Bezout, Glasses, Plan, linear};

/// A plan of whole runs, or of whole runs and an echo. `None` proves nothing.
pub(crate) fn plan(glasses: &Glasses, target: u64) -> Option<Plan> {
    let bezout = Bezout::new(glasses, target)?;
    if bezout.preparation() == 0 {
        return Some(bezout.plan());
    }
    glasses.pairs().find_map(|pair| with_echo(glasses, pair, target))
}

/// Keeps two glasses turning until one runs out a short `lag` after the other, and echoes that lag.
/// The lags worth trying are the remainders of Euclid's algorithm.
fn with_echo(glasses: &Glasses, (large, small): (usize, usize), target: u64) -> Option<Plan> {
    let run = |glass: usize, times| Run { glass, capacity: glasses.capacities()[glass], times };
    // Each is a lag with the runs of [large, small] that make it. They take turns at ending last.
    let mut before = (glasses.capacities()[large], [1, 0]);
    let mut latest = (glasses.capacities()[small], [0, 1]);
    for last in [0, 1].into_iter().cycle() {
        let (quotient, lag) = (u128::from(before.0 / latest.0), before.0 % latest.0);
        let runs = [0, 1].map(|i| before.1[i] + quotient * latest.1[i]);
        (before, latest) = (latest, (lag, runs));

        let lead = run([large, small][last], runs[last]);
        if lag == 0 || lead.length() > target.into() {
            break;
        }
        let rest = i128::from(target) - lead.length() as i128;
        for (filler, capacity) in glasses.indexed() {
            let Some(sum) = linear::solve(capacity, lag, rest).filter(|sum| sum.x >= 0) else {
                continue;
            };
            let side = run([small, large][last], runs[1 - last] + 1);
            let mut plan = Plan::new(glasses, 0);
            plan.push_runs(filler, sum.x as u128);
            plan.push_lanes(Lanes::new(vec![lead], vec![side]));
            plan.push_echo(side.glass, lead.glass, lag, sum.y as u128);
            return Some(plan);
        }
    }
    None
}
