//! The loop that Dijkstra's algorithm, A\* and weighted A\* share. They differ in their keys.

use super::Stop;
use crate::parts::{
    Coded, Halt, LeastPruned, NodeId, Open, Queue, Store, add, add_estimate, greatest, least,
};
use crate::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Search, Space};

/// How a best-first search orders its nodes.
pub(crate) trait Priority<C> {
    type Key: Cost;

    /// The key of a node, from its cost, its estimate and their sum.
    fn key(&self, cost: C, estimate: C, total: C) -> Result<Self::Key, Halt>;

    /// What expanding a node with this key proves about every solution's cost.
    fn proves(&self, key: Self::Key) -> C;
}

/// The order of A\*: cost plus estimate.
pub(crate) struct Total;

impl<C: Cost> Priority<C> for Total {
    type Key = C;

    #[inline]
    fn key(&self, _: C, _: C, total: C) -> Result<C, Halt> {
        Ok(total)
    }

    #[inline]
    fn proves(&self, key: C) -> C {
        key
    }
}

type Entry<S, H, P> =
    Open<<P as Priority<<S as Space>::Cost>>::Key, <S as Space>::Cost, <H as Heuristic<S>>::Memo>;

/// A node that is not yet offered to the store.
struct Child<S: Space, H: Heuristic<S>> {
    state: Coded<S::State>,
    price: S::Cost,
    cost: S::Cost,
    memo: Option<H::Memo>,
}

