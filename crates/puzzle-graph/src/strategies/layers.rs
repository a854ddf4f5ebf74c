//! The frontier of breadth-first search.

use crate::parts::{NodeId, Seen, Store};
use crate::{Meter, PathOf, Reason, Space};

/// States in order of depth. The store's own order is the queue.
pub(crate) struct Layers<'a, S: Space> {
    pub(crate) store: Store<'a, S, ()>,
    /// The first node that is not yet expanded.
    next: usize,
    children: Vec<S::State>,
}

impl<'a, S: Space> Layers<'a, S> {
    pub(crate) fn new(space: &'a S) -> Self {
        Self { store: Store::new(space), next: 0, children: Vec::new() }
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
    ) -> Result<Option<NodeId>, Reason> {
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
    ) -> Result<Option<NodeId>, Reason> {
        let space = self.store.space;
        self.advance_by(nodes, is_goal, meter, |state, children| {
            space.moves(state).try_for_each(|step| children.add(space.apply(state, step)))
        })
    }

    #[inline(always)]
    pub(crate) fn advance_by(
        &mut self,
        nodes: usize,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
        expand: impl Fn(&S::State, &mut Children<'_, S::State>) -> Result<(), Reason>,
    ) -> Result<Option<NodeId>, Reason> {
        for _ in 0..nodes {
            meter.expand()?;
            let parent = NodeId::at(self.next);
            self.next += 1;
            let back = self.store.parent_state(parent);
            expand(
                self.store.state(parent),
                &mut Children { list: &mut self.children, back, meter },
            )?;
            if let Some(goal) = self.admit_children(Some(parent), is_goal, meter)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    #[inline]
    fn admit_children(
        &mut self,
        parent: Option<NodeId>,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Reason> {
        for state in self.children.drain(..) {
            if let Seen::New(id) = self.store.insert(state, parent, (), meter)?
                && is_goal(self.store.state(id))
            {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}

/// Collects one state's children, while the store is still borrowed for that state.
pub(crate) struct Children<'a, State> {
    list: &'a mut Vec<State>,
    back: Option<&'a State>,
    meter: &'a mut Meter,
}

impl<State: Eq> Children<'_, State> {
    #[inline]
    pub(crate) fn add(&mut self, child: State) -> Result<(), Reason> {
        if self.back == Some(&child) {
            return Ok(());
        }
        self.meter.generate()?;
        self.meter.push(self.list, child)
    }
}
