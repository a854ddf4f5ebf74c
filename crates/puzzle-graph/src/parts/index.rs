//! The hash table of a store: from a state's hash to its node.

use super::NodeId;
use crate::{Meter, Reason};

/// Linear probing in slots of four bytes, at most half of them used.
///
/// A slot has a node's number in as many bits as the table needs, and more of the hash in the rest.
/// So a probe reads one cache line, and seldom a node that is not the one sought.
pub(super) struct Index {
    /// A power of two of them, or none. Zero is an empty slot.
    slots: Vec<u32>,
    /// The bits of a slot that have the node.
    id_mask: u32,
    capacity: usize,
}

/// The empty slot at which a probe ended.
pub(super) struct Vacancy {
    at: usize,
    tag: u32,
}

impl Index {
    pub(super) const EMPTY: Self = Self { slots: Vec::new(), id_mask: 0, capacity: 0 };

    /// The most nodes that it may hold.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub(super) fn probe(
        &self,
        hash: u64,
        is_sought: impl Fn(NodeId) -> bool,
    ) -> Result<NodeId, Vacancy> {
        let (mut at, tag) = (hash as usize, (hash >> 32) as u32 & !self.id_mask);
        loop {
            at &= self.slots.len().wrapping_sub(1);
            let Some(&slot @ 1..) = self.slots.get(at) else { return Err(Vacancy { at, tag }) };
            if slot ^ tag <= self.id_mask
                && let Some(id) = NodeId::from_bits(slot ^ tag)
                && is_sought(id)
            {
                return Ok(id);
            }
            at += 1;
        }
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, vacancy: &Vacancy, id: NodeId) {
        self.slots[vacancy.at] = vacancy.tag | id.bits();
    }

    /// Builds a larger table from the nodes' hashes. Unlike a rehash, this reads the nodes in order,
    /// and never holds the old table beside the new one. If it fails, the table is empty.
    pub(super) fn rebuild(
        &mut self,
        hashes: impl ExactSizeIterator<Item = u64>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        // While the table is small beside the caches, fewer rebuilds matter more than its size.
        let factor = if hashes.len() < 1 << 18 { 8 } else { 4 };
        let len = hashes.len().checked_mul(factor).and_then(usize::checked_next_power_of_two);
        let len =
            len.filter(|_| hashes.len() < u32::MAX as usize).ok_or(Reason::MaxMemory)?.max(256);
        meter.release(size_of_val(std::mem::replace(self, Self::EMPTY).slots.as_slice()));
        meter.claim(len.saturating_mul(size_of::<u32>()))?;
        let mut larger = Self {
            slots: Vec::new(),
            id_mask: u32::try_from(len - 1).unwrap_or(u32::MAX),
            capacity: (len / 2).min(u32::MAX as usize),
        };
        larger.slots.try_reserve_exact(len).map_err(|_| Reason::MaxMemory)?;
        larger.slots.resize(len, 0);
        for (nth, hash) in hashes.enumerate() {
            meter.tick()?;
            if let Err(vacancy) = larger.probe(hash, |_| false) {
                larger.fill(&vacancy, NodeId::at(nth));
            }
        }
        *self = larger;
        Ok(())
    }
}
