//! The little arithmetic that ranks need.
//!
//! Iterators count and skip exactly in a code of any length, with or without the `bigint`
//! feature, so they cannot lean on `num-bigint`.

use core::cmp::Ordering;
use core::ops::{AddAssign, SubAssign};

use smallvec::SmallVec;

/// A whole number in base 2³², lowest limb first, with no zero on top. Up to 2¹²⁸ it is inline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Natural(SmallVec<[u32; 4]>);

impl Natural {
    pub(crate) fn from_limbs(limbs: impl IntoIterator<Item = u32>) -> Self {
        let mut number = Self(limbs.into_iter().collect());
        number.trim();
        number
    }

    pub(crate) fn new(value: impl Into<u128>) -> Self {
        let value = value.into();
        Self::from_limbs([0, 32, 64, 96].map(|shift| (value >> shift) as u32))
    }

    pub(crate) fn product(factors: impl IntoIterator<Item = u32>) -> Self {
        // Small factors are gathered in one limb first.
        let (mut product, mut limb) = (Self(SmallVec::from_buf_and_len([1; 4], 1)), 1_u32);
        for factor in factors {
            limb = limb.checked_mul(factor).unwrap_or_else(|| {
                product.mul_add(limb, 0);
                factor
            });
        }
        product.mul_add(limb, 0);
        product
    }

    pub(crate) fn limbs(&self) -> &[u32] {
        &self.0
    }

    pub(crate) fn to_u128(&self) -> Option<u128> {
        let value =
            |limbs: &[u32]| limbs.iter().rfold(0, |sum, &limb| sum << 32 | u128::from(limb));
        (self.0.len() <= 4).then(|| value(self.limbs()))
    }

    pub(crate) fn is_odd(&self) -> bool {
        self.0.first().is_some_and(|limb| limb % 2 == 1)
    }

    pub(crate) fn plus(&self, more: u64) -> Self {
        let mut sum = self.clone();
        sum += &Self::new(more);
        sum
    }

    pub(crate) fn minus(&self, less: u64) -> Self {
        let mut difference = self.clone();
        difference -= &Self::new(less);
        difference
    }

    /// Becomes `self * factor + addend`, for a factor that is not zero.
    pub(crate) fn mul_add(&mut self, factor: u32, addend: u32) {
        let mut carry = u64::from(addend);
        for limb in &mut self.0 {
            carry += u64::from(*limb) * u64::from(factor);
            *limb = carry as u32;
            carry >>= 32;
        }
        if carry > 0 {
            self.0.push(carry as u32);
        }
    }

    /// Becomes the quotient, and returns the remainder.
    pub(crate) fn div_rem(&mut self, divisor: u32) -> u32 {
        let divisor = u64::from(divisor);
        let mut rest = 0;
        for limb in self.0.iter_mut().rev() {
            let part = rest << 32 | u64::from(*limb);
            *limb = (part / divisor) as u32;
            rest = part % divisor;
        }
        self.trim();
        rest as u32
    }

    pub(crate) fn modulo(&self, divisor: u32) -> u32 {
        self.0.iter().rfold(0, |rest, &limb| (rest << 32 | u64::from(limb)) % u64::from(divisor))
            as u32
    }

    /// Adds `sign * other` limb by limb, and returns the carry out of the top.
    fn add_signed(&mut self, other: &Self, sign: i64) -> i64 {
        let others = other.0.iter().chain(core::iter::repeat(&0));
        self.0.iter_mut().zip(others).fold(0, |carry, (limb, &other)| {
            let sum = carry + i64::from(*limb) + sign * i64::from(other);
            *limb = sum as u32;
            sum >> 32
        })
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }
}

impl AddAssign<&Self> for Natural {
    fn add_assign(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        if self.add_signed(other, 1) > 0 {
            self.0.push(1);
        }
    }
}

impl SubAssign<&Self> for Natural {
    fn sub_assign(&mut self, other: &Self) {
        debug_assert!(*self >= *other);
        self.add_signed(other, -1);
        self.trim();
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_limbs = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.0.len().cmp(&other.0.len()).then_with(by_limbs)
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
