use super::{Halt, least};
use crate::{Cost, Reason};

/// The least estimated cost among the paths that a search has pruned.
#[derive(Clone, Copy, Debug)]
pub struct LeastPruned<C> {
    pub(crate) any: bool,
    pub(crate) least: C,
}

impl<C: Cost> LeastPruned<C> {
    /// Nothing is pruned yet.
    pub const NOTHING: Self = Self { any: false, least: C::MAX };

    /// Records a pruned path.
    #[inline]
    pub fn note(&mut self, cost: C) {
        *self = Self { any: true, least: least(self.least, cost) };
    }

    /// The least cost, if any path was pruned.
    #[inline]
    pub fn get(self) -> Option<C> {
        self.any.then_some(self.least)
    }

    /// The end of a search that ran out of states, which is a proof only if it pruned none.
    ///
    /// # Errors
    /// `reason`, if it pruned any.
    pub fn exhausted<T>(self, reason: Reason) -> Result<Option<T>, Halt> {
        if self.any { Err(reason.into()) } else { Ok(None) }
    }
}
