use super::route::heap_bytes;
use crate::{Cost, Meter, Reason, Space};

/// The route to the least estimate so far.
pub(crate) struct Promising<S: Space> {
    pub(crate) estimate: S::Cost,
    pub(crate) states: Vec<S::State>,
    /// How much of it is still the search's route, and so need not be copied again.
    pub(crate) shared: usize,
}

impl<S: Space> Promising<S> {
    pub(super) const NOTHING: Self = Self { estimate: S::Cost::MAX, states: Vec::new(), shared: 0 };

    #[cold]
    pub(crate) fn follow(
        &mut self,
        estimate: S::Cost,
        route: &[S::State],
        space: &S,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let (old, new) = (&self.states[self.shared..], &route[self.shared..]);
        meter.release(size_of_val(old) + heap_bytes(space, old));
        meter.claim(size_of_val(new) + heap_bytes(space, new))?;
        self.states.truncate(self.shared);
        self.states.extend_from_slice(new);
        (self.estimate, self.shared) = (estimate, route.len());
        Ok(())
    }
}
