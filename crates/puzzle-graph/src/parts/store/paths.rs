//! The way from a start to a node.

use super::{NodeId, Store};
use crate::parts::Halt;
use crate::{Meter, Path, PathOf, Reason, Space};

impl<S: Space, T> Store<'_, S, T> {
    fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&child| self.parent(child)).take(self.len())
    }

    /// The states from `id` back to its start. It ends even if the parents form a cycle.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &S::State> {
        self.lineage(id).map(|id| self.state(id))
    }

    /// The states from the start of `id` to it.
    pub fn states_to(&self, id: NodeId) -> Vec<S::State> {
        let mut states = Vec::with_capacity(self.ancestry(id).count());
        states.extend(self.ancestry(id).cloned());
        states.reverse();
        states
    }

    /// The prices of those states, for [`Path::retrace`].
    pub fn prices_to(&self, id: NodeId) -> Vec<Option<S::Cost>> {
        let lineage = self.lineage(id).take_while(|_| Self::KEEPS_PRICES);
        let mut prices: Vec<_> = lineage.map(|id| self.price(id)).collect();
        prices.reverse();
        prices
    }

    /// The path from the start of `id` to it, by [`Path::retrace`].
    ///
    /// # Errors
    /// If it is far too long for the memory that is left, a parent has no move to its child, or
    /// the costs do not add.
    pub fn path_to(&self, id: NodeId, meter: &Meter) -> Result<PathOf<S>, Halt> {
        if !self.path_fits(id, || meter.bytes_left().saturating_add(meter.bytes_to_spare())) {
            return Err(Reason::MaxMemory.into());
        }
        Ok(Path::retrace(self.space, self.states_to(id), &self.prices_to(id))?)
    }

    /// The path to a node for [`GaveUp::most_promising`](crate::GaveUp::most_promising), unless it
    /// is so long that making it would pass the limits.
    pub fn promising_path_to(&self, id: NodeId, meter: &Meter) -> Option<PathOf<S>> {
        self.path_fits(id, || meter.bytes_to_spare()).then(|| self.path_to(id, meter).ok())?
    }

    fn path_fits(&self, id: NodeId, room: impl FnOnce() -> u64) -> bool {
        let step = size_of::<S::State>() + size_of::<S::Move>();
        let (room, mut bytes) = (room(), 0);
        self.ancestry(id).all(|state| {
            bytes += (step + self.space.heap_bytes(state)) as u64;
            bytes <= room
        })
    }
}
