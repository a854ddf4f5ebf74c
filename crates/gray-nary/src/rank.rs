use crate::Error;
use crate::natural::Natural;

/// A type for ranks: any integer type and, with the `bigint` feature, `num_bigint::BigUint`.
/// The trait is sealed.
pub trait Rank: sealed::Sealed {}

mod sealed {
    use super::{Error, Natural};

    pub trait Sealed: Sized {
        fn to_natural(&self) -> Result<Natural, Error>;
        fn from_natural(number: &Natural) -> Result<Self, Error>;
    }
}

macro_rules! integer_ranks {
    ($($int:ty)*) => {$(
        impl Rank for $int {}

        impl sealed::Sealed for $int {
            fn to_natural(&self) -> Result<Natural, Error> {
                u128::try_from(*self).map(Natural::new).map_err(|_| Error::RankOutOfRange)
            }

            fn from_natural(number: &Natural) -> Result<Self, Error> {
                number.to_u128().and_then(|value| value.try_into().ok()).ok_or(Error::Overflow)
            }
        }
    )*};
}
// The signed types let a bare literal serve as a rank.
integer_ranks!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[cfg(feature = "bigint")]
impl Rank for num_bigint::BigUint {}

#[cfg(feature = "bigint")]
impl sealed::Sealed for num_bigint::BigUint {
    fn to_natural(&self) -> Result<Natural, Error> {
        Ok(Natural::from_limbs(self.iter_u32_digits()))
    }

    fn from_natural(number: &Natural) -> Result<Self, Error> {
        Ok(Self::from_slice(number.limbs()))
    }
}
