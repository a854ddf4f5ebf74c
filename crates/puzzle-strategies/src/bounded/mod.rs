//! Strategies that may expand any node whose total is within a factor of the least, and so find a
//! path within that factor of the cheapest. They differ in their choice.

mod dps;
mod ees;
mod focal;

pub use dps::dps;
pub use ees::ees;
pub use focal::focal;
use puzzle_graph::parts::{Halt, NodeId, check_weight, greatest};
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Search, Space};

use crate::forward::{Node, Tree};

/// What is known of a node when it is opened.
struct Scores<'a, S: Space, H: Heuristic<S>> {
    node: &'a Node<S::Cost, H::Memo>,
    state: &'a S::State,
    heuristic: &'a H,
}

impl<S: Space, H: Heuristic<S>> Scores<'_, S, H> {
    /// Without a guess of the heuristic's own, the estimate stands in for it.
    #[inline]
    fn distance_to_go(&self) -> f64 {
        let estimate = || self.heuristic.value(&self.node.memo).map_or(0.0, Cost::to_f64);
        self.heuristic.distance_to_go(&self.node.memo, self.state).unwrap_or_else(estimate).max(0.0)
    }

    /// The cost plus the best guess, which is never taken to be below the estimate.
    #[inline]
    fn guessed_total(&self) -> f64 {
        let guess = self.heuristic.best_guess(&self.node.memo, self.state).unwrap_or(0.0);
        self.node.total.to_f64().max(self.node.cost.to_f64() + guess)
    }
}

/// A strategy's open nodes.
trait Choice<C> {
    /// Adds a node, in place of any earlier entry of it.
    fn push<S: Space<Cost = C>, H: Heuristic<S>>(
        &mut self,
        scores: &Scores<'_, S, H>,
        meter: &mut Meter,
    ) -> Result<(), Reason>;

    fn least_total(&mut self) -> Option<C>;

    /// Removes a node whose total is at most `most`, which is never below the least total.
    fn take(&mut self, most: f64, meter: &mut Meter) -> Result<Option<NodeId>, Reason>;
}

fn search_within<S: Space, H: Heuristic<S>>(
    search: &Search<'_, S>,
    weight: f64,
    mut is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &H,
    mut open: impl Choice<S::Cost>,
) -> Result<ReportOf<S>, Error> {
    let (weight, mut tree) = (check_weight(weight)?, Tree::new(search, heuristic, search.meter()?));
    // By node, while it is open.
    let (mut nodes, mut proven) = (Vec::new(), S::Cost::ZERO);
    let found = (|| -> Result<_, Halt> {
        for root in tree.roots()? {
            enter(root, &mut nodes, &mut open, &mut tree)?;
        }
        while let Some(least) = open.least_total() {
            proven = greatest(proven, least);
            let chosen = open.take(weight * proven.to_f64(), &mut tree.meter)?;
            let node = chosen.and_then(|id| nodes[id.index()].take());
            let node = node.expect("the node of least total is within the range");
            if is_goal(tree.store.state(node.id)) {
                return tree.path_to(node.id).map(Some);
            }
            tree.expand(&node, |_| true, |child, tree| enter(child, &mut nodes, &mut open, tree))?;
        }
        proven = S::Cost::MAX;
        Ok(None)
    })();
    tree.report(found, proven)
}

#[inline(always)]
fn enter<S: Space, H: Heuristic<S>>(
    node: Node<S::Cost, H::Memo>,
    nodes: &mut Vec<Option<Node<S::Cost, H::Memo>>>,
    open: &mut impl Choice<S::Cost>,
    tree: &mut Tree<'_, S, H>,
) -> Result<(), Halt> {
    let (state, at) = (tree.store.state(node.id), node.id.index());
    open.push(&Scores { node: &node, state, heuristic: tree.heuristic }, &mut tree.meter)?;
    while nodes.len() <= at {
        tree.meter.push(nodes, None)?;
    }
    nodes[at] = Some(node);
    Ok(())
}
