//! The open list of best-first search.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::ring::Ring;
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
/// So does everything while the queue is short, or if keys have no [`Cost::radix_key`]. For as long
/// as each key is its entry's cost, and less than 256 above the last, it uses Dial's buckets instead.
#[derive(Debug)]
pub struct Queue<K, C, Memo> {
    ring: Ring<K, C, Memo>,
    /// Whether the ring has every entry. The first that it cannot take ends that.
    is_ring: bool,
    /// `None` while the queue is short, as buckets cost more to set up.
    floor: Option<K>,
    /// The entries whose key is `floor`, as a stack.
    level: Vec<Open<K, C, Memo>>,
    /// The entries above `floor`, by [`bucket_of`].
    above: Vec<Vec<Open<K, C, Memo>>>,
    /// A bit for each bucket that is not empty.
    filled: [u64; 3],
    /// Small buckets that were emptied, for the next ones to fill.
    spare: Vec<Vec<Open<K, C, Memo>>>,
    below: BinaryHeap<Urgent<K, C, Memo>>,
}

/// Keys that differ from the floor only in this many low bits have a bucket each, so that with
/// small costs an entry is seldom moved.
const NEAR_BITS: u32 = 6;
const NEAR: usize = 1 << NEAR_BITS;

/// The bucket of a key above `floor`: by its low bits if it is near, and otherwise by the highest
/// bit in which it differs.
#[inline(always)]
fn bucket_of<K: Cost>(key: K, floor: K) -> usize {
    let (key, floor) = (key.radix_key().unwrap_or(0), floor.radix_key().unwrap_or(0));
    match ((key ^ floor) >> NEAR_BITS).checked_ilog2() {
        None => key as usize % NEAR,
        Some(bit) => NEAR + bit as usize,
    }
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
            ring: Ring::new(),
            is_ring: true,
            floor: None,
            level: Vec::new(),
            above: Vec::new(),
            filled: [0; 3],
            spare: Vec::new(),
            below: BinaryHeap::new(),
        }
    }

    /// Adds an entry. A queue that fails at the memory limit, here or below, may lose entries.
    #[inline(always)]
    pub fn push(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        if !self.is_ring {
            return self.push_by_radix(open, meter);
        }
        match self.ring.bucket_of(&open) {
            Some(bucket) => self.ring.push(bucket, open, meter),
            None => self.leave_ring(open, meter),
        }
    }

    #[cold]
    fn leave_ring(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        self.is_ring = false;
        self.ring.drain(meter).chain([open]).try_for_each(|open| self.push_below(open, meter))
    }

    #[inline(always)]
    fn push_by_radix(&mut self, open: Open<K, C, Memo>, meter: &mut Meter) -> Result<(), Reason> {
        match self.floor {
            Some(floor) if open.key == floor => meter.push(&mut self.level, open),
            Some(floor) if open.key > floor => {
                let at = bucket_of(open.key, floor);
                match self.above.get_mut(at) {
                    Some(bucket) if bucket.len() != bucket.capacity() => bucket.push(open),
                    _ => self.make_room(at, meter)?.push(open),
                }
                self.filled[at / 64] |= 1 << (at % 64);
                Ok(())
            }
            _ => self.push_below(open, meter),
        }
    }

    #[cold]
    fn make_room(
        &mut self,
        at: usize,
        meter: &mut Meter,
    ) -> Result<&mut Vec<Open<K, C, Memo>>, Reason> {
        if self.above.len() <= at {
            self.above.resize_with(at + 1, Vec::new);
        }
        let bucket = &mut self.above[at];
        match self.spare.pop_if(|_| bucket.capacity() == 0) {
            Some(spare) => *bucket = spare,
            None => meter.grow(bucket)?,
        }
        Ok(bucket)
    }

    fn retire(&mut self, mut bucket: Vec<Open<K, C, Memo>>, meter: &mut Meter) {
        const MAX_SPARE_BYTES: usize = 1 << 17;
        bucket.clear();
        match bucket.capacity() * size_of::<Open<K, C, Memo>>() {
            1..MAX_SPARE_BYTES => self.spare.push(bucket),
            bytes => meter.release(bytes),
        }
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
    #[inline(always)]
    pub fn pop(&mut self, meter: &mut Meter) -> Result<Option<Open<K, C, Memo>>, Reason> {
        if self.is_ring {
            return Ok(self.ring.pop());
        }
        if self.level.is_empty() || !self.below.is_empty() {
            return self.pop_elsewhere(meter);
        }
        Ok(self.level.pop())
    }

    #[inline]
    fn pop_elsewhere(&mut self, meter: &mut Meter) -> Result<Option<Open<K, C, Memo>>, Reason> {
        self.bring_first_forward(meter)?;
        Ok(self.below.pop().map(|top| top.0).or_else(|| self.level.pop()))
    }

    /// The entry that [`Queue::pop`] would give.
    #[inline]
    pub fn peek(&mut self, meter: &mut Meter) -> Result<Option<&Open<K, C, Memo>>, Reason> {
        if self.is_ring {
            return Ok(self.ring.peek());
        }
        self.bring_first_forward(meter)?;
        Ok(self.below.peek().map(|top| &top.0).or(self.level.last()))
    }

    /// The entries, in any order.
    pub fn iter(&self) -> impl Iterator<Item = &Open<K, C, Memo>> {
        let below = self.below.iter().map(|entry| &entry.0);
        below.chain(&self.level).chain(self.above.iter().flatten()).chain(self.ring.iter())
    }

    /// Removes all entries, and keeps their room for new ones.
    pub fn clear(&mut self) {
        (self.floor, self.filled) = (None, [0; 3]);
        self.ring.clear();
        self.below.clear();
        self.level.clear();
        self.above.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn bring_first_forward(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        if self.floor.is_none() && self.below.len() > Self::SHORT && K::ZERO.radix_key().is_some() {
            self.open_buckets(meter)?;
        }
        if self.below.is_empty() && self.level.is_empty() {
            self.raise_floor(meter)?;
        }
        Ok(())
    }

    #[cold]
    fn open_buckets(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        self.floor = Some(K::ZERO);
        let waiting = std::mem::take(&mut self.below).into_vec();
        let bytes = waiting.capacity() * size_of::<Open<K, C, Memo>>();
        waiting.into_iter().try_for_each(|entry| self.push_by_radix(entry.0, meter))?;
        meter.release(bytes);
        Ok(())
    }

    /// Moves the floor to the least key, and spreads that key's bucket over the lower ones.
    fn raise_floor(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let Some(word) = self.filled.iter().position(|&word| word != 0) else { return Ok(()) };
        let lowest = 64 * word + self.filled[word].trailing_zeros() as usize;
        self.filled[word] &= self.filled[word] - 1;
        let mut bucket = std::mem::take(&mut self.above[lowest]);
        let mut floor = bucket[0].key;
        if lowest >= NEAR {
            floor = bucket.iter().map(|open| open.key).fold(floor, least);
        }
        self.floor = Some(floor);
        if lowest >= NEAR {
            // In place, as the least key often has most of the bucket.
            for at in (0..bucket.len()).rev() {
                if bucket[at].key > floor {
                    self.push_by_radix(bucket.swap_remove(at), meter)?;
                }
            }
        }
        let emptied = std::mem::replace(&mut self.level, bucket);
        self.retire(emptied, meter);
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

    /// The heap asks only this, and no branch waits for the answer.
    #[inline]
    #[allow(clippy::needless_bitwise_bool, reason = "each comparison is a toss-up")]
    fn le(&self, Self(other): &Self) -> bool {
        (other.key < self.0.key) | ((other.key == self.0.key) & (self.0.cost <= other.cost))
    }
}

impl<K: Cost, C: Cost, Memo> PartialEq for Urgent<K, C, Memo> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: Cost, C: Cost, Memo> Eq for Urgent<K, C, Memo> {}
