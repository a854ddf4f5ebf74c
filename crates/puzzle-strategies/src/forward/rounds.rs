//! Best-first search that expands each state at most once a round.

use puzzle_graph::parts::{Halt, NodeId, Open, Queue, add, add_estimate, check_weight, least};
use puzzle_graph::{Cost, Error, Heuristic, ReportOf, Search, Space};

use super::{Node, Tree};

/// The key of a node is `cost * self.cost + estimate * self.estimate`.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) cost: f64,
    pub(super) estimate: f64,
}

impl Weights {
    pub(super) fn on_estimate(weight: f64) -> Result<Self, Error> {
        Ok(Self { cost: 1.0, estimate: check_weight(weight)? })
    }
}

pub(super) struct Rounds<'a, S: Space, H: Heuristic<S>> {
    pub(super) tree: Tree<'a, S, H>,
    queue: Queue<f64, S::Cost, H::Memo>,
    /// By node, whether this round has expanded it.
    closed: Vec<bool>,
    /// The nodes for the next round, such as those that were reached more cheaply once closed.
    postponed: Vec<Node<S::Cost, H::Memo>>,
    /// The total of a node that is out of the queue while its children are not all in; zero while
    /// any node might be in neither list.
    current_f: S::Cost,
}

impl<'a, S: Space, H: Heuristic<S>> Rounds<'a, S, H> {
    pub(super) fn new(search: &'a Search<'a, S>, heuristic: &'a H) -> Result<Self, Error> {
        Ok(Self {
            tree: Tree::new(search, heuristic, search.meter()?),
            queue: Queue::new(),
            closed: Vec::new(),
            postponed: Vec::new(),
            current_f: S::Cost::ZERO,
        })
    }

    /// A whole search of one round.
    pub(super) fn once(
        mut self,
        weights: Weights,
        mut is_goal: impl FnMut(&S::State) -> bool,
    ) -> Result<ReportOf<S>, Error> {
        let goal = self.begin().and_then(|()| self.round(weights, None, &mut is_goal));
        let found = goal.and_then(|goal| goal.map(|id| self.tree.path_to(id)).transpose());
        self.tree.report(found, self.lower_bound())
    }

    pub(super) fn begin(&mut self) -> Result<(), Halt> {
        self.postponed = self.tree.roots()?;
        Ok(())
    }

    /// Expands nodes up to a goal, which it gives. With a cost `to_beat`, it looks only at nodes
    /// whose totals are below that, and ends once their keys are not.
    pub(super) fn round(
        &mut self,
        weights: Weights,
        to_beat: Option<S::Cost>,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<Option<NodeId>, Halt> {
        let is_useful = |total| to_beat.is_none_or(|cost| total < cost);
        self.reopen(weights, is_useful)?;
        let last_key =
            to_beat.filter(|_| weights.estimate > 1.0).map_or(f64::INFINITY, Cost::to_f64);
        loop {
            self.current_f = S::Cost::ZERO;
            let Some(open) = self.queue.pop(&mut self.tree.meter)? else { break };
            let key = open.key;
            let node = Self::node(&self.tree, open)?;
            if !self.tree.is_current(node.id, node.cost) {
                continue;
            }
            if key >= last_key {
                self.tree.meter.push(&mut self.postponed, node)?;
                break;
            }
            self.current_f = node.total;
            if is_goal(self.tree.store.state(node.id)) {
                return Ok(Some(node.id));
            }
            while self.closed.len() <= node.id.index() {
                self.tree.meter.push(&mut self.closed, false)?;
            }
            self.closed[node.id.index()] = true;
            let Self { tree, queue, closed, postponed, .. } = self;
            tree.expand(
                &node,
                |_| true,
                |child, tree| match closed.get(child.id.index()) {
                    _ if !is_useful(child.total) => Ok(()),
                    Some(true) => Ok(tree.meter.push(postponed, child)?),
                    _ => Self::enqueue(queue, tree, weights, child),
                },
            )?;
        }
        self.current_f = S::Cost::MAX;
        Ok(None)
    }

    /// Queues the useful nodes of both lists under new weights.
    fn reopen(
        &mut self,
        weights: Weights,
        is_useful: impl Fn(S::Cost) -> bool,
    ) -> Result<(), Halt> {
        self.current_f = S::Cost::ZERO;
        for open in self.queue.iter() {
            let node = Self::node(&self.tree, open.clone())?;
            self.tree.meter.push(&mut self.postponed, node)?;
            self.tree.meter.tick()?;
        }
        self.queue.clear();
        self.closed.clear();
        for node in self.postponed.drain(..) {
            self.tree.meter.tick()?;
            if is_useful(node.total) && self.tree.is_current(node.id, node.cost) {
                Self::enqueue(&mut self.queue, &mut self.tree, weights, node)?;
            }
        }
        Ok(())
    }

    /// After a round that found no goal, whether there is more to search.
    pub(super) fn has_postponed(&self) -> bool {
        !self.postponed.is_empty()
    }

    /// Any path that has not been tried passes a node of either list at that node's cost, or more.
    pub(super) fn lower_bound(&self) -> S::Cost {
        let current = self.queue.iter().filter(|open| self.tree.is_current(open.node, open.cost));
        let queued =
            current.filter_map(|open| add_estimate(open.cost, self.tree.estimate(&open.memo)).ok());
        queued.chain(self.postponed.iter().map(|node| node.total)).fold(self.current_f, least)
    }

    #[inline]
    fn enqueue(
        queue: &mut Queue<f64, S::Cost, H::Memo>,
        tree: &mut Tree<'a, S, H>,
        weights: Weights,
        Node { id, cost, memo, .. }: Node<S::Cost, H::Memo>,
    ) -> Result<(), Halt> {
        let estimate = tree.estimate(&memo).to_f64().max(0.0);
        let key = add(weights.cost * cost.to_f64(), weights.estimate * estimate)?;
        Ok(queue.push(Open { key, cost, node: id, memo }, &mut tree.meter)?)
    }

    #[inline]
    fn node(
        tree: &Tree<'a, S, H>,
        Open { node: id, cost, memo, .. }: Open<f64, S::Cost, H::Memo>,
    ) -> Result<Node<S::Cost, H::Memo>, Halt> {
        Ok(Node { id, cost, total: add_estimate(cost, tree.estimate(&memo))?, memo })
    }
}
