//! What moves cost.

mod numbers;
mod time;

use std::cmp::Ordering;
use std::fmt::{Debug, Display};

pub use time::{IntoCost, Seconds};

use crate::Error;
use crate::parts::Halt;

/// What a move costs: any integer or float, [`Seconds`], or a type of your own.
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
/// impl std::fmt::Display for Cents {
///     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(f, "{}¢", self.0)
///     }
/// }
///
/// let coins = |&paid: &u32| [(paid + 1, Cents(4)), (paid + 3, Cents(10))];
/// let report = puzzle_graph::dijkstra(0, coins, |&paid| paid == 7)?;
/// assert_eq!(report.solution().unwrap().cost(), Cents(24));
/// # Ok::<(), Error>(())
/// ```
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + 'static {
    /// The cost of no moves.
    const ZERO: Self;
    /// The cost of a unit move.
    const ONE: Self;
    /// The greatest finite cost.
    const MAX: Self;

    /// Adds `more` to a cost that is already valid. A float that is below zero by so little that
    /// the sum still [matches](Cost::matches) `self` is a rounded zero, and adds nothing.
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

    /// The greatest cost that IDA\* takes for this one, summed in another order. For floats it
    /// adds an eighth of what [`Cost::matches`] allows, and never enough to reach the next whole
    /// number.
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

/// [`Cost::plus`] for strategies. It keeps a bad cost's value, for a caller who has asked for it
/// by [`Search::name_invalid_costs`](crate::Search::name_invalid_costs).
///
/// # Errors
/// If `more` is negative or NaN, or the sum overflows.
#[inline(always)]
pub fn add<C: Cost>(cost: C, more: C) -> Result<C, Halt> {
    // Adding again keeps the large error out of the inner loops.
    #[cold]
    #[inline(never)]
    fn halt<C: Cost>(cost: C, more: C) -> Halt {
        add_naming_value(cost, more).err().unwrap_or(Error::CostOverflow).into()
    }
    cost.plus(more).ok().ok_or_else(|| halt(cost, more))
}

/// [`Cost::plus`], with [`Error::BadCost`] for an invalid cost.
pub(crate) fn add_naming_value<C: Cost>(cost: C, more: C) -> Result<C, Error> {
    cost.plus(more).map_err(|error| match error {
        Error::InvalidCost => Error::BadCost(more.to_string()),
        error => error,
    })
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
