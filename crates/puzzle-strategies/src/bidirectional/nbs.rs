use puzzle_graph::parts::{Halt, Open, Queue, least};
use puzzle_graph::{Cost, Error, Heuristic, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, FORWARD, Frontiers, saturating_sum};

/// Near-optimal bidirectional search (Chen, Holte, Zilles and Sturtevant, 2017): the cheapest path,
/// if both estimates are admissible. `to_start` estimates the cost from the nearest start to a state.
///
/// It expands the pair of nodes, one from each side, through which a path could cost least. With
/// consistent estimates it makes at most twice the expansions that any search of its kind must.
/// Ties go to the cheaper nodes, and a state is opened again whenever it is reached more cheaply.
///
/// # Errors
/// As for [`bae`](crate::bae).
pub fn nbs<S: Reversible, H: Heuristic<S>>(
    search: &Search<'_, S>,
    goal: &S::State,
    to_goal: &H,
    to_start: &H,
) -> Result<ReportOf<S>, Error> {
    let mut frontiers = Frontiers::new(search, goal, [to_goal, to_start])?;
    // Nodes wait by their totals until the bound reaches those, and are then ready by their costs.
    let (mut waiting, mut ready) = ([Queue::new(), Queue::new()], [Queue::new(), Queue::new()]);
    let mut bound = S::Cost::ZERO;
    let ended = (|| -> Result<(), Halt> {
        frontiers.begin(goal, |at, meter| Ok(waiting[at.side].push(at.keyed(at.total), meter)?))?;
        // The two nodes of a pair differ, or their path would be known, so a move lies between.
        let gap = frontiers.unit_cost.unwrap_or(S::Cost::ZERO);
        while frontiers.best().is_none_or(|best| bound < best) {
            let (mut pair, mut waits) = ([None; 2], [None; 2]);
            for side in [FORWARD, BACKWARD] {
                waits[side] = frontiers.first(side, &mut waiting[side])?;
                pair[side] = frontiers.first(side, &mut ready[side])?;
                if waits[side].or(pair[side]).is_none() {
                    return Ok(());
                }
            }
            let pair = pair[FORWARD].zip(pair[BACKWARD]);
            let through_pair =
                pair.map(|(a, b)| saturating_sum(saturating_sum(a.cost, b.cost), gap));
            let next_total = waits.iter().flatten().map(|open| open.key).reduce(least);
            let is_due = |cost: Option<S::Cost>| cost.is_some_and(|cost| cost <= bound);
            // Nodes at the bound become ready only as they are needed: most never are.
            if let Some(pair) = pair
                .filter(|_| is_due(through_pair) && next_total.is_none_or(|total| total >= bound))
            {
                frontiers.meter.set_bound(bound.to_f64());
                for (side, open) in [(FORWARD, pair.0), (BACKWARD, pair.1)] {
                    ready[side].pop(&mut frontiers.meter)?;
                    frontiers.expand(side, open.node, open.cost, |at, meter| {
                        Ok(waiting[side].push(at.keyed(at.total), meter)?)
                    })?;
                }
            } else if is_due(next_total) {
                for (side, open) in waits.into_iter().enumerate() {
                    if let Some(open) = open.filter(|open| open.key <= bound) {
                        waiting[side].pop(&mut frontiers.meter)?;
                        ready[side].push(Open { key: open.cost, ..open }, &mut frontiers.meter)?;
                        frontiers.meter.tick()?;
                    }
                }
            } else {
                bound = through_pair.into_iter().chain(next_total).fold(S::Cost::MAX, least);
            }
        }
        Ok(())
    })();
    frontiers.report(ended, bound)
}
