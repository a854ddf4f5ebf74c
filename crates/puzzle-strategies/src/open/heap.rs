//! A binary heap whose entries are removed by going out of date.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use puzzle_graph::parts::NodeId;
use puzzle_graph::{Meter, Reason};

/// Each node's count of pushes and removals. It is odd while the node is in the list.
#[derive(Debug, Default)]
pub(super) struct Stamps {
    by_node: Vec<u32>,
    pub(super) len: usize,
}

impl Stamps {
    /// Puts the node's entries out of date, and gives a new one.
    #[inline]
    pub(super) fn renew<K>(
        &mut self,
        node: NodeId,
        key: K,
        meter: &mut Meter,
    ) -> Result<Entry<K>, Reason> {
        while self.by_node.len() <= node.index() {
            meter.push(&mut self.by_node, 0)?;
        }
        let stamp = &mut self.by_node[node.index()];
        self.len += usize::from(*stamp & 1 == 0);
        *stamp = stamp.wrapping_add(1) | 1;
        Ok(Entry { key, node, stamp: *stamp })
    }

    #[inline]
    pub(super) fn remove(&mut self, node: NodeId) -> bool {
        let was_in = self.contains(node);
        if was_in {
            self.by_node[node.index()] = self.by_node[node.index()].wrapping_add(1);
            self.len -= 1;
        }
        was_in
    }

    #[inline]
    pub(super) fn contains(&self, node: NodeId) -> bool {
        self.by_node.get(node.index()).is_some_and(|stamp| stamp & 1 == 1)
    }

    #[inline]
    fn is_current<K>(&self, entry: &Entry<K>) -> bool {
        self.by_node[entry.node.index()] == entry.stamp
    }
}

/// The greater, the less its key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<K> {
    pub(super) key: K,
    pub(super) node: NodeId,
    stamp: u32,
}

impl<K> Entry<K> {
    #[inline]
    pub(super) fn with_key<L>(&self, key: L) -> Entry<L> {
        Entry { key, node: self.node, stamp: self.stamp }
    }
}

impl<K: PartialOrd> Ord for Entry<K> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal)
    }
}

impl<K: PartialOrd> PartialOrd for Entry<K> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K: PartialOrd> PartialEq for Entry<K> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<K: PartialOrd> Eq for Entry<K> {}

#[derive(Debug)]
pub(super) struct Heap<K>(BinaryHeap<Entry<K>>);

impl<K: PartialOrd + Copy> Heap<K> {
    pub(super) fn new() -> Self {
        Self(BinaryHeap::new())
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry<K>, meter: &mut Meter) -> Result<(), Reason> {
        if self.0.len() == self.0.capacity() {
            self.grow(meter)?;
        }
        self.0.push(entry);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let more = self.0.len().max(64);
        meter.claim(more * size_of::<Entry<K>>())?;
        self.0.try_reserve_exact(more).map_err(|_| Reason::MaxMemory)
    }

    #[inline]
    pub(super) fn first(&mut self, stamps: &Stamps) -> Option<Entry<K>> {
        while !stamps.is_current(self.0.peek()?) {
            self.0.pop();
        }
        self.0.peek().copied()
    }

    /// Drops what [`Heap::first`] gave.
    #[inline]
    pub(super) fn pop(&mut self) {
        self.0.pop();
    }

    pub(super) fn iter<'a>(&'a self, stamps: &'a Stamps) -> impl Iterator<Item = &'a Entry<K>> {
        self.0.iter().filter(|entry| stamps.is_current(entry))
    }

    pub(super) fn rekey(&mut self, stamps: &Stamps, mut key: impl FnMut(&Entry<K>) -> K) {
        let mut entries = std::mem::take(&mut self.0).into_vec();
        entries.retain(|entry| stamps.is_current(entry));
        for entry in &mut entries {
            entry.key = key(entry);
        }
        self.0 = entries.into();
    }
}
