//! The two search trees of a bidirectional strategy, and the best place where they meet.

use puzzle_graph::parts::{
    Halt, LeastPruned, NodeId, Open, Queue, Store, add, add_estimate, least,
};
use puzzle_graph::{
    Cost, Error, Heuristic, Meter, Path, PathOf, Reason, ReportOf, Reversible, Search, Space,
};

/// A direction of search, and an index into anything that there is one of for each.
pub(super) type Side = usize;
pub(super) const FORWARD: Side = 0;
pub(super) const BACKWARD: Side = 1;

/// An open node, whose memo is its cost plus estimate.
pub(super) type Entry<K, C> = Open<K, C, C>;

/// One store has both trees, so that one probe tells whether they meet. Its own parents are the
/// forward ones.
struct Labels<C> {
    costs: [C; 2],
    marks: [Mark; 2],
    towards_goal: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unreached,
    Open,
    Closed,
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

/// A state, the cost of the move to it, and its estimate if that was quick to get.
type Child<S> = (<S as Space>::State, <S as Space>::Cost, Option<<S as Space>::Cost>);

pub(super) struct Frontiers<'a, S: Space, F, B> {
    search: &'a Search<'a, S>,
    to_goal: &'a F,
    to_start: &'a B,
    store: Store<'a, S, Labels<S::Cost>>,
    /// By node, the cost of its move towards the goal; kept only for [`Space::MOVE_TO`].
    prices: Vec<Option<S::Cost>>,
    /// Empty between expansions, and kept for its room.
    children: Vec<Child<S>>,
    pub(super) meter: Meter,
    has_unit_costs: bool,
    meeting: Option<(S::Cost, NodeId)>,
    over_max_cost: LeastPruned<S::Cost>,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<'a, S: Reversible, F: Heuristic<S>, B: Heuristic<S>> Frontiers<'a, S, F, B> {
    pub(super) fn new(
        search: &'a Search<'a, S>,
        goal: &S::State,
        to_goal: &'a F,
        to_start: &'a B,
    ) -> Result<Self, Error> {
        if !search.space().contains(goal) {
            return Err(Error::ForeignState);
        }
        Ok(Self {
            search,
            to_goal,
            to_start,
            store: Store::new(search.space()),
            prices: Vec::new(),
            children: Vec::new(),
            meter: search.meter()?,
            has_unit_costs: search.space().has_unit_costs(),
            meeting: None,
            over_max_cost: LeastPruned::NOTHING,
            most_promising: None,
        })
    }

    /// Offers the starts and the goal.
    pub(super) fn begin(
        &mut self,
        goal: &S::State,
        mut offer: impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Reason>,
    ) -> Result<(), Halt> {
        let starts = self.search.starts().iter().map(|start| (FORWARD, start));
        for (side, state) in starts.chain([(BACKWARD, goal)]) {
            self.reach(side, (state.clone(), S::Cost::ZERO, None), None, &mut offer)?;
        }
        Ok(())
    }

    /// Whether a path is known that costs at most `bound`.
    #[inline]
    pub(super) fn has_path_within(&self, bound: S::Cost) -> bool {
        self.best().is_some_and(|best| best <= bound)
    }

    /// The cost of the best path so far.
    #[inline]
    pub(super) fn best(&self) -> Option<S::Cost> {
        self.meeting.map(|(cost, _)| cost)
    }

    /// Whether an entry is still open at its cost, and could lead to a better path.
    #[inline]
    pub(super) fn is_of_use<K>(&self, side: Side, open: &Entry<K, S::Cost>) -> bool {
        !self.has_path_within(open.memo) && {
            let labels = self.store.data(open.node);
            labels.marks[side] == Mark::Open && labels.costs[side] == open.cost
        }
    }

    /// The first entry of a side's queue, once those that are of no more use are dropped.
    #[inline]
    pub(super) fn first<K: Cost>(
        &mut self,
        side: Side,
        queue: &mut Queue<K, S::Cost, S::Cost>,
    ) -> Result<Option<Entry<K, S::Cost>>, Reason> {
        while let Some(&open) = queue.peek(&mut self.meter)? {
            if self.is_of_use(side, &open) {
                return Ok(Some(open));
            }
            queue.pop(&mut self.meter)?;
            self.meter.tick()?;
        }
        Ok(None)
    }

    /// Closes a node, and offers its children, or on the backward side its predecessors.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        side: Side,
        node: NodeId,
        mut offer: impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Reason>,
    ) -> Result<(), Halt> {
        self.meter.expand()?;
        let labels = self.store.data_mut(node);
        labels.marks[side] = Mark::Closed;
        let (cost, mut children) = (labels.costs[side], std::mem::take(&mut self.children));
        self.list_children(side, node, &mut children)?;
        for (child, price, estimate) in children.drain(..) {
            self.reach(
                side,
                (child, add(cost, price)?, estimate),
                Some((node, price)),
                &mut offer,
            )?;
        }
        self.children = children;
        Ok(())
    }

