//! Sets of points, small enough to stay in the cache.

const WORD: usize = u64::BITS as usize;

/// A set of the points below some length.
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub(crate) fn new(len: usize) -> Self {
        Self(vec![0; len.div_ceil(WORD)])
    }

    /// Adds `point`, and tells whether it is new.
    pub(crate) fn insert(&mut self, point: usize) -> bool {
        let (word, bit) = (&mut self.0[point / WORD], 1 << (point % WORD));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    pub(super) fn remove(&mut self, point: usize) {
        self.0[point / WORD] &= !(1 << (point % WORD));
    }
}

/// A set that also counts its points: a Fenwick tree over whole words, not single bits.
pub(super) struct Tally {
    bits: Bits,
    /// Entry `i` counts the points in the words `i & (i + 1)..=i`.
    sums: Vec<usize>,
}

impl Tally {
    pub(super) fn new(len: usize) -> Self {
        Self { bits: Bits::new(len), sums: vec![0; len.div_ceil(WORD)] }
    }

    /// Adds a new point.
    pub(super) fn insert(&mut self, point: usize) {
        self.bits.insert(point);
        let mut at = point / WORD;
        while let Some(sum) = self.sums.get_mut(at) {
            *sum += 1;
            at |= at + 1;
        }
    }

    /// How many points below `point` are in the set.
    pub(super) fn count_below(&self, point: usize) -> usize {
        let mut end = point / WORD;
        let mut count = (self.bits.0[end] & ((1 << (point % WORD)) - 1)).count_ones() as usize;
        while end > 0 {
            count += self.sums[end - 1];
            end &= end - 1;
        }
        count
    }

    /// The point outside the set that has `skip` other such points below it.
    pub(super) fn nth_absent(&self, mut skip: usize) -> usize {
        let mut word = 0;
        for span in (0..=self.sums.len().ilog2()).rev().map(|level| 1 << level) {
            let absent = self.sums.get(word + span - 1).map(|present| span * WORD - present);
            if let Some(absent) = absent.filter(|&absent| absent <= skip) {
                skip -= absent;
                word += span;
            }
        }
        let absent = (0..skip).fold(!self.bits.0[word], |bits, _| bits & (bits - 1));
        word * WORD + absent.trailing_zeros() as usize
    }
}
