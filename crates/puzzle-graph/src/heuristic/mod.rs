//! Estimates of the cost to a goal.

mod declared;

pub use declared::{Consistent, Inadmissible};
pub(crate) use declared::{forward_heuristic, forward_values};

use crate::{Cost, Space};

/// An estimate of the cost from a state to the nearest goal, updated move by move.
///
/// An estimate is *admissible* if it is never too high. Reports call a solution optimal, and give
/// lower bounds, on that assumption. For an estimate that needs no memo, pass a closure to
/// [`Search::astar`](crate::Search::astar) or its like instead.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic of this space",
    note = "a closure becomes one as `EstimateFn(closure)`, and must give the space's type of cost"
)]
pub trait Heuristic<S: Space> {
    /// What is kept of a state's estimate to compute its children's.
    type Memo: Clone;

    /// Whether [`Heuristic::glance`] is worth calling.
    const GLANCES: bool = false;

    /// Whether IDA\* should estimate many nodes at once, by [`Heuristic::begin_step`] and
    /// [`Heuristic::finish_steps`]. That pays for tables larger than the processor's caches, and
    /// applies where [`Space::CHECK_CYCLES`] is off.
    const BATCHES: bool = false;

    /// The memo of `state`, from nothing.
    fn start(&self, state: &S::State) -> Self::Memo;

    /// The memo after `step` from `parent`. `None`, the default, asks for
    /// [`Heuristic::start`] on the child.
    fn step(&self, _memo: &Self::Memo, _parent: &S::State, _step: &S::Move) -> Option<Self::Memo> {
        None
    }

    /// At most the estimate after `step`, without making its memo.
    ///
    /// With [`Heuristic::GLANCES`] set, IDA\* glances at all of a node's children before it steps
    /// to any, and drops those past its bound. Their table look-ups then overlap in the processor.
    fn glance(&self, _memo: &Self::Memo, _parent: &S::State, _step: &S::Move) -> S::Cost {
        S::Cost::ZERO
    }

    /// The part of [`Heuristic::step`] that does not wait on memory: it works out where to look.
    fn begin_step(
        &self,
        memo: &Self::Memo,
        parent: &S::State,
        step: &S::Move,
    ) -> Option<Self::Memo> {
        self.step(memo, parent, step)
    }

    /// Completes memos from [`Heuristic::begin_step`]. Look-ups in one short loop, with no branch
    /// on what they read, overlap in the processor.
    ///
    /// Where `begin_step` gave `None`, the memo is from [`Heuristic::start`], and must stay as it is.
    fn finish_steps(&self, _memos: &mut [Self::Memo]) {}

    /// The estimate. `None` marks a dead end, from which no goal can be reached.
    fn value(&self, memo: &Self::Memo) -> Option<S::Cost>;

    /// Whether the estimate is never too high, which it is taken to be. If not, reports prove no
    /// cost. Its dead ends must still be true.
    fn is_admissible(&self) -> bool {
        true
    }

    /// Promises that the estimate is *consistent*: zero at a goal, and lowered by no move by more
    /// than that move's cost. No strategy relies on that without this promise.
    fn is_consistent(&self) -> bool {
        false
    }

    /// A guess at the number of moves from `state`, whose memo this is, to a goal. Strategies that
    /// look for any good path soon are led by it. It may be wrong either way.
    fn distance_to_go(&self, _memo: &Self::Memo, _state: &S::State) -> Option<f64> {
        None
    }

    /// A guess at the cost from `state` to a goal that is nearer the truth than
    /// [`Heuristic::value`], as it may be too high. No claim rests on it.
    fn best_guess(&self, _memo: &Self::Memo, _state: &S::State) -> Option<f64> {
        None
    }
}

/// The estimate that is always zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blind;

impl<S: Space> Heuristic<S> for Blind {
    type Memo = ();

    fn start(&self, _: &S::State) {}

    fn step(&self, (): &(), _: &S::State, _: &S::Move) -> Option<()> {
        Some(())
    }

    fn value(&self, (): &()) -> Option<S::Cost> {
        Some(S::Cost::ZERO)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

/// A function from state to estimate, as a [`Heuristic`]. `f64::INFINITY` marks a dead end.
#[derive(Clone, Copy, Debug)]
pub struct EstimateFn<F>(pub F);

impl<S: Space, F: Fn(&S::State) -> S::Cost> Heuristic<S> for EstimateFn<F> {
    type Memo = S::Cost;

    #[inline]
    fn start(&self, state: &S::State) -> S::Cost {
        self.0(state)
    }

    #[inline]
    fn value(&self, memo: &S::Cost) -> Option<S::Cost> {
        if *memo > S::Cost::MAX { None } else { Some(*memo) }
    }
}
