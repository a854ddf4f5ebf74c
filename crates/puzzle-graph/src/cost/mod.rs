//! What moves cost.

mod numbers;
mod rounding;

use std::cmp::Ordering;
use std::fmt::Debug;

pub(crate) use rounding::residue;
pub use rounding::rounding_in;

use crate::Error;
use crate::parts::Halt;

/// What a move costs: any integer or float, a [`Duration`](std::time::Duration), or a type of your own.
///
/// A search checks every cost and estimate that it adds, and fails with
/// [`Error::InvalidCost`] or [`Error::CostOverflow`] rather than give a wrong answer.
///
/// ```
/// use puzzle_graph::{Cost, Error};
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u32);
///
/// impl Cost for Cents {
///     const ZERO: Self = Cents(0);
///     const ONE: Self = Cents(1);
///     const MAX: Self = Cents(u32::MAX);
///
///     fn plus(self, more: Self) -> Result<Self, Error> {
///         self.0.plus(more.0).map(Cents)
///     }
///     fn to_f64(self) -> f64 {
///         self.0.into()
///     }
/// }
///
/// let coins = |&paid: &u32| [(paid + 1, Cents(4)), (paid + 3, Cents(10))];
/// let report = puzzle_graph::dijkstra(0, coins, |&paid| paid == 7)?;
/// assert_eq!(report.solution().unwrap().cost(), Cents(24));
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    label = "a cost is an integer, a float, a `Duration` or a type that implements `Cost`",
    note = "successors are `(state, cost)` pairs",
    note = "`astar(start, successors, is_goal, estimate)` takes the start by value, and the estimate last"
)]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of no moves.
    const ZERO: Self;
    /// The cost of a unit move.
    const ONE: Self;
    /// The greatest finite cost.
    const MAX: Self;
    /// The share of one sum that rounding may change: a float's `EPSILON`, or else zero.
    const EPSILON: f64 = 0.0;

    /// Adds `more` to a cost that is already valid.
    ///
    /// # Errors
    /// If `more` is negative or NaN, or the sum passes [`Cost::MAX`].
    fn plus(self, more: Self) -> Result<Self, Error>;

    /// The nearest `f64`. Strategies that weigh or subtract costs do so with this, so the value of
    /// a sum must be the sum of the values.
    fn to_f64(self) -> f64;

    /// The way back from [`Cost::to_f64`], rounded down for integers, if the type offers one. With
    /// it a strategy can choose a bound between two costs.
    fn rounded_from(_value: f64) -> Option<Self> {
        None
    }

    /// Whether two costs are equal, but for the rounding that sums of floats collect: one part in
    /// 10¹² for `f64`, and in 10⁵ for `f32`. This is for checking a search's results.
    fn matches(self, other: Self) -> bool {
        self == other
    }

    /// The greatest bound that shares an iteration of IDA\* with this one. It saves an iteration for
    /// each way to round one sum, and never decides which path is cheapest.
    #[must_use]
    fn plus_rounding(self) -> Self {
        self
    }

    /// A number that orders valid costs as they compare, if the type has one for each. Open lists
    /// then keep buckets, which are faster than a binary heap.
    fn radix_key(self) -> Option<u128> {
        None
    }
}

/// A path's cost after a move of this `price`.
///
/// # Errors
/// If `price` is negative or NaN, or the sum overflows.
#[inline(always)]
pub fn add<C: Cost>(cost: C, price: C) -> Result<C, Halt> {
    cost.plus(price).map_err(Halt::from)
}

/// A path's cost plus its `estimate`. A float that is below zero by so little that the sum still
/// [matches](Cost::matches) `cost` is a rounded zero, and adds nothing.
///
/// # Errors
/// As for [`add`].
#[inline(always)]
pub fn add_estimate<C: Cost>(cost: C, estimate: C) -> Result<C, Halt> {
    #[cold]
    fn is_rounded_zero<C: Cost>(cost: C, estimate: C) -> bool {
        C::rounded_from(cost.to_f64() + estimate.to_f64()).is_some_and(|sum| cost.matches(sum))
    }
    if const { C::EPSILON > 0.0 } && estimate < C::ZERO && is_rounded_zero(cost, estimate) {
        return Ok(cost);
    }
    add(cost, estimate)
}

/// The lesser of two costs.
#[inline]
pub fn least<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// The greater of two costs.
#[inline]
pub fn greatest<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// Orders costs, which are never NaN once they have passed [`Cost::plus`].
#[inline]
pub fn order<C: Cost>(a: &C, b: &C) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}