pub(crate) struct BestFirst<'a, S: Space, H: Heuristic<S>, P: Priority<S::Cost>> {
    pub(crate) store: Store<'a, S, S::Cost>,
    pub(crate) meter: Meter,
    heuristic: H,
    priority: P,
    queue: Queue<P::Key, S::Cost, H::Memo>,
    /// Empty between expansions, and kept for its room.
    siblings: Vec<Child<S, H>>,
    max_cost: S::Cost,
    over_max_cost: LeastPruned<S::Cost>,
    proven: S::Cost,
    /// Cost plus estimate of the node that is out of the queue, but whose children are not all in.
    current_f: S::Cost,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<'a, S: Space, H: Heuristic<S>, P: Priority<S::Cost>> BestFirst<'a, S, H, P> {
    pub(crate) fn new(search: &Search<'a, S>, heuristic: H, priority: P) -> Result<Self, Error> {
        Ok(Self {
            store: Store::new(search.space),
            meter: search.meter()?,
            heuristic,
            priority,
            queue: Queue::new(),
            siblings: Vec::new(),
            max_cost: search.max_cost,
            over_max_cost: LeastPruned::NOTHING,
            proven: S::Cost::ZERO,
            current_f: S::Cost::ZERO,
            most_promising: None,
        })
    }

    pub(crate) fn solve(
        mut self,
        search: &Search<'a, S>,
        mut is_goal: impl FnMut(&S::State) -> bool,
    ) -> Result<ReportOf<S>, Error> {
        let stop = self.run(&search.starts, &mut is_goal, || false);
        self.report(search, stop)
    }

    /// Expands nodes until one is a goal, none is left or `pause` says so.
    pub(crate) fn run(
        &mut self,
        starts: &[S::State],
        is_goal: &mut impl FnMut(&S::State) -> bool,
        mut pause: impl FnMut() -> bool,
    ) -> Result<Stop, Halt> {
        self.begin(starts)?;
        while !pause() {
            let Some(open) = self.pop()? else { return Ok(Stop::Exhausted) };
            if is_goal(self.store.state(open.node)) {
                return Ok(Stop::Goal(open.node));
            }
            self.expand(&open)?;
        }
        Ok(Stop::Paused)
    }

    pub(crate) fn report(
        &self,
        search: &Search<'a, S>,
        stop: Result<Stop, Halt>,
    ) -> Result<ReportOf<S>, Error> {
        let found = stop.and_then(|stop| match stop {
            Stop::Goal(goal) => Ok(Some(self.store.path_to(goal, &self.meter)?)),
            _ => self.over_max_cost.exhausted(Reason::MaxCost),
        });
        let promising = || self.store.promising_path_to(self.most_promising?.1, &self.meter);
        let report = search.report(found, self.lower_bound(), &self.meter)?;
        Ok(report.with_most_promising(promising).proven_if(self.heuristic.is_admissible()))
    }

    /// Queues the starts, unless they were queued before.
    pub(crate) fn begin(&mut self, starts: &[S::State]) -> Result<(), Halt> {
        let starts = if self.store.len() == 0 { starts } else { &[] };
        starts.iter().try_for_each(|start| {
            let (state, zero) = (self.store.coded(start.clone()), S::Cost::ZERO);
            self.offer(Child { state, price: zero, cost: zero, memo: None }, None)
        })
    }

    /// The next node, at its least known cost.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Result<Option<Entry<S, H, P>>, Halt> {
        // A queue that runs out of memory may lose entries, and then bounds nothing.
        self.current_f = S::Cost::ZERO;
        while let Some(open) = self.queue.pop(&mut self.meter)? {
            if open.cost <= *self.store.data(open.node) {
                self.current_f = add_estimate(open.cost, self.estimate(&open))?;
                self.proven = greatest(self.proven, self.priority.proves(open.key));
                return Ok(Some(open));
            }
        }
        self.current_f = S::Cost::MAX;
        Ok(None)
    }

    #[inline(always)]
    pub(crate) fn expand(&mut self, open: &Entry<S, H, P>) -> Result<(), Halt> {
        self.meter.set_key(self.current_f.to_f64());
        self.meter.expand()?;
        let estimate = self.estimate(open);
        if self.most_promising.is_none_or(|(lowest, _)| estimate <= lowest) {
            self.most_promising = Some((estimate, open.node));
        }
        if self.store.space.slot(self.store.state(open.node)).is_some() {
            self.offer_unsettled(open)
        } else if self.store.waits_on_memory() {
            self.offer_together(open)
        } else {
            self.for_each_child(open, |search, child| search.offer(child, Some(open.node)))
        }
    }

    /// Most children are known already, which an array shows in a few instructions. With all else
    /// out of line, the compiler can unroll a fixed list of moves.
    #[inline(always)]
    fn offer_unsettled(&mut self, open: &Entry<S, H, P>) -> Result<(), Halt> {
        let (space, state) = (self.store.space, self.store.state(open.node).clone());
        let slot_of = |state: &S::State| space.slot(state).unwrap_or(usize::MAX);
        let back = self.store.parent_state(open.node).map_or(usize::MAX, slot_of);
        let Open { node, cost, .. } = *open;
        space.moves(&state).try_for_each(
            #[inline(always)]
            |step| {
                let price = space.cost(&state, &step);
                let memo = self.heuristic.step(&open.memo, &state, &step);
                let child = space.apply(&state, step);
                let slot = slot_of(&child);
                // Looking the move back up costs less than a branch on it.
                self.meter.generate_many(u64::from(slot != back))?;
                match cost.plus(price) {
                    Ok(cost) if self.store.settles(slot, &child, cost) => Ok(()),
                    Ok(cost) => self.offer_out_of_line(child, slot, price, cost, memo, node),
                    // As with hashing, the move back is not added up.
                    Err(_) if slot == back && price >= S::Cost::ZERO => Ok(()),
                    Err(error) => Err(error.into()),
                }
            },
        )
    }

    #[inline(never)]
    fn offer_out_of_line(
        &mut self,
        state: S::State,
        slot: usize,
        price: S::Cost,
        cost: S::Cost,
        memo: Option<H::Memo>,
        parent: NodeId,
    ) -> Result<(), Halt> {
        self.offer(Child { state: Coded::in_slot(state, slot), price, cost, memo }, Some(parent))
    }

    /// Makes all children before it offers any, so that their waits on the store overlap.
    #[inline(always)]
    fn offer_together(&mut self, open: &Entry<S, H, P>) -> Result<(), Halt> {
        let (space, mut siblings) = (self.store.space, std::mem::take(&mut self.siblings));
        let mut heap_bytes = 0;
        self.for_each_child(open, |search, child| {
            search.store.prefetch_coded(&child.state);
            let bytes = space.heap_bytes(&child.state.state);
            search.meter.claim(bytes)?;
            heap_bytes += bytes;
            Ok(search.meter.push(&mut siblings, child)?)
        })?;
        self.meter.release(heap_bytes);
        for child in siblings.drain(..) {
            self.offer(child, Some(open.node))?;
        }
        self.siblings = siblings;
        Ok(())
    }

    #[inline(always)]
    fn for_each_child(
        &mut self,
        open: &Entry<S, H, P>,
        mut visit: impl FnMut(&mut Self, Child<S, H>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (space, state) = (self.store.space, self.store.state(open.node).clone());
        let back = self.store.parent(open.node);
        for step in space.moves(&state) {
            let price = space.cost(&state, &step);
            let memo = self.heuristic.step(&open.memo, &state, &step);
            let child = space.apply(&state, step);
            if back.is_some_and(|back| *self.store.state(back) == child) && price >= S::Cost::ZERO {
                continue;
            }
            self.meter.generate()?;
            let (state, cost) = (self.store.coded(child), add(open.cost, price)?);
            visit(self, Child { state, price, cost, memo })?;
        }
        Ok(())
    }

    #[inline]
    fn estimate(&self, open: &Entry<S, H, P>) -> S::Cost {
        self.heuristic.value(&open.memo).unwrap_or(S::Cost::ZERO)
    }

    /// Queues a node that is new, or cheaper than before. Opening an expanded node again is what
    /// keeps A\* right under an inconsistent estimate.
    #[inline(always)]
    fn offer(&mut self, child: Child<S, H>, parent: Option<NodeId>) -> Result<(), Halt> {
        let (Child { state, price, cost, memo }, meter) = (child, &mut self.meter);
        let from = parent.map(|parent| (parent, price));
        let Some(node) = self.store.relax_coded(state, cost, from, meter)? else { return Ok(()) };
        let memo = memo.unwrap_or_else(|| self.heuristic.start(self.store.state(node)));
        let Some(estimate) = self.heuristic.value(&memo) else { return Ok(()) };
        let total = add_estimate(cost, estimate)?;
        if total > self.max_cost {
            self.over_max_cost.note(total);
            return Ok(());
        }
        let key = self.priority.key(cost, estimate, total)?;
        Ok(self.queue.push(Open { key, cost, node, memo }, &mut self.meter)?)
    }

    /// Every solution passes an open node at no less than that node's cost.
    fn lower_bound(&self) -> S::Cost {
        if self.current_f <= self.proven {
            return self.proven;
        }
        let totals =
            self.queue.iter().filter_map(|open| add_estimate(open.cost, self.estimate(open)).ok());
        greatest(self.proven, totals.fold(least(self.current_f, self.over_max_cost.least), least))
    }
}
