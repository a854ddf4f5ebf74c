//! The two search trees of a bidirectional strategy, and the best place where they meet.

use puzzle_graph::parts::{Halt, LeastPruned, NodeId, Open, Queue, Store, add, least};
use puzzle_graph::{
    Cost, Error, Heuristic, Meter, Path, Reason, ReportOf, Reversible, Search, Space,
};

/// A direction of search, and an index into anything that there is one of for each.
pub(super) type Side = usize;
pub(super) const FORWARD: Side = 0;
pub(super) const BACKWARD: Side = 1;

/// An open node, whose memo is its cost plus estimate.
type Entry<K, C> = Open<K, C, C>;

/// One store has both trees, so that one probe tells whether they meet. Its own parents are the
/// forward ones.
struct Labels<C> {
    costs: [Option<C>; 2],
    towards_goal: Option<NodeId>,
}

/// A state that one side has reached for the first time, or more cheaply than before.
pub(super) struct Reached<'s, S: Space> {
    pub(super) side: Side,
    pub(super) node: NodeId,
    pub(super) state: &'s S::State,
    pub(super) cost: S::Cost,
    /// Cost plus the estimate to the other end.
    pub(super) total: S::Cost,
}

pub(super) struct Frontiers<'a, S: Space, H> {
    search: &'a Search<'a, S>,
    /// What each side aims by.
    heuristics: [&'a H; 2],
    store: Store<'a, S, Labels<S::Cost>>,
    pub(super) meter: Meter,
    /// What every move costs, if that is known to be one.
    pub(super) unit_cost: Option<S::Cost>,
    meeting: Option<(S::Cost, NodeId)>,
    over_max_cost: LeastPruned<S::Cost>,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<'a, S: Reversible, H: Heuristic<S>> Frontiers<'a, S, H> {
    pub(super) fn new(
        search: &'a Search<'a, S>,
        goal: &S::State,
        heuristics: [&'a H; 2],
    ) -> Result<Self, Error> {
        if !search.space().contains(goal) {
            return Err(Error::ForeignState);
        }
        Ok(Self {
            search,
            heuristics,
            store: Store::new(search.space()),
            meter: search.meter()?,
            unit_cost: search.space().has_unit_costs().then_some(S::Cost::ONE),
            meeting: None,
            over_max_cost: LeastPruned::NOTHING,
            most_promising: None,
        })
    }

    /// Offers the starts and the goal.
    pub(super) fn begin(
        &mut self,
        goal: &S::State,
        mut offer: impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let starts = self.search.starts().iter().map(|start| (FORWARD, start));
        for (side, state) in starts.chain([(BACKWARD, goal)]) {
            self.reach(side, (state.clone(), S::Cost::ZERO), None, &mut offer)?;
        }
        Ok(())
    }

    /// The cost of the best path so far.
    pub(super) fn best(&self) -> Option<S::Cost> {
        self.meeting.map(|(cost, _)| cost)
    }

    /// The first entry of a side's queue, once those that are of no more use are dropped.
    #[inline]
    pub(super) fn first<K: Cost>(
        &mut self,
        side: Side,
        queue: &mut Queue<K, S::Cost, S::Cost>,
    ) -> Result<Option<Entry<K, S::Cost>>, Reason> {
        while let Some(&open) = queue.peek(&mut self.meter)? {
            let Open { node, cost, memo: total, .. } = open;
            if self.store.data(node).costs[side] == Some(cost)
                && self.best().is_none_or(|best| total < best)
            {
                return Ok(Some(open));
            }
            queue.pop(&mut self.meter)?;
            self.meter.tick()?;
        }
        Ok(None)
    }

    /// Offers the children of a node, or on the backward side its predecessors.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        side: Side,
        node: NodeId,
        cost: S::Cost,
        mut offer: impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.meter.expand()?;
        let (space, state) = (self.search.space(), self.store.state(node).clone());
        if side == FORWARD {
            let children = space.moves(&state).map(|step| {
                let price = space.cost(&state, &step);
                (space.apply(&state, step), Some(price))
            });
            self.reach_all(FORWARD, (node, cost), self.store.parent(node), children, &mut offer)
        } else if let price @ Some(_) = self.unit_cost {
            let earlier = space.predecessors(&state).map(|earlier| (earlier, price));
            self.reach_all(
                BACKWARD,
                (node, cost),
                self.store.data(node).towards_goal,
                earlier,
                &mut offer,
            )
        } else {
            let earlier = space.predecessors_with_costs(&state);
            self.reach_all(
                BACKWARD,
                (node, cost),
                self.store.data(node).towards_goal,
                earlier,
                &mut offer,
            )
        }
    }

    #[inline(always)]
    fn reach_all(
        &mut self,
        side: Side,
        (parent, cost): (NodeId, S::Cost),
        back: Option<NodeId>,
        children: impl Iterator<Item = (S::State, Option<S::Cost>)>,
        offer: &mut impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        for (child, price) in children {
            if back.is_none_or(|back| *self.store.state(back) != child) {
                self.meter.generate()?;
                let Some(price) = price else { return Err(Error::MissingMove.into()) };
                self.reach(side, (child, add(cost, price)?), Some(parent), offer)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(
        &mut self,
        side: Side,
        (state, cost): (S::State, S::Cost),
        parent: Option<NodeId>,
        offer: &mut impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let unreached = Labels { costs: [None; 2], towards_goal: None };
        let node = self.store.insert(state, None, unreached, &mut self.meter)?.id();
        let labels = self.store.data_mut(node);
        if labels.costs[side].is_some_and(|old| old <= cost) {
            return Ok(());
        }
        labels.costs[side] = Some(cost);
        if let Some(rest) = labels.costs[1 - side] {
            let whole = add(cost, rest)?;
            if self.meeting.is_none_or(|(best, _)| whole < best) {
                self.meeting = Some((whole, node));
            }
        }
        if side == FORWARD {
            self.store.set_parent(node, parent);
        } else {
            labels.towards_goal = parent;
        }
        let (state, heuristic) = (self.store.state(node), self.heuristics[side]);
        let Some(estimate) = heuristic.value(&heuristic.start(state)) else { return Ok(()) };
        let total = add(cost, estimate)?;
        if total > self.search.cost_limit() {
            self.over_max_cost.note(total);
            return Ok(());
        }
        if side == FORWARD && self.most_promising.is_none_or(|(lowest, _)| estimate <= lowest) {
            self.most_promising = Some((estimate, node));
        }
        offer(Reached { side, node, state, cost, total }, &mut self.meter)
    }

    /// The report of a search that `ended` with the proof that no path is better than the best
    /// one, or was halted when it had proven `lower_bound` of all others.
    pub(super) fn report(
        &self,
        ended: Result<(), Halt>,
        lower_bound: S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        let lower_bound = if ended.is_ok() { S::Cost::MAX } else { lower_bound };
        let lower_bound =
            self.over_max_cost.get().map_or(lower_bound, |over| least(lower_bound, over));
        let found = match (ended, self.meeting) {
            (Err(halt), meeting) if meeting.is_none() || halt.reason().is_none() => Err(halt),
            (_, None) => self.over_max_cost.exhausted(Reason::MaxCost),
            (_, Some((_, meeting))) => {
                let next = |&id: &NodeId| self.store.data(id).towards_goal;
                let mut states = self.store.states_to(meeting);
                states.extend(
                    std::iter::successors(next(&meeting), next)
                        .map(|id| self.store.state(id).clone()),
                );
                Path::through(self.search.space(), states).map(Some).map_err(Halt::from)
            }
        };
        let promising = || self.store.promising_path_to(self.most_promising?.1, &self.meter);
        Ok(self.search.report(found, lower_bound, &self.meter)?.with_most_promising(promising))
    }
}

impl<S: Space> Reached<'_, S> {
    #[inline]
    pub(super) fn keyed<K>(&self, key: K) -> Entry<K, S::Cost> {
        Open { key, cost: self.cost, node: self.node, memo: self.total }
    }
}

/// A lower bound that is a sum. One that overflows bounds every path that could be reported.
#[inline]
pub(super) fn saturating_sum<C: Cost>(a: C, b: C) -> C {
    a.plus(b).unwrap_or(C::MAX)
}
