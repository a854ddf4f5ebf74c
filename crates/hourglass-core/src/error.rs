use puzzle_graph::{Reason, Stats};

use crate::Glasses;

/// Why a question has no answer, or a plan is refused. A proven "no" is not an error: see
/// [`Impossible`](crate::Impossible).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no whole number, decimal or fraction.
    #[error("cannot read {0:?} as a duration: write it like 7, 2.5 or 3/2")]
    Unreadable(String),
    /// The text is a negative number.
    #[error("a duration cannot be negative, as {0} is")]
    Negative(String),
    /// A fraction has the denominator 0.
    #[error("a fraction's denominator cannot be zero")]
    ZeroDenominator,
    /// A duration passes [`MAX_TICKS`](crate::MAX_TICKS) of the common unit, or that unit is too
    /// fine.
    #[error("overflow: over their common denominator, durations must be at most 2^63")]
    Overflow,
    /// There are no glasses, or more than [`Glasses::MAX`].
    #[error("there must be 1 to {max} glasses, not {0}", max = Glasses::MAX)]
    GlassCount(usize),
    /// The glass with this index holds no sand.
    #[error("glass {} has a capacity of zero", .0 + 1)]
    ZeroCapacity(usize),
    /// A [`StateSpace`](crate::StateSpace) has fewer slots than there are glasses.
    #[error("a state of {slots} slots cannot hold {glasses} glasses")]
    TooFewSlots {
        /// The space's `N`.
        slots: usize,
        /// The number of glasses.
        glasses: usize,
    },
    /// A step turns the glass with this index, which does not exist.
    #[error("there is no glass {}", .0.saturating_add(1))]
    NoSuchGlass(usize),
    /// A step would wait with every glass empty.
    #[error("step {step} leaves no glass running")]
    NothingRunning {
        /// The step, from 1.
        step: u64,
    },
    /// A step does not end when the next glass runs out.
    #[error("step {step} waits {claimed}, but the next glass runs out after {actual}")]
    WrongWait {
        /// The step, from 1.
        step: u64,
        /// The wait that it states.
        claimed: u64,
        /// The ticks until a glass runs out.
        actual: u64,
    },
    /// A plan marks its start more than once.
    #[error("the measurement is started twice")]
    StartedTwice,
    /// A plan takes steps before its start, in a puzzle that allows none.
    #[error("the measurement starts after time 0, which needs preparation")]
    LateStart,
    /// A legal plan measures something other than the target.
    #[error("the plan measures {measured}, not {target}")]
    WrongLength {
        /// The ticks from its start to its end.
        measured: u128,
        /// The ticks that were asked for.
        target: u64,
    },
    /// A limit stopped the search. This says nothing about whether there is a plan.
    #[error("gave up at the limit {reason}")]
    GaveUp {
        /// The limit.
        reason: Reason,
        /// What had been spent.
        stats: Stats,
    },
    /// The search itself failed.
    #[error(transparent)]
    Search(#[from] puzzle_graph::Error),
}
