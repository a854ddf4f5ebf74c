//! The random choices behind scrambles.
//!
//! Users keep seeds, so every step from a seed to a choice is fixed here, where no version or
//! feature of another crate can change it. Only the standard `ChaCha8` stream comes from outside.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Stretches the seed into a key with O'Neill's PCG32.
    pub(crate) fn new(seed: u64) -> Self {
        let (mut state, mut key) = (seed, [0; 32]);
        for bytes in key.chunks_exact_mut(4) {
            state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0xA176_54E4_6FBE_17F3);
            let word = ((state ^ state >> 18) >> 27) as u32;
            bytes.copy_from_slice(&word.rotate_right((state >> 59) as u32).to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number below `bound`, which fits 32 bits. By Canon's method, it is the whole part of
    /// `bound` times a fraction, whose second word is drawn only if it could carry.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        const ONE: u64 = 1 << 32;
        let bound = bound as u64;
        let mut product = u64::from(self.0.next_u32()) * bound;
        if product % ONE + bound > ONE {
            product += u64::from(self.0.next_u32()) * bound / ONE;
        }
        (product / ONE) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.choose(items, items.len());
    }

    /// Brings `count` of the items to the end in random order, by Fisher and Yates, and returns
    /// them. One draw serves as many swaps as fit 32 bits, as the digits of a mixed radix.
    pub(crate) fn choose<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        let first = items.len() - count;
        let mut next = first.max(1);
        while next < items.len() {
            let (mut bound, mut end) = (1_u32, next);
            while let Some(product) = bound.checked_mul(end as u32 + 1) {
                (bound, end) = (product, end + 1);
            }
            let mut digits = self.below(bound as usize);
            for at in next..end.min(items.len()) {
                items.swap(at, digits % (at + 1));
                digits /= at + 1;
            }
            next = end;
        }
        &items[first..]
    }
}
