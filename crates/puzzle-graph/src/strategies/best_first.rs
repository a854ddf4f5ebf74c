//! The loop that Dijkstra's algorithm, A\* and weighted A\* share. They differ in their keys.

use crate::cost::{greatest, least};
use crate::halt::Halt;
use crate::meter::Meter;
use crate::queue::{Open, Queue};
use crate::search::SetAside;
use crate::store::{NO_PARENT, Node, NodeId, Seen, Store};
use crate::{Cost, Error, Heuristic, Reason, ReportOf, Search, Space};

/// How a best-first search orders its nodes.
pub(crate) trait Priority<C> {
    type Key: Cost;

    /// The key of a node, from its cost, its estimate and their sum.
    fn key(&self, cost: C, estimate: C, total: C) -> Result<Self::Key, Error>;

    /// What expanding a node with this key proves about every solution's cost.
    fn proves(&self, key: Self::Key) -> C;
}

/// The order of A\*: cost plus estimate.
pub(crate) struct Total;

impl<C: Cost> Priority<C> for Total {
    type Key = C;

    #[inline]
    fn key(&self, _: C, _: C, total: C) -> Result<C, Error> {
        Ok(total)
    }

    #[inline]
    fn proves(&self, key: C) -> C {
        key
    }
}

pub(crate) struct BestFirst<'a, 'h, S: Space, H: Heuristic<S>, P: Priority<S::Cost>> {
    pub(crate) store: Store<'a, S, S::Cost>,
    pub(crate) meter: Meter,
    heuristic: &'h H,
    priority: P,
    queue: Queue<P::Key, S::Cost, H::Memo>,
    max_cost: S::Cost,
    too_dear: SetAside<S::Cost>,
    proven: S::Cost,
    /// Cost plus estimate of the node that is out of the queue, but whose children are not all in.
    in_hand: S::Cost,
    most_promising: Option<(S::Cost, NodeId)>,
}

impl<'a, 'h, S: Space, H: Heuristic<S>, P: Priority<S::Cost>> BestFirst<'a, 'h, S, H, P> {
    pub(crate) fn new(
        search: &Search<'a, S>,
        heuristic: &'h H,
        priority: P,
    ) -> Result<Self, Error> {
        Ok(Self {
            store: Store::new(search.space),
            meter: search.meter(None)?,
            heuristic,
            priority,
            queue: Queue::new(),
            max_cost: search.max_cost,
            too_dear: SetAside::NOTHING,
            proven: S::Cost::ZERO,
            in_hand: S::Cost::ZERO,
            most_promising: None,
        })
    }

    pub(crate) fn solve(
        mut self,
        starts: &[S::State],
        is_goal: impl FnMut(&S::State) -> bool,
    ) -> Result<ReportOf<S>, Error> {
        let found = match self.run(starts, is_goal) {
            Ok(None) => self.too_dear.exhausted(Reason::MaxCost),
            ended => ended,
        };
        let most_promising = self.most_promising.map(|(_, id)| id);
        let path = |id| self.store.path_to(id);
        Search::<S>::report(found, most_promising, path, self.lower_bound(), &self.meter)
    }

    /// Expands nodes until one is a goal or none is left.
    pub(crate) fn run(
        &mut self,
        starts: &[S::State],
        mut is_goal: impl FnMut(&S::State) -> bool,
    ) -> Result<Option<NodeId>, Halt> {
        let space = self.store.space;
        for start in starts {
            self.offer(
                Node { state: start.clone(), parent: NO_PARENT, cost: S::Cost::ZERO },
                None,
            )?;
        }
        let mut children = Vec::new();
        while let Some(Open { key, cost, node: parent, memo }) = self.pop()? {
            let Node { state, cost: best, .. } = &self.store.nodes[parent as usize];
            if cost > *best {
                continue;
            }
            let estimate = self.heuristic.value(&memo).unwrap_or(S::Cost::ZERO);
            self.in_hand = cost.plus(estimate)?;
            self.proven = greatest(self.proven, self.priority.proves(key));
            if is_goal(state) {
                return Ok(Some(parent));
            }
            self.meter.bound = self.in_hand.to_f64();
            self.meter.expand()?;
            if self.most_promising.is_none_or(|(lowest, _)| estimate <= lowest) {
                self.most_promising = Some((estimate, parent));
            }
            let back = self.store.parent_state(parent);
            for step in space.moves(state) {
                let price = space.cost(state, &step);
                let memo = self.heuristic.step(&memo, state, &step);
                let child = space.apply(state, step);
                if back == Some(&child) {
                    S::Cost::ZERO.plus(price)?;
                    continue;
                }
                self.meter.generate()?;
                self.meter.push(&mut children, (child, cost.plus(price)?, memo))?;
            }
            for (state, cost, memo) in children.drain(..) {
                self.offer(Node { state, parent, cost }, memo)?;
            }
        }
        self.in_hand = S::Cost::MAX;
        Ok(None)
    }

    #[inline]
    #[allow(clippy::type_complexity, reason = "it is the queue's own item")]
    fn pop(&mut self) -> Result<Option<Open<P::Key, S::Cost, H::Memo>>, Reason> {
        // A queue that runs out of memory may lose entries, and then bounds nothing.
        self.queue.pop(&mut self.meter).inspect_err(|_| self.in_hand = S::Cost::ZERO)
    }

    /// Queues a node that is new, or cheaper than before. Opening an expanded node again is what
    /// keeps A\* right under an inconsistent estimate.
    #[inline(always)]
    fn offer(&mut self, node: Node<S::State, S::Cost>, memo: Option<H::Memo>) -> Result<(), Halt> {
        let Node { parent, cost, .. } = node;
        let id = match self.store.intern(node, &mut self.meter)? {
            Seen::New(id) => id,
            Seen::Before(id) => {
                let old = &mut self.store.nodes[id as usize];
                if cost >= old.cost {
                    return Ok(());
                }
                (old.parent, old.cost) = (parent, cost);
                id
            }
        };
        let memo = memo.unwrap_or_else(|| self.heuristic.start(self.store.state(id)));
        let Some(estimate) = self.heuristic.value(&memo) else { return Ok(()) };
        let total = cost.plus(estimate)?;
        if total > self.max_cost {
            self.too_dear.note(total);
            return Ok(());
        }
        let key = self.priority.key(cost, estimate, total)?;
        Ok(self.queue.push(Open { key, cost, node: id, memo }, &mut self.meter)?)
    }

    /// Every solution passes an open node at no less than that node's cost.
    fn lower_bound(&self) -> S::Cost {
        if self.in_hand <= self.proven {
            return self.proven;
        }
        let total =
            |open: &Open<_, S::Cost, _>| open.cost.plus(self.heuristic.value(&open.memo)?).ok();
        let others = least(self.in_hand, self.too_dear.least);
        greatest(self.proven, self.queue.iter().filter_map(total).fold(others, least))
    }
}
