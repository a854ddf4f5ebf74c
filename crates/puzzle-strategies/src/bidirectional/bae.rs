use puzzle_graph::parts::{Halt, Queue, greatest};
use puzzle_graph::{Cost, Error, Heuristic, Meter, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, FORWARD, Frontiers, Reached};

/// Up to here, whole costs and sums of four of them are exact as `f64`.
const EXACT: f64 = (1_u64 << 51) as f64;

/// BAE\* (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020): the cheapest path, if both estimates
/// are consistent. `to_start` estimates the cost from the nearest start to a state.
///
/// A node's key is its cost plus estimate, plus the error that the opposite estimate is known to
/// make there. The sides take turns, and stop once the mean of their least keys reaches the best
/// path's cost. Ties go to the costlier path. If it meets a move on which its keys fall, which
/// consistent estimates never allow, it reopens states and runs on until one side is exhausted.
///
/// # Errors
/// If a start or the goal is foreign, a predecessor has no move to its state, a cost or an estimate
/// is invalid, or a sum overflows.
pub fn bae<S: Reversible, H: Heuristic<S>>(
    search: &Search<'_, S>,
    goal: &S::State,
    to_goal: &H,
    to_start: &H,
) -> Result<ReportOf<S>, Error> {
    let mut frontiers = Frontiers::new(search, goal, [to_goal, to_start])?;
    let mut queues = [Queue::new(), Queue::new()];
    let offer = |queue: &mut Queue<_, _, _>, at: &Reached<'_, S>, meter: &mut Meter| {
        let opposite = [to_start, to_goal][at.side];
        let behind = opposite.value(&opposite.start(at.state)).map_or(0.0, Cost::to_f64);
        let key = at.total.to_f64() + (at.cost.to_f64() - behind);
        queue.push(at.keyed(key), meter).map(|()| key)
    };
    let mut lower_bound = 0.0;
    let ended = (|| -> Result<(), Halt> {
        frontiers
            .begin(goal, |at, meter| Ok(offer(&mut queues[at.side], &at, meter).map(drop)?))?;
        let (mut keys, mut is_consistent) = ([0.0_f64; 2], true);
        for side in [FORWARD, BACKWARD].into_iter().cycle() {
            let queue = &mut queues[side];
            let Some(open) = frontiers.first(side, queue)? else { break };
            keys[side] = open.key;
            let mean = keys[FORWARD].midpoint(keys[BACKWARD]);
            let mean = if frontiers.unit_cost.is_some() { mean.ceil() } else { mean };
            lower_bound = if is_consistent && mean < EXACT { mean } else { 0.0 };
            if frontiers.best().is_some_and(|best| best.to_f64() <= lower_bound) {
                break;
            }
            frontiers.meter.set_bound(lower_bound);
            queue.pop(&mut frontiers.meter)?;
            let least_key = open.key * (1.0 - rounding::<S::Cost>());
            frontiers.expand(side, open.node, open.cost, |at, meter| {
                is_consistent &= offer(queue, &at, meter)? >= least_key;
                Ok(())
            })?;
        }
        Ok(())
    })();
    let lower_bound = S::Cost::rounded_from(greatest(lower_bound, 0.0)).unwrap_or(S::Cost::ZERO);
    frontiers.report(ended, lower_bound)
}

/// The share of a key that rounding may have changed: none, for whole costs.
fn rounding<C: Cost>() -> f64 {
    8.0 * (C::ONE.plus_rounding().to_f64() / C::ONE.to_f64() - 1.0)
}
