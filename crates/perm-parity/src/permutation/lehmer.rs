//! The Lehmer code, whose digits add up to the inversions and spell the rank.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;

use super::Error;
use super::Permutation;
use super::images::checked_len;
use super::tally::Tally;

/// The number of pairs of `values` in which the greater comes first. Equal values make no such
/// pair. O(n log n), with one clone of each value; for values that are dear to clone, pass
/// references.
///
/// ```
/// assert_eq!(perm_parity::inversions(&["pear", "fig", "fig", "apple"]), 5);
/// ```
pub fn inversions<T: Ord + Clone>(values: &[T]) -> u64 {
    let mut sorted: Vec<(T, usize)> = values.iter().cloned().zip(0..).collect();
    // A stable sort reverses exactly the inverted pairs. This one needs no second buffer.
    sorted.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    for equal in sorted.chunk_by_mut(|(a, _), (b, _)| a == b) {
        equal.sort_unstable_by_key(|&(_, place)| place);
    }
    code(sorted.iter().map(|&(_, place)| place)).map(|digit| digit as u64).sum()
}

/// For each image, how many later ones are less.
fn code(images: impl ExactSizeIterator<Item = usize>) -> impl Iterator<Item = usize> {
    let mut seen = Tally::new(images.len());
    images.map(move |image| {
        seen.insert(image);
        image - seen.count_below(image)
    })
}

impl Permutation {
    /// The number of pairs of points whose images are out of order. O(n log n).
    pub fn inversions(&self) -> u64 {
        self.lehmer_code().map(|digit| digit as u64).sum()
    }

    /// For each point in turn, how many later points have a lesser image. O(n log n) in all.
    pub fn lehmer_code(&self) -> impl Iterator<Item = usize> {
        code(self.images.iter().map(|&image| image as usize))
    }

    /// Its place, from 0, among the permutations of its length in lexicographic order.
    ///
    /// Costs O(log n) multiplications of numbers as long as the result.
    pub fn rank(&self) -> BigUint {
        let digits: Vec<usize> = self.lehmer_code().collect();
        join(&digits, 0..digits.len()).0
    }

    /// The permutation of `len` points with this [rank](Permutation::rank).
    ///
    /// Costs O(log² n) multiplications or divisions of numbers as long as `len!`.
    ///
    /// ```
    /// assert_eq!(perm_parity::Permutation::unrank(3, 5_u8)?.images(), [2, 1, 0]);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless `rank` is below `len!`, or if `len` passes [`Permutation::MAX_LEN`].
    pub fn unrank(len: usize, rank: impl Into<BigUint>) -> Result<Self, Error> {
        let mut digits = vec![0; checked_len(len)?];
        let rank = rank.into();
        // The last k + 1 digits hold any rank of k bits, so a small rank needs no large factorial.
        let used = rank.bits().saturating_add(1).min(len as u64) as usize;
        if rank >= weight(len, len - used..len) {
            return Err(Error::RankTooLarge(len));
        }
        split(&rank, &mut digits, len - used..len);
        let mut taken = Tally::new(len);
        let image = |digit| {
            let image = taken.nth_absent(digit);
            taken.insert(image);
            image as u32
        };
        Ok(Self { images: digits.into_iter().map(image).collect() })
    }
}

// Digit `i` of `len` has the radix `len - i`. Halving keeps the big operands balanced.
fn halves(places: Range<usize>) -> (Range<usize>, Range<usize>) {
    let middle = places.start.midpoint(places.end);
    (places.start..middle, middle..places.end)
}

/// The number that the digits at `places` spell, and the product of their radices.
fn join(digits: &[usize], places: Range<usize>) -> (BigUint, BigUint) {
    if places.len() <= 1 {
        return (places.clone().map(|at| digits[at]).sum(), weight(digits.len(), places));
    }
    let (high, low) = halves(places);
    let ((high, high_weight), (low, low_weight)) = (join(digits, high), join(digits, low));
    (high * &low_weight + low, high_weight * low_weight)
}

fn weight(len: usize, places: Range<usize>) -> BigUint {
    if places.len() <= 16 {
        return places.map(|at| len - at).product();
    }
    let (high, low) = halves(places);
    weight(len, high) * weight(len, low)
}

fn split(number: &BigUint, digits: &mut [usize], places: Range<usize>) {
    if let Ok(mut small) = u64::try_from(number) {
        for at in places.rev() {
            let digit;
            (small, digit) = small.div_rem(&((digits.len() - at) as u64));
            digits[at] = digit as usize;
        }
        return;
    }
    let (high, low) = halves(places);
    let (quotient, remainder) = number.div_rem(&weight(digits.len(), low.clone()));
    split(&quotient, digits, high);
    split(&remainder, digits, low);
}
