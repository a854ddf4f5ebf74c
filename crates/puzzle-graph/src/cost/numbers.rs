//! The primitive numbers as costs.

use std::fmt::{Debug, Display};
use std::ops::Add;

use super::least;
use crate::{Cost, Error};

macro_rules! integer_costs {
    ($($int:ty)*) => {$(
        #[allow(clippy::cast_lossless, reason = "only some of the types convert losslessly")]
        impl Cost for $int {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$int>::MAX;

            #[inline]
            fn plus(self, more: Self) -> Result<Self, Error> {
                if more < Self::ZERO {
                    return Err(Error::InvalidCost);
                }
                match self.checked_add(more) {
                    Some(sum) => Ok(sum),
                    None => Err(Error::CostOverflow),
                }
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            fn rounded_from(value: f64) -> Option<Self> {
                Some(value as Self)
            }

            #[inline]
            fn radix_key(self) -> Option<u128> {
                Some((self & Self::MAX) as u128)
            }
        }
    )*};
}
integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// `f32` and `f64`.
#[allow(unreachable_pub, reason = "it bounds a public implementation")]
pub trait Float: Add<Output = Self> + Into<f64> {
    const ZERO_ONE_MAX: [Self; 3];
    /// The share of a sum that rounding may have changed.
    const TOLERANCE: f64;

    fn nearest(value: f64) -> Self;
}

impl Float for f32 {
    const ZERO_ONE_MAX: [Self; 3] = [0.0, 1.0, Self::MAX];
    const TOLERANCE: f64 = 1e-5;

    fn nearest(value: f64) -> Self {
        value as Self
    }
}

impl Float for f64 {
    const ZERO_ONE_MAX: [Self; 3] = [0.0, 1.0, Self::MAX];
    const TOLERANCE: f64 = 1e-12;

    fn nearest(value: f64) -> Self {
        value
    }
}

/// Makes a bare `1.5` an `f64` cost at once, so that `path.cost().abs()` compiles. Two plain
/// implementations would leave its type open, but the compiler takes an associated type from a
/// trait object's own bounds first.
#[allow(unreachable_pub, reason = "it bounds a public implementation")]
pub trait Literal<F> {
    type Fits;
}

impl<T: ?Sized> Literal<f32> for T {
    type Fits = ();
}

/// `f32` and `f64`.
impl<F: Float + Copy + PartialOrd + Debug + Display + Send + Sync + 'static> Cost for F
where
    dyn Literal<f64, Fits = ()>: Literal<F, Fits = ()>,
{
    const ZERO: Self = F::ZERO_ONE_MAX[0];
    const ONE: Self = F::ZERO_ONE_MAX[1];
    const MAX: Self = F::ZERO_ONE_MAX[2];

    #[inline]
    fn plus(self, more: Self) -> Result<Self, Error> {
        let sum = self + more;
        if more >= Self::ZERO {
            if sum > Self::MAX { Err(Error::CostOverflow) } else { Ok(sum) }
        } else if self.matches(sum) {
            Ok(self)
        } else {
            Err(Error::InvalidCost)
        }
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.into()
    }

    fn rounded_from(value: f64) -> Option<Self> {
        Some(least(F::nearest(value), Self::MAX))
    }

    #[inline]
    fn matches(self, other: Self) -> bool {
        let (a, b) = (self.to_f64(), other.to_f64());
        (a - b).abs() <= F::TOLERANCE * a.max(b)
    }

    #[inline]
    fn plus_rounding(self) -> Self {
        self + F::nearest(least(self.to_f64() * F::TOLERANCE / 8.0, 0.25))
    }

    // Floats that are not negative are ordered as their bits are.
    #[inline]
    fn radix_key(self) -> Option<u128> {
        Some(self.to_f64().abs().to_bits().into())
    }
}
