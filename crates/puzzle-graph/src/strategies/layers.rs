//! The frontier of breadth-first search.

use crate::parts::{Halt, NodeId, Seen, Store};
use crate::{Meter, PathOf, Reason, Space};

/// States in order of depth. The store's own order is the queue.
pub(crate) struct Layers<'a, S: Space> {
    pub(crate) store: Store<'a, S, ()>,
    /// The first node that is not yet expanded.
    next: usize,
    children: Vec<S::State>,
    /// Those of the children, kept only for [`Space::MOVE_TO`].
    prices: Vec<Option<S::Cost>>,
}

impl<'a, S: Space> Layers<'a, S> {
    pub(crate) fn new(space: &'a S) -> Self {
        Self { store: Store::new(space), next: 0, children: Vec::new(), prices: Vec::new() }
    }

    /// The number of states that are not yet expanded: between layers, the newest layer's.
    pub(crate) fn width(&self) -> usize {
        self.store.len() - self.next
    }

    pub(crate) fn path_to_last_expanded(&self, meter: &Meter) -> Option<PathOf<S>> {
        self.store.promising_path_to(NodeId::at(self.next.checked_sub(1)?), meter)
    }

    /// Makes the first layer, and stops at a goal.
    pub(crate) fn begin(
        &mut self,
        starts: &[S::State],
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        self.children.extend_from_slice(starts);
        self.admit_children(None, is_goal, meter)
    }

    /// Expands the next `nodes` by the space's moves, and stops at a goal.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        nodes: usize,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        let space = self.store.space;
        self.advance_by(nodes, is_goal, meter, |state, children| {
            space.moves(state).try_for_each(|step| {
                let price = S::MOVE_TO.map(|_| space.cost(state, &step));
                children.add(space.apply(state, step), price)
            })
        })
    }

    #[inline(always)]
    pub(crate) fn advance_by(
        &mut self,
        nodes: usize,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
        expand: impl Fn(&S::State, &mut Children<'_, S>) -> Result<(), Reason>,
    ) -> Result<Option<NodeId>, Halt> {
        for _ in 0..nodes {
            meter.expand()?;
            let parent = NodeId::at(self.next);
            self.next += 1;
            let back = self.store.parent_state(parent);
            let (list, prices) = (&mut self.children, &mut self.prices);
            expand(self.store.state(parent), &mut Children { list, prices, back, meter })?;
            if let Some(goal) = self.admit_children(Some(parent), is_goal, meter)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn admit_children(
        &mut self,
        parent: Option<NodeId>,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Halt> {
        let (mut goal, mut prices) = (None, self.prices.drain(..));
        for state in self.children.drain(..) {
            let price = S::MOVE_TO.and_then(|_| prices.next().flatten());
            let seen = match goal {
                None => self.store.insert(state, parent, (), meter)?,
                Some(goal) if *self.store.state(goal) == state => Seen::Before(goal),
                Some(_) => continue,
            };
            // Of several moves to one child, the path takes the cheapest.
            if let (id, Some(price)) = (seen.id(), price)
                && self.store.parent(id) == parent
                && self.store.price(id).is_none_or(|known| price < known)
            {
                self.store.set_price(id, price);
            }
            if let Seen::New(id) = seen
                && is_goal(self.store.state(id))
            {
                goal = Some(id);
                if S::MOVE_TO.is_none() {
                    break;
                }
            }
        }
        Ok(goal)
    }
}

/// Collects one state's children, while the store is still borrowed for that state.
pub(crate) struct Children<'a, S: Space> {
    list: &'a mut Vec<S::State>,
    prices: &'a mut Vec<Option<S::Cost>>,
    back: Option<&'a S::State>,
    meter: &'a mut Meter,
}

impl<S: Space> Children<'_, S> {
    #[inline]
    pub(crate) fn add(&mut self, child: S::State, price: Option<S::Cost>) -> Result<(), Reason> {
        if self.back == Some(&child) {
            return Ok(());
        }
        self.meter.generate()?;
        if S::MOVE_TO.is_some() {
            self.meter.push(self.prices, price)?;
        }
        self.meter.push(self.list, child)
    }
}