    /// All are made before any is sought, so that their waits on the store overlap.
    #[inline(always)]
    fn list_children(
        &mut self,
        side: Side,
        node: NodeId,
        children: &mut Vec<Child<S>>,
    ) -> Result<(), Halt> {
        let (space, store, meter) = (self.search.space(), &self.store, &mut self.meter);
        let back = if side == FORWARD { store.parent(node) } else { store.data(node).towards_goal };
        let (state, back) = (store.state(node), back.map(|back| store.state(back)));
        let mut list = |child: S::State, price: Option<S::Cost>, estimate| -> Result<(), Halt> {
            let Some(price) = price else { return Err(Error::MissingMove.into()) };
            if back == Some(&child) && price >= S::Cost::ZERO {
                return Ok(());
            }
            meter.generate()?;
            if store.waits_on_memory() {
                store.prefetch(&child);
            }
            Ok(meter.push(children, (child, price, estimate))?)
        };
        if side == FORWARD {
            let memo = self.to_goal.start(state);
            space.moves(state).try_for_each(|step| {
                let (price, memo) =
                    (space.cost(state, &step), self.to_goal.step(&memo, state, &step));
                let estimate = memo.and_then(|memo| self.to_goal.value(&memo));
                list(space.apply(state, step), Some(price), estimate)
            })
        } else if self.has_unit_costs {
            space
                .predecessors(state)
                .try_for_each(|earlier| list(earlier, Some(S::Cost::ONE), None))
        } else {
            space
                .predecessors_with_costs(state)
                .try_for_each(|(earlier, price)| list(earlier, price, None))
        }
    }

    #[inline(always)]
    fn reach(
        &mut self,
        side: Side,
        (state, cost, known): Child<S>,
        from: Option<(NodeId, S::Cost)>,
        offer: &mut impl FnMut(Reached<'_, S>, &mut Meter) -> Result<(), Reason>,
    ) -> Result<(), Halt> {
        let unreached =
            Labels { costs: [cost; 2], marks: [Mark::Unreached; 2], towards_goal: None };
        let node = self.store.insert(state, None, unreached, &mut self.meter)?.id();
        let labels = self.store.data_mut(node);
        if labels.marks[side] != Mark::Unreached && labels.costs[side] <= cost {
            return Ok(());
        }
        (labels.costs[side], labels.marks[side]) = (cost, Mark::Open);
        let rest = (labels.marks[1 - side] != Mark::Unreached).then_some(labels.costs[1 - side]);
        if let Some((parent, price)) = from {
            self.link(side, node, parent, price)?;
        }
        if let Some(whole) = rest.map(|rest| add(cost, rest)).transpose()?
            && !self.has_path_within(whole)
        {
            self.meeting = Some((whole, node));
            self.meter.note_solution(whole.to_f64());
        }
        let state = self.store.state(node);
        let estimate = if known.is_some() {
            known
        } else if side == FORWARD {
            estimate(self.to_goal, state)
        } else {
            estimate(self.to_start, state)
        };
        let Some(estimate) = estimate else { return Ok(()) };
        let total = add_estimate(cost, estimate)?;
        if total > self.search.cost_limit() {
            self.over_max_cost.note(total);
            return Ok(());
        }
        if side == FORWARD && self.most_promising.is_none_or(|(lowest, _)| estimate <= lowest) {
            self.most_promising = Some((estimate, node));
        }
        Ok(offer(Reached { side, node, state, cost, total }, &mut self.meter)?)
    }

    #[inline(always)]
    fn link(
        &mut self,
        side: Side,
        node: NodeId,
        parent: NodeId,
        price: S::Cost,
    ) -> Result<(), Reason> {
        if side == FORWARD {
            self.store.set_parent(node, Some(parent));
            self.store.set_price(node, price);
            return Ok(());
        }
        if S::MOVE_TO.is_some() {
            while self.prices.len() <= node.index() {
                self.meter.push(&mut self.prices, None)?;
            }
            self.prices[node.index()] = Some(price);
        }
        self.store.data_mut(node).towards_goal = Some(parent);
        Ok(())
    }

    /// The report of a search that `ended` with the proof that no path is better than the best
    /// one, or was halted when it had proven `lower_bound` of all others.
    pub(super) fn report(
        &self,
        ended: Result<(), Halt>,
        lower_bound: S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        let lower_bound = if ended.is_ok() { S::Cost::MAX } else { lower_bound };
        let over = self.over_max_cost.get();
        let lower_bound = over.map_or(lower_bound, |over| least(lower_bound, over));
        let best = self.meeting.map(|(_, node)| self.path_through(node)).transpose()?;
        let is_over = ended.is_ok() && best.is_none() && over.is_some();
        let ended = if is_over { Err(Reason::MaxCost.into()) } else { ended };
        let promising = || self.store.promising_path_to(self.most_promising?.1, &self.meter);
        let report = self.search.report_best(ended, best, lower_bound, &self.meter)?;
        let is_admissible = self.to_goal.is_admissible() && self.to_start.is_admissible();
        Ok(report.with_most_promising(promising).proven_if(is_admissible))
    }

    fn path_through(&self, meeting: NodeId) -> Result<PathOf<S>, Error> {
        let (mut states, mut prices) =
            (self.store.states_to(meeting), self.store.prices_to(meeting));
        let mut node = meeting;
        while let Some(next) = self.store.data(node).towards_goal {
            states.push(self.store.state(next).clone());
            prices.extend(self.prices.get(node.index()));
            node = next;
        }
        Path::retrace(self.search.space(), states, &prices)
    }
}

impl<S: Space> Reached<'_, S> {
    #[inline]
    pub(super) fn keyed<K>(&self, key: K) -> Entry<K, S::Cost> {
        Open { key, cost: self.cost, node: self.node, memo: self.total }
    }
}

#[inline]
pub(super) fn estimate<S: Space>(heuristic: &impl Heuristic<S>, at: &S::State) -> Option<S::Cost> {
    heuristic.value(&heuristic.start(at))
}

/// A lower bound that is a sum. One that overflows bounds every path that could be reported.
#[inline]
pub(super) fn saturating_sum<C: Cost>(terms: [C; 3]) -> C {
    terms.into_iter().try_fold(C::ZERO, C::plus).unwrap_or(C::MAX)
}
