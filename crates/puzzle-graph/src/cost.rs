use std::fmt::{Debug, Display};

use crate::Error;

/// What a move costs: any integer type, or `f64`. The trait is sealed.
///
/// A search checks every cost and estimate that it adds, and fails with
/// [`Error::InvalidCost`] or [`Error::CostOverflow`] rather than give a wrong answer.
pub trait Cost: Copy + PartialOrd + Debug + Display + Send + Sync + 'static + Sealed {
    /// The cost of no moves.
    const ZERO: Self;
    /// The cost of a unit move.
    const ONE: Self;
    /// The greatest finite cost.
    const MAX: Self;

    /// Adds `more` to a cost that is already valid.
    ///
    /// # Errors
    /// If `more` is negative or NaN, or the sum passes [`Cost::MAX`].
    fn plus(self, more: Self) -> Result<Self, Error>;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// Whether two costs are equal, but for the rounding that sums of floats collect:
    /// one part in 10¹². Searches compare exactly; this is for checking their results.
    fn matches(self, other: Self) -> bool {
        self == other
    }
}

mod sealed {
    pub trait Sealed {
        /// The length of the binary suffix in which two valid costs differ.
        fn differing_bits(self, other: Self) -> u32;
    }
}
pub(crate) use sealed::Sealed;

macro_rules! integer_costs {
    ($($int:ty)*) => {$(
        impl Cost for $int {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$int>::MAX;

            #[inline]
            fn plus(self, more: Self) -> Result<Self, Error> {
                if more < Self::ZERO {
                    return Err(Error::InvalidCost);
                }
                self.checked_add(more).ok_or(Error::CostOverflow)
            }

            #[inline]
            #[allow(clippy::cast_lossless, reason = "only some of the types convert losslessly")]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Sealed for $int {
            #[inline]
            fn differing_bits(self, other: Self) -> u32 {
                Self::BITS - (self ^ other).leading_zeros()
            }
        }
    )*};
}
integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Cost for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const MAX: Self = f64::MAX;

    #[inline]
    fn plus(self, more: Self) -> Result<Self, Error> {
        if more.is_nan() || more < 0.0 {
            return Err(Error::InvalidCost);
        }
        let sum = self + more;
        if sum > f64::MAX { Err(Error::CostOverflow) } else { Ok(sum) }
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self
    }

    #[inline]
    fn matches(self, other: Self) -> bool {
        (self - other).abs() <= 1e-12 * self.max(other)
    }
}

impl Sealed for f64 {
    // Floats that are not negative are ordered as their bits are.
    #[inline]
    fn differing_bits(self, other: Self) -> u32 {
        self.to_bits().differing_bits(other.to_bits())
    }
}

#[inline]
pub(crate) fn least<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

#[inline]
pub(crate) fn greatest<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}
