use puzzle_graph::parts::{Halt, greatest, least, rounding_in};
use puzzle_graph::{Cost, Error, Heuristic, ReportOf, Search, Space};

use super::Tree;

/// Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005): the cheapest path, if the
/// estimate is admissible.
///
/// It deepens as IDA\* does, but keeps the fringe between iterations, and sorts nothing. Each
/// iteration reads the whole fringe, so it suits few distinct costs. Ties go depth first, and a
/// state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::fringe(&Search::new(&steps, 0), |&n| n == 6, &estimate)?;
/// assert_eq!(report.solution().unwrap().cost(), 6);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a start is foreign, a cost or an estimate is invalid, or a sum overflows.
pub fn fringe<S: Space>(
    search: &Search<'_, S>,
    mut is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let mut tree = Tree::new(search, heuristic, search.meter()?);
    let (mut bound, mut best) = (S::Cost::ZERO, None);
    let ended = (|| -> Result<(), Halt> {
        let (mut now, mut later) = (Vec::new(), tree.roots()?);
        loop {
            // One pass drops what is stale, and finds the next bound.
            let mut next = S::Cost::MAX;
            later.retain(|node| {
                tree.is_current(node.id, node.cost) && {
                    next = least(next, node.total);
                    true
                }
            });
            bound = greatest(bound, next);
            if later.is_empty() {
                return Ok(());
            }
            let within = least(bound.plus_rounding(), search.cost_limit());
            for node in later.extract_if(.., |node| node.total <= within) {
                tree.meter.push(&mut now, node)?;
            }
            tree.meter.tick()?;
            // A goal past the exact bound leaves the rest of the iteration to look for a cheaper.
            let mut to_beat = None;
            while let Some(node) = now.pop() {
                let is_beaten = to_beat.is_some_and(|(cost, rounding)| {
                    let excuse = if node.total > node.cost { rounding } else { S::Cost::ZERO };
                    node.total.plus(excuse).ok().is_none_or(|total| total >= cost)
                });
                if is_beaten || !tree.is_current(node.id, node.cost) {
                    continue;
                }
                if is_goal(tree.store.state(node.id)) {
                    let path = best.insert(tree.path_to(node.id)?);
                    if path.cost() <= bound {
                        return Ok(());
                    }
                    to_beat = Some((path.cost(), rounding_in(search.space(), path)));
                    continue;
                }
                tree.expand(
                    &node,
                    |_| true,
                    |child, tree| {
                        let list = if child.total <= within { &mut now } else { &mut later };
                        Ok(tree.meter.push(list, child)?)
                    },
                )?;
            }
            if let Some((cost, _)) = to_beat {
                bound = cost;
                return Ok(());
            }
        }
    })();
    tree.report_best(ended, best, bound)
}
