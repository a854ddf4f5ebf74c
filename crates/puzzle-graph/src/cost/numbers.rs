//! The primitive numbers and `Duration` as costs.

use std::fmt::Debug;
use std::time::Duration;

use super::least;
use crate::{Cost, Error};

#[cold]
#[inline(never)]
fn invalid(cost: impl Debug) -> Error {
    Error::InvalidCost(format!("{cost:?}"))
}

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
                    return Err(invalid(more));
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

/// `$tolerance` is the share of a long sum that rounding may have changed.
macro_rules! float_costs {
    ($($float:ty, $tolerance:literal;)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const MAX: Self = <$float>::MAX;
            const EPSILON: f64 = <$float>::EPSILON as f64;

            #[inline]
            fn plus(self, more: Self) -> Result<Self, Error> {
                let sum = self + more;
                if more >= 0.0 {
                    if sum > Self::MAX { Err(Error::CostOverflow) } else { Ok(sum) }
                } else {
                    Err(invalid(more))
                }
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            fn rounded_from(value: f64) -> Option<Self> {
                Some(least(value as Self, Self::MAX))
            }

            #[inline]
            fn matches(self, other: Self) -> bool {
                (self - other).abs() <= $tolerance * self.max(other)
            }

            #[inline]
            fn plus_rounding(self) -> Self {
                self + least(self * ($tolerance / 8.0), 0.25)
            }

            // Floats that are not negative are ordered as their bits are.
            #[inline]
            fn radix_key(self) -> Option<u128> {
                Some(self.abs().to_bits().into())
            }
        }
    )*};
}
float_costs! {
    f32, 1e-5;
    f64, 1e-12;
}

impl Cost for Duration {
    const ZERO: Self = Duration::ZERO;
    const ONE: Self = Duration::from_secs(1);
    const MAX: Self = Duration::MAX;

    #[inline]
    fn plus(self, more: Self) -> Result<Self, Error> {
        self.checked_add(more).ok_or(Error::CostOverflow)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.as_secs_f64()
    }

    fn rounded_from(value: f64) -> Option<Self> {
        Self::try_from_secs_f64(value).ok()
    }

    #[inline]
    fn radix_key(self) -> Option<u128> {
        Some(self.as_nanos())
    }
}
