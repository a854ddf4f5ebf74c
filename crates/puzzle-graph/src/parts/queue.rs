//! The open list of best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::{NodeId, least, order};
use crate::{Cost, Meter, Reason};

/// A node waiting in a [`Queue`].
#[derive(Clone, Copy, Debug)]
pub struct Open<K, C, Memo> {
    /// The least key goes first.
    pub key: K,
    /// The cost of the path to the node. Among equal keys, the greatest goes first.
    pub cost: C,
    /// The node.
    pub node: NodeId,
    /// Anything else that its expansion needs, such as a heuristic's memo.
    pub memo: Memo,
}

/// An open list: a radix heap, which is a bucket queue that needs no bound on its keys, and takes
/// floats too.
///
/// An entry that is pushed with the key last popped may go ahead of its equals, whatever its cost.
/// Keys below that one, which only weights and inconsistent estimates make, wait in a binary heap.
/// So does everything while the queue is short, or if keys have no [`Cost::radix_key`].
#[derive(Debug)]
pub struct Queue<K, C, Memo> {
    /// `None` while the queue is short, as buckets cost more to set up.
    floor: Option<K>,
    /// The entries whose key is `floor`, as a stack.
    level: Vec<Open<K, C, Memo>>,
    /// Bucket `i` has the keys above `floor` whose highest bit that differs from it is bit `i`.
    above: Vec<Vec<Open<K, C, Memo>>>,
    /// A bit for each bucket that is not empty.
    filled: u128,
    below: BinaryHeap<Urgent<K, C, Memo>>,
}

#[allow(
    clippy::missing_errors_doc,
    reason = "each fails only at the memory limit, and may then lose entries"
)]
impl<K: Cost, C: Cost, Memo> Queue<K, C, Memo> {
    const SHORT: usize = 64;

    /// An empty queue, which allocates nothing.
    pub fn new() -> Self {
        Self {
            floor: None,
            level: Vec::new(),
            above: Vec::new(),
            filled: 0,
            below: BinaryHeap::new(),
        }
    }

    /// Adds an entry. A queue that fails at the memory limit, here or below, may lose entries.
    #[inline(always)]
    pub fn push(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        let Some(floor) = self.floor.filter(|&floor| open.key >= floor) else {
            return self.push_below(open, meter);
        };
        let Some(bit) = highest_differing_bit(open.key, floor) else {
            return meter.push(&mut self.level, open);
        };
        if self.above.len() <= bit {
            self.above.resize_with(bit + 1, Vec::new);
        }
        meter.push(&mut self.above[bit], open)?;
        self.filled |= 1 << bit;
        Ok(())
    }

    #[inline]
    fn push_below(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        if self.below.len() == self.below.capacity() {
            let more = meter.claim_growth(self.below.len(), size_of_val(&open))?;
            self.below.try_reserve_exact(more).map_err(|_| Reason::MaxMemory)?;
        }
        self.below.push(Urgent(open));
        Ok(())
    }

    /// Removes the first entry.
    #[inline]
    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<Open<K, C, Memo>>, Reason> {
        self.bring_first_forward(meter)?;
        Ok(if self.below.is_empty() { self.level.pop() } else { self.below.pop().map(|top| top.0) })
    }

    /// The entry that [`Queue::pop`] would give.
    #[inline]
    pub fn peek(&mut self, meter: &mut Meter) -> Result<Option<&Open<K, C, Memo>>, Reason> {
        self.bring_first_forward(meter)?;
        Ok(self.below.peek().map(|top| &top.0).or(self.level.last()))
    }

    /// The entries, in any order.
    pub fn iter(&self) -> impl Iterator<Item = &Open<K, C, Memo>> {
        let below = self.below.iter().map(|entry| &entry.0);
        below.chain(&self.level).chain(self.above.iter().flatten())
    }

    /// Removes all entries, and keeps their room for new ones.
    pub fn clear(&mut self) {
        (self.floor, self.filled) = (None, 0);
        self.below.clear();
        self.level.clear();
        self.above.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn bring_first_forward(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        if self.floor.is_none() && self.below.len() > Self::SHORT && K::ZERO.radix_key().is_some() {
            self.open_buckets(meter)?;
        }
        if self.below.is_empty() && self.level.is_empty() && self.filled != 0 {
            self.raise_floor(meter)?;
        }
        Ok(())
    }

    #[cold]
    fn open_buckets(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        self.floor = Some(K::ZERO);
        let waiting = std::mem::take(&mut self.below).into_vec();
        let bytes = waiting.capacity() * size_of::<Open<K, C, Memo>>();
        waiting.into_iter().try_for_each(|entry| self.push(entry.0, meter))?;
        meter.release(bytes);
        Ok(())
    }

    /// Moves the floor to the least key, and spreads that key's bucket over the lower ones.
    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let lowest = self.filled.trailing_zeros() as usize;
        self.filled &= self.filled - 1;
        let (lower, rest) = self.above.split_at_mut(lowest);
        let bucket = &mut rest[0];
        let floor = bucket.iter().fold(bucket[0].key, |floor, open| least(floor, open.key));
        self.floor = Some(floor);
        // In place, as the least key usually has most of the bucket.
        for at in (0..bucket.len()).rev() {
            if let Some(bit) = highest_differing_bit(bucket[at].key, floor) {
                let target = &mut lower[bit];
                if target.len() == target.capacity() {
                    meter.grow(target).inspect_err(|_| bucket.clear())?;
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
}

impl<K: Cost, C: Cost, Memo> Default for Queue<K, C, Memo> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn highest_differing_bit<K: Cost>(a: K, b: K) -> Option<usize> {
    (a.radix_key()? ^ b.radix_key()?).checked_ilog2().map(|bit| bit as usize)
}

/// An entry that is the greater, the sooner it is due.
#[derive(Debug)]
struct Urgent<K, C, Memo>(Open<K, C, Memo>);

impl<K: Cost, C: Cost, Memo> Ord for Urgent<K, C, Memo> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        order(&other.0.key, &self.0.key).then(order(&self.0.cost, &other.0.cost))
    }
}

impl<K: Cost, C: Cost, Memo> PartialOrd for Urgent<K, C, Memo> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: Cost, C: Cost, Memo> PartialEq for Urgent<K, C, Memo> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Cost, C: Cost, Memo> Eq for Urgent<K, C, Memo> {}
