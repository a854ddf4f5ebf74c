use std::ops::Add;

use crate::names::named;

/// Whether a permutation is a product of an even or an odd number of swaps. Parities add as
/// permutations multiply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Parity {
    /// Like the identity.
    #[default]
    Even,
    /// Like one swap.
    Odd,
}

named!(Parity, Even "even", Odd "odd");

impl Parity {
    /// The parity of a number.
    pub const fn of(count: u64) -> Self {
        if count.is_multiple_of(2) { Self::Even } else { Self::Odd }
    }
}

impl Add for Parity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self == other { Self::Even } else { Self::Odd }
    }
}
