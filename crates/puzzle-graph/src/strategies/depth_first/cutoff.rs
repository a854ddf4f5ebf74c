use std::hint::select_unpredictable;

use crate::Cost;
use crate::parts::{LeastPruned, least};

/// Tests a run of nodes against the bound. Each outcome is a toss-up, so no branch asks for it.
pub(super) struct Cutoff<C> {
    bound: C,
    tested: usize,
    /// How many were within the bound.
    pub(super) within: usize,
    pruned: LeastPruned<C>,
}

impl<C: Cost> Cutoff<C> {
    pub(super) fn new(bound: C, pruned: LeastPruned<C>) -> Self {
        Self { bound, tested: 0, within: 0, pruned }
    }

    /// Whether a node of this cost plus estimate is within the bound.
    #[inline(always)]
    pub(super) fn test(&mut self, total: C) -> bool {
        let is_within = total <= self.bound;
        self.pruned.least =
            least(self.pruned.least, select_unpredictable(is_within, C::MAX, total));
        self.tested += 1;
        self.within += usize::from(is_within);
        is_within
    }

    /// What was pruned, before this run or in it.
    pub(super) fn pruned(&self) -> LeastPruned<C> {
        LeastPruned { any: self.pruned.any || self.within < self.tested, ..self.pruned }
    }
}
