//! Heuristics that pass on another's values.

use std::sync::Arc;

use crate::{Heuristic, Space};

/// Declares a heuristic [consistent](Heuristic::is_consistent), which lets some strategies stop
/// sooner. `Laws::consistent` checks that it is.
///
/// ```
/// use puzzle_graph::{Consistent, EstimateFn};
///
/// let manhattan = Consistent(EstimateFn(|&(x, y): &(i32, i32)| x.abs() + y.abs()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Consistent<H>(pub H);

/// Declares that a heuristic [may be too high](Heuristic::is_admissible). Reports then call no
/// solution optimal, and give no lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Inadmissible<H>(pub H);

/// The items of a `Heuristic` that gives the values of `$inner`, which is a `$H` of the space `$S`.
macro_rules! forward_values {
    ($H:ty, $S:ty, $self:ident => $inner:expr) => {
        type Memo = <$H as Heuristic<$S>>::Memo;

        const GLANCES: bool = <$H>::GLANCES;
        const BATCHES: bool = <$H>::BATCHES;

        #[inline]
        fn start(&$self, state: &S::State) -> Self::Memo {
            $inner.start(state)
        }

        #[inline]
        fn step(&$self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> Option<Self::Memo> {
            $inner.step(memo, from, by)
        }

        #[inline]
        fn glance(&$self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> S::Cost {
            $inner.glance(memo, from, by)
        }

        #[inline]
        fn begin_step(&$self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> Option<Self::Memo> {
            $inner.begin_step(memo, from, by)
        }

        #[inline]
        fn finish_steps(&$self, memos: &mut [Self::Memo]) {
            $inner.finish_steps(memos);
        }

        #[inline]
        fn value(&$self, memo: &Self::Memo) -> Option<S::Cost> {
            $inner.value(memo)
        }

        #[inline]
        fn distance_to_go(&$self, memo: &Self::Memo, state: &S::State) -> Option<f64> {
            $inner.distance_to_go(memo, state)
        }

        #[inline]
        fn best_guess(&$self, memo: &Self::Memo, state: &S::State) -> Option<f64> {
            $inner.best_guess(memo, state)
        }
    };
}

/// [`forward_values`], and what `$inner` declares of itself.
macro_rules! forward_heuristic {
    ($H:ty, $S:ty, $self:ident => $inner:expr) => {
        $crate::heuristic::forward_values!($H, $S, $self => $inner);

        fn is_admissible(&$self) -> bool {
            $inner.is_admissible()
        }

        fn is_consistent(&$self) -> bool {
            $inner.is_consistent()
        }
    };
}
pub(crate) use {forward_heuristic, forward_values};

impl<S: Space, H: Heuristic<S> + ?Sized> Heuristic<S> for &H {
    forward_heuristic!(H, S, self => **self);
}

impl<S: Space, H: Heuristic<S> + ?Sized> Heuristic<S> for Arc<H> {
    forward_heuristic!(H, S, self => **self);
}

impl<S: Space, H: Heuristic<S>> Heuristic<S> for Consistent<H> {
    forward_values!(H, S, self => self.0);

    fn is_consistent(&self) -> bool {
        true
    }
}

impl<S: Space, H: Heuristic<S>> Heuristic<S> for Inadmissible<H> {
    forward_values!(H, S, self => self.0);

    fn is_admissible(&self) -> bool {
        false
    }
}
