//! Lets an iteration of IDA\* look past its bound where the goal is near.
//!
//! Most nodes of IDA\* are in its last iteration, which is needless once any solution within that
//! bound is known. The iteration before it has followed such a solution nearly to its end, as an
//! estimate is seldom exact far from the goal. So nodes with a low estimate, which are few, are
//! granted the next bound already. This takes to its limit Powley and Korf's idea of trying first
//! the subtrees that came nearest.

#![cfg_attr(not(feature = "tables"), allow(dead_code, reason = "only tables look ahead"))]

use puzzle_graph::{Heuristic, Space};

/// The lengths of the solutions that IDA\* looks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// A solution of this length ends the search.
    pub(crate) least: u32,
    pub(crate) most: u32,
    /// With one, there is a single iteration, and it is whole only up to `most` less the margin.
    pub(crate) look_ahead: Option<LookAhead>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LookAhead {
    /// The greatest estimate that is near the goal.
    pub(crate) reach: u32,
    /// The moves by which nodes near the goal may pass the bound of the others.
    pub(crate) margin: u32,
}

/// An estimate that charges the margin to every node that is out of reach.
pub(super) struct Charged<'a, H>(pub(super) &'a H, pub(super) LookAhead);

impl LookAhead {
    #[inline(always)]
    fn charge(self, estimate: u32) -> u32 {
        estimate + self.margin * u32::from(estimate > self.reach)
    }
}

impl<S: Space<Cost = u32>, H: Heuristic<S>> Heuristic<S> for Charged<'_, H> {
    type Memo = H::Memo;

    const GLANCES: bool = H::GLANCES;
    const BATCHES: bool = H::BATCHES;

    fn is_admissible(&self) -> bool {
        self.1.margin == 0
    }

    fn start(&self, state: &S::State) -> H::Memo {
        self.0.start(state)
    }

    #[inline(always)]
    fn step(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> Option<H::Memo> {
        self.0.step(memo, parent, step)
    }

    #[inline(always)]
    fn glance(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> u32 {
        self.1.charge(self.0.glance(memo, parent, step))
    }

    #[inline(always)]
    fn begin_step(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> Option<H::Memo> {
        self.0.begin_step(memo, parent, step)
    }

    fn finish_steps(&self, memos: &mut [H::Memo]) {
        self.0.finish_steps(memos);
    }

    #[inline(always)]
    fn value(&self, memo: &H::Memo) -> Option<u32> {
        self.0.value(memo).map(|estimate| self.1.charge(estimate))
    }
}
