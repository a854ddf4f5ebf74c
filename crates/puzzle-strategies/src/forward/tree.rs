//! The cheapest known way to each state, which every forward strategy grows alike.

use puzzle_graph::parts::{Halt, LeastPruned, NodeId, Store, add, add_estimate, least};
use puzzle_graph::{Cost, Error, Heuristic, Meter, PathOf, Reason, ReportOf, Search, Space};

/// A state that was reached for the first time, or more cheaply than before.
#[derive(Clone)]
pub(crate) struct Node<C, Memo> {
    pub(crate) id: NodeId,
    pub(crate) cost: C,
    /// Cost plus estimate.
    pub(crate) total: C,
    pub(crate) memo: Memo,
}

pub(crate) type NodeOf<S, H> = Node<<S as Space>::Cost, <H as Heuristic<S>>::Memo>;
/// A state, the cost of the move to it, and its memo.
type Child<S, Memo> = (<S as Space>::State, <S as Space>::Cost, Option<Memo>);

pub(crate) struct Tree<'a, S: Space, H: Heuristic<S>> {
    search: &'a Search<'a, S>,
    pub(crate) heuristic: &'a H,
    /// Empty between expansions, and kept for its room.
    children: Vec<Child<S, H::Memo>>,
    pub(crate) store: Store<'a, S, S::Cost>,
    pub(crate) meter: Meter,
    over_max_cost: LeastPruned<S::Cost>,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<'a, S: Space, H: Heuristic<S>> Tree<'a, S, H> {
    pub(crate) fn new(search: &'a Search<'a, S>, heuristic: &'a H, meter: Meter) -> Self {
        Self {
            search,
            heuristic,
            children: Vec::new(),
            store: Store::new(search.space()),
            meter,
            over_max_cost: LeastPruned::NOTHING,
            most_promising: None,
        }
    }

    /// The starts that are worth expanding.
    pub(crate) fn roots(&mut self) -> Result<Vec<NodeOf<S, H>>, Halt> {
        let starts = self.search.starts().iter().cloned();
        starts
            .filter_map(|start| self.reach(start, S::Cost::ZERO, None, None).transpose())
            .collect()
    }

    /// Whether no cheaper way to the node has been found since.
    #[inline]
    pub(crate) fn is_current(&self, id: NodeId, cost: S::Cost) -> bool {
        cost <= *self.store.data(id)
    }

    #[inline]
    pub(crate) fn estimate(&self, memo: &H::Memo) -> S::Cost {
        self.heuristic.value(memo).unwrap_or(S::Cost::ZERO)
    }

    /// Gives `offer` those children of `node` that are allowed, and new or cheaper than before.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        node: &NodeOf<S, H>,
        is_allowed: impl Fn(&S::State) -> bool,
        mut offer: impl FnMut(NodeOf<S, H>, &mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.meter.set_key(node.total.to_f64());
        self.meter.expand()?;
        let estimate = self.estimate(&node.memo);
        if self.most_promising.is_none_or(|(lowest, _)| estimate <= lowest) {
            self.most_promising = Some((estimate, node.id));
        }
        let (space, mut children) = (self.search.space(), std::mem::take(&mut self.children));
        let (state, back) = (self.store.state(node.id), self.store.parent_state(node.id));
        // All are made before any is sought, so that their waits on the store overlap.
        for step in space.moves(state) {
            let price = space.cost(state, &step);
            let memo = self.heuristic.step(&node.memo, state, &step);
            let child = space.apply(state, step);
            if back == Some(&child) && price >= S::Cost::ZERO || !is_allowed(&child) {
                continue;
            }
            self.meter.generate()?;
            if self.store.waits_on_memory() {
                self.store.prefetch(&child);
            }
            self.meter.push(&mut children, (child, price, memo))?;
        }
        for (child, price, memo) in children.drain(..) {
            let from = Some((node.id, price));
            if let Some(child) = self.reach(child, add(node.cost, price)?, memo, from)? {
                offer(child, self)?;
            }
        }
        self.children = children;
        Ok(())
    }

    /// Records a way to a state `from` a parent at a price, and gives its node if that is now worth
    /// expanding.
    #[inline(always)]
    pub(crate) fn reach(
        &mut self,
        state: S::State,
        cost: S::Cost,
        memo: Option<H::Memo>,
        from: Option<(NodeId, S::Cost)>,
    ) -> Result<Option<NodeOf<S, H>>, Halt> {
        let Some(id) = self.store.relax(state, cost, from, &mut self.meter)? else {
            return Ok(None);
        };
        let memo = memo.unwrap_or_else(|| self.heuristic.start(self.store.state(id)));
        let Some(estimate) = self.heuristic.value(&memo) else { return Ok(None) };
        let total = add_estimate(cost, estimate)?;
        if total > self.search.cost_limit() {
            self.over_max_cost.note(total);
            return Ok(None);
        }
        Ok(Some(Node { id, cost, total, memo }))
    }

    pub(crate) fn path_to(&self, id: NodeId) -> Result<PathOf<S>, Halt> {
        self.store.path_to(id, &self.meter)
    }

    /// The report of a search whose unexpanded nodes all have totals of at least `open`. `Ok(None)`
    /// means that it ran out of nodes.
    pub(crate) fn report(
        &self,
        found: Result<Option<PathOf<S>>, Halt>,
        open: S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        match found {
            Ok(best) => self.report_best(Ok(()), best, open),
            Err(halt) => self.report_best(Err(halt), None, open),
        }
    }

    /// [`Tree::report`] for a search that goes on past its first solution.
    pub(crate) fn report_best(
        &self,
        ended: Result<(), Halt>,
        best: Option<PathOf<S>>,
        open: S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        let over = self.over_max_cost.get();
        let is_over = ended.is_ok() && best.is_none() && over.is_some();
        let ended = if is_over { Err(Reason::MaxCost.into()) } else { ended };
        let lower_bound = over.map_or(open, |over| least(open, over));
        let promising = || self.store.promising_path_to(self.most_promising?.1, &self.meter);
        let report = self.search.report_best(ended, best, lower_bound, &self.meter)?;
        Ok(report.with_most_promising(promising).proven_if(self.heuristic.is_admissible()))
    }
}
