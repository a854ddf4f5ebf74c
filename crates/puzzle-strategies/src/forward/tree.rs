//! The cheapest known way to each state, which every forward strategy grows alike.

use puzzle_graph::parts::{Halt, LeastPruned, NodeId, Seen, Store, add, least};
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
type Child<S, Memo> = (<S as Space>::State, <S as Space>::Cost, Option<Memo>);

pub(crate) struct Tree<'a, S: Space, H: Heuristic<S>> {
    search: &'a Search<'a, S>,
    heuristic: &'a H,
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
            .filter_map(|start| self.reach((start, S::Cost::ZERO, None), None).transpose())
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
        self.meter.set_bound(node.total.to_f64());
        self.meter.expand()?;
        let estimate = self.estimate(&node.memo);
        if self.most_promising.is_none_or(|(lowest, _)| estimate <= lowest) {
            self.most_promising = Some((estimate, node.id));
        }
        let (space, state) = (self.search.space(), self.store.state(node.id).clone());
        let back = self.store.parent(node.id);
        for step in space.moves(&state) {
            let price = space.cost(&state, &step);
            let memo = self.heuristic.step(&node.memo, &state, &step);
            let child = space.apply(&state, step);
            if back.is_some_and(|back| *self.store.state(back) == child) || !is_allowed(&child) {
                continue;
            }
            self.meter.generate()?;
            if let Some(child) = self.reach((child, add(node.cost, price)?, memo), Some(node.id))? {
                offer(child, self)?;
            }
        }
        Ok(())
    }

    /// Records a way to a state, and gives its node if that is now worth expanding.
    #[inline(always)]
    pub(crate) fn reach(
        &mut self,
        (state, cost, memo): Child<S, H::Memo>,
        parent: Option<NodeId>,
    ) -> Result<Option<NodeOf<S, H>>, Halt> {
        let id = match self.store.insert(state, parent, cost, &mut self.meter)? {
            Seen::New(id) => id,
            Seen::Before(id) if cost < *self.store.data(id) => {
                *self.store.data_mut(id) = cost;
                self.store.set_parent(id, parent);
                id
            }
            Seen::Before(_) => return Ok(None),
        };
        let memo = memo.unwrap_or_else(|| self.heuristic.start(self.store.state(id)));
        let Some(estimate) = self.heuristic.value(&memo) else { return Ok(None) };
        let total = add(cost, estimate)?;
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
        let found = match found {
            Ok(None) => self.over_max_cost.exhausted(Reason::MaxCost),
            found => found,
        };
        let lower_bound = self.over_max_cost.get().map_or(open, |over| least(open, over));
        let promising = || self.store.promising_path_to(self.most_promising?.1, &self.meter);
        Ok(self.search.report(found, lower_bound, &self.meter)?.with_most_promising(promising))
    }
}
