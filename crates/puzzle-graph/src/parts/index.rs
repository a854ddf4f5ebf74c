//! Finds nodes by their hashes.
//!
//! A large search waits on this more than on anything else. A general table keeps its tags and its
//! items apart, and cannot prefetch. Here a bucket has both, in half a cache line.

use prefetch_index::prefetch_index;

use super::NodeId;
use crate::Reason;

const SLOTS: usize = 6;
/// Any fuller, and many probes would go on to the next bucket.
const NODES_PER_BUCKET: usize = 4;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;

// Aligning it to its size gains little, and makes a small search's allocation slow.
#[derive(Clone, Copy, Default)]
struct Bucket {
    /// A byte for each node, from the lowest; see [`tag`].
    tags: u64,
    nodes: [Option<NodeId>; SLOTS],
}

/// Seven bits of a hash, below one that marks the slot as taken.
#[inline(always)]
fn tag(hash: u64) -> u64 {
    hash & 0x7f | 0x80
}

impl Bucket {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.tags >> (8 * SLOTS - 1) != 0
    }

    /// Tries the nodes with the tag of this hash, and seldom another.
    #[inline(always)]
    fn find(&self, hash: u64, is_sought: &impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let differences = self.tags ^ (tag(hash) * LOW_BITS);
        let mut zero_bytes = differences.wrapping_sub(LOW_BITS) & !differences & HIGH_BITS;
        while zero_bytes != 0 {
            if let Some(&Some(node)) = self.nodes.get(zero_bytes.trailing_zeros() as usize / 8)
                && is_sought(node)
            {
                return Some(node);
            }
            zero_bytes &= zero_bytes - 1;
        }
        None
    }

    #[inline(always)]
    fn push(&mut self, hash: u64, node: NodeId) {
        let slot = (!self.tags & HIGH_BITS).trailing_zeros() / 8;
        self.nodes[slot as usize] = Some(node);
        self.tags |= tag(hash) << (8 * slot);
    }
}

/// A node is in the first bucket that had room, from the one that its hash names. None is removed.
#[derive(Default)]
pub(crate) struct Index(Vec<Bucket>);

impl Index {
    pub(super) fn bytes_for(nodes: usize) -> usize {
        nodes.div_ceil(NODES_PER_BUCKET).saturating_mul(size_of::<Bucket>())
    }

    /// Empties the index, with room for `nodes`. It never holds its old memory beside the new.
    pub(super) fn reset(&mut self, nodes: usize) -> Result<(), Reason> {
        let len = nodes.div_ceil(NODES_PER_BUCKET);
        self.0.clear();
        if self.0.capacity() < len {
            self.0 = Vec::new();
            self.0.try_reserve_exact(len).map_err(|_| Reason::MaxMemory)?;
        }
        self.0.resize(len, Bucket::default());
        Ok(())
    }

    /// Finds nothing from now on, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.0.capacity() * size_of::<Bucket>()
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.0.len() * NODES_PER_BUCKET
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch_index(&self.0, self.home(hash));
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_sought: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let mut at = self.home(hash);
        loop {
            let bucket = self.0.get(at)?;
            let found = bucket.find(hash, &is_sought);
            if found.is_some() || !bucket.is_full() {
                return found;
            }
            at = self.after(at);
        }
    }

    /// The index must be below its capacity.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, node: NodeId) {
        let mut at = self.home(hash);
        while self.0[at].is_full() {
            at = self.after(at);
        }
        self.0[at].push(hash, node);
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.0.len() { 0 } else { at + 1 }
    }
}

#[cfg(test)]
mod tests {
    use super::super::hash_of;
    use super::*;

    #[test]
    fn a_full_index_finds_its_nodes_and_no_others() {
        // Spread out; all in the last bucket, so that probes wrap; with tags a bit apart; all equal.
        let hashes: [fn(usize) -> u64; 4] =
            [|n| hash_of(&n), |n| u64::MAX - n as u64, |n| n as u64 % 2, |_| 0];
        for (hash, capacity) in hashes.iter().flat_map(|hash| [0, 1, 7, 300].map(|n| (hash, n))) {
            let mut index = Index::default();
            index.reset(capacity).unwrap();
            let len = index.capacity();
            assert!(len >= capacity);
            (0..len).for_each(|n| index.insert(hash(n), NodeId::at(n)));
            for n in 0..len + 50 {
                let found = index.find(hash(n), |node| node.index() == n);
                assert_eq!(found, (n < len).then(|| NodeId::at(n)));
            }
        }
    }
}
