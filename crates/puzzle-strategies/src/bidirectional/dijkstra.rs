use puzzle_graph::parts::{Halt, Queue};
use puzzle_graph::{Blind, Cost, Error, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, FORWARD, Frontiers, saturating_sum};

/// Dijkstra's algorithm from both ends (Nicholson, 1966): the cheapest path, without an estimate.
///
/// The sides take turns, and stop once their least open costs sum to the best path's. No state is
/// expanded twice by one side.
///
/// ```
/// use puzzle_graph::{Search, WeightedFn};
///
/// let steps = |&n: &i32| [(n - 1, 2), (n + 1, 2)];
/// let line = WeightedFn::new(steps).with_predecessors(steps);
/// let report = puzzle_strategies::bidirectional_dijkstra(&Search::new(&line, 0), &5)?;
/// assert_eq!(report.solution().unwrap().cost(), 10);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a start or the goal is foreign, a predecessor has no move to its state, a cost is invalid, or
/// a sum overflows.
pub fn bidirectional_dijkstra<S: Reversible>(
    search: &Search<'_, S>,
    goal: &S::State,
) -> Result<ReportOf<S>, Error> {
    let mut frontiers = Frontiers::new(search, goal, &Blind, &Blind)?;
    let (mut queues, mut lower_bound) = ([Queue::new(), Queue::new()], S::Cost::ZERO);
    let ended = (|| -> Result<(), Halt> {
        frontiers.begin(goal, |at, meter| queues[at.side].push(at.keyed(at.cost), meter))?;
        // What each side expanded last: nothing that is open there costs less.
        let mut radii = [S::Cost::ZERO; 2];
        for side in [FORWARD, BACKWARD].into_iter().cycle() {
            let queue = &mut queues[side];
            let Some(open) = frontiers.first(side, queue)? else { break };
            radii[side] = open.cost;
            lower_bound = saturating_sum([radii[FORWARD], radii[BACKWARD], S::Cost::ZERO]);
            if frontiers.has_path_within(lower_bound) {
                break;
            }
            frontiers.meter.set_key(lower_bound.to_f64());
            queue.pop(&mut frontiers.meter)?;
            frontiers.expand(side, open.node, |at, meter| queue.push(at.keyed(at.cost), meter))?;
        }
        Ok(())
    })();
    frontiers.report(ended, lower_bound)
}
