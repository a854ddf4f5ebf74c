use puzzle_graph::parts::{Halt, greatest, least};
use puzzle_graph::{Cost, Error, Heuristic, ReportOf, Search, Space};

use super::Tree;

/// Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005): the cheapest path, if the
/// estimate is admissible.
///
/// It deepens as IDA\* does, but keeps the fringe between iterations, and sorts nothing. Each
/// iteration reads the whole fringe, so it suits few distinct costs. Ties go depth first, and a
/// state is opened again whenever it is reached more cheaply.
///
/// # Errors
/// If a start is foreign, a cost or an estimate is invalid, or a sum overflows.
pub fn fringe<S: Space>(
    search: &Search<'_, S>,
    mut is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let mut tree = Tree::new(search, heuristic, search.meter()?);
    let mut bound = S::Cost::ZERO;
    let found = (|| -> Result<_, Halt> {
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
                return Ok(None);
            }
            let within = least(bound.plus_rounding(), search.cost_limit());
            for node in later.extract_if(.., |node| node.total <= within) {
                tree.meter.push(&mut now, node)?;
            }
            tree.meter.tick()?;
            while let Some(node) = now.pop() {
                if !tree.is_current(node.id, node.cost) {
                    continue;
                }
                if is_goal(tree.store.state(node.id)) {
                    bound = within;
                    return tree.path_to(node.id).map(Some);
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
        }
    })();
    tree.report(found, bound)
}
