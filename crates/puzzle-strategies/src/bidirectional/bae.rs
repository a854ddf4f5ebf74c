use puzzle_graph::parts::{Halt, Queue, greatest};
use puzzle_graph::{Cost, Error, Heuristic, Meter, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, FORWARD, Frontiers, Reached, estimate};

/// Up to here, whole costs and sums of four of them are exact as `f64`.
const EXACT: f64 = (1_u64 << 51) as f64;

/// BAE\* (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020): the cheapest path, if both estimates
/// are admissible.
///
/// - `search` has the space, the starts and the limits, and `goal` is the one state to reach.
/// - `to_goal` estimates the cost from a state to the goal.
/// - `to_start` estimates the cost from the nearest start to a state.
///
/// A node's key is its cost plus estimate, plus the error that the opposite estimate is known to
/// make there. The sides take turns, and ties go to the costlier path. If both estimates
/// [declare that they are consistent](Heuristic::is_consistent), it stops once the mean of the least
/// keys reaches the best path's cost. Otherwise it runs on until one side has no total below that
/// cost, which takes about as long as two A\* searches.
///
/// ```
/// use puzzle_graph::{Consistent, EstimateFn, Search, UnitFn};
///
/// let steps = |&n: &i64| [n - 3, n - 1, n + 1, n + 3];
/// let line = UnitFn::new(steps).with_predecessors(steps);
/// let to_goal = Consistent(EstimateFn(|&n: &i64| (20 - n).unsigned_abs() as usize / 3));
/// let to_start = Consistent(EstimateFn(|&n: &i64| n.unsigned_abs() as usize / 3));
/// let report = puzzle_strategies::bae(&Search::new(&line, 0), &20, &to_goal, &to_start)?;
/// assert_eq!((report.solution().unwrap().cost(), report.is_optimal()), (8, true));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a start or the goal is foreign, a predecessor has no move to its state, a cost or an estimate
/// is invalid, or a sum overflows.
pub fn bae<S: Reversible>(
    search: &Search<'_, S>,
    goal: &S::State,
    to_goal: &impl Heuristic<S>,
    to_start: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let mut frontiers = Frontiers::new(search, goal, to_goal, to_start)?;
    let mut queues = [Queue::new(), Queue::new()];
    let offer = |queue: &mut Queue<_, _, _>, at: &Reached<'_, S>, meter: &mut Meter| {
        let behind = if at.side == FORWARD {
            estimate(to_start, at.state)
        } else {
            estimate(to_goal, at.state)
        };
        let error = at.cost.to_f64() - behind.map_or(0.0, Cost::to_f64);
        queue.push(at.keyed((at.total.to_f64() + error).max(0.0)), meter)
    };
    let is_consistent = to_goal.is_consistent() && to_start.is_consistent();
    let (is_whole, mut lower_bound) = (search.space().has_unit_costs(), 0.0);
    let ended = (|| -> Result<(), Halt> {
        frontiers.begin(goal, |at, meter| offer(&mut queues[at.side], &at, meter))?;
        let mut keys = [0.0_f64; 2];
        for side in [FORWARD, BACKWARD].into_iter().cycle() {
            let queue = &mut queues[side];
            let Some(open) = frontiers.first(side, queue)? else { break };
            keys[side] = open.key;
            let mean = keys[FORWARD].midpoint(keys[BACKWARD]);
            if is_consistent && mean < EXACT {
                lower_bound = greatest(lower_bound, if is_whole { mean.ceil() } else { mean });
            }
            if frontiers.best().is_some_and(|best| best.to_f64() <= lower_bound) {
                break;
            }
            frontiers.meter.set_key(if is_consistent { lower_bound } else { open.memo.to_f64() });
            queue.pop(&mut frontiers.meter)?;
            frontiers.expand(side, open.node, |at, meter| offer(queue, &at, meter))?;
        }
        Ok(())
    })();
    frontiers.report(ended, S::Cost::rounded_from(lower_bound).unwrap_or(S::Cost::ZERO))
}
