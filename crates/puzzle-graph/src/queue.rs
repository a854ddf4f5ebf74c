//! The open list of best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::cost::least;
use crate::meter::Meter;
use crate::store::NodeId;
use crate::{Cost, Reason};

/// A node waiting for expansion. The least key goes first, then the greatest cost so far.
pub(crate) struct Open<K, C, Memo> {
    pub(crate) key: K,
    pub(crate) cost: C,
    pub(crate) node: NodeId,
    pub(crate) memo: Memo,
}

/// A radix heap: a bucket queue that needs no bound on its keys, and takes floats too.
///
/// Keys below the last one popped, which only weights and inconsistent estimates make, wait in a
/// binary heap. So does everything while the queue is short, as buckets cost more to set up.
pub(crate) struct Queue<K, C, Memo> {
    floor: K,
    /// The entries whose key is `floor`, as a stack.
    level: Vec<Open<K, C, Memo>>,
    /// Bucket `i` has the keys above `floor` whose highest bit that differs from it is bit `i`.
    above: Vec<Vec<Open<K, C, Memo>>>,
    /// A bit for each bucket that is not empty.
    filled: u128,
    below: BinaryHeap<Open<K, C, Memo>>,
}

impl<K: Cost, C: Cost, Memo> Queue<K, C, Memo> {
    const SHORT: usize = 64;

    pub(crate) fn new() -> Self {
        Self {
            floor: K::MAX,
            level: Vec::new(),
            above: Vec::new(),
            filled: 0,
            below: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        if open.key < self.floor {
            return self.push_below(open, meter);
        }
        let Some(bit) = open.key.differing_bits(self.floor).checked_sub(1) else {
            return meter.push(&mut self.level, open);
        };
        if self.above.len() <= bit as usize {
            self.above.resize_with(bit as usize + 1, Vec::new);
        }
        self.filled |= 1 << bit;
        meter.push(&mut self.above[bit as usize], open)
    }

    #[inline]
    fn push_below(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        if self.below.len() == self.below.capacity() {
            let mut entries = std::mem::take(&mut self.below).into_vec();
            let grown = meter.grow(&mut entries);
            self.below = entries.into();
            grown?;
        }
        self.below.push(open);
        Ok(())
    }

    #[inline]
    pub(crate) fn pop(&mut self, meter: &mut Meter) -> Result<Option<Open<K, C, Memo>>, Reason> {
        if self.floor == K::MAX && self.below.len() > Self::SHORT {
            self.open_buckets(meter)?;
        }
        if !self.below.is_empty() {
            return Ok(self.below.pop());
        }
        if self.level.is_empty() && self.filled != 0 {
            self.raise_floor(meter)?;
        }
        Ok(self.level.pop())
    }

    #[cold]
    fn open_buckets(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        self.floor = K::ZERO;
        let mut waiting = std::mem::take(&mut self.level);
        waiting.extend(self.below.drain());
        waiting.into_iter().try_for_each(|open| self.push(open, meter))
    }

    /// Moves the floor to the least key, and spreads that key's bucket over the lower ones.
    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let lowest = self.filled.trailing_zeros() as usize;
        self.filled &= self.filled - 1;
        let (lower, rest) = self.above.split_at_mut(lowest);
        let bucket = &mut rest[0];
        let floor = bucket.iter().map(|open| open.key).fold(K::MAX, least);
        self.floor = floor;
        // In place, as the least key usually has most of the bucket.
        for at in (0..bucket.len()).rev() {
            if let Some(bit) = bucket[at].key.differing_bits(floor).checked_sub(1) {
                let target = &mut lower[bit as usize];
                if target.len() == target.capacity() {
                    meter.grow(target)?;
                }
                target.push(bucket.swap_remove(at));
                self.filled |= 1 << bit;
            }
        }
        std::mem::swap(&mut self.level, bucket);
        // A child with its parent's key costs more than it, so later pushes keep this order.
        self.level.sort_unstable_by(|a, b| order(&a.cost, &b.cost));
        Ok(())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Open<K, C, Memo>> {
        self.below.iter().chain(&self.level).chain(self.above.iter().flatten())
    }
}

/// Orders costs, which are never NaN once they have passed [`Cost::plus`].
#[inline]
pub(crate) fn order<C: Cost>(a: &C, b: &C) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

impl<K: Cost, C: Cost, Memo> Ord for Open<K, C, Memo> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        order(&other.key, &self.key).then(order(&self.cost, &other.cost))
    }
}

impl<K: Cost, C: Cost, Memo> PartialOrd for Open<K, C, Memo> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Cost, C: Cost, Memo> PartialEq for Open<K, C, Memo> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Cost, C: Cost, Memo> Eq for Open<K, C, Memo> {}
