//! One side's nodes whose totals are within the bound.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use puzzle_graph::parts::{NodeId, Open, order};
use puzzle_graph::{Cost, Meter, Reason};

use super::frontiers::Entry;

/// Nodes by cost. Of equal costs the least total goes first, as it is likelier to meet the other side.
pub(super) struct Ready<C>(BTreeMap<Key<C>, Vec<NodeId>>);

/// The nodes of one cost.
pub(super) struct Cluster<C> {
    pub(super) cost: C,
    pub(super) size: usize,
}

impl<C: Cost> Ready<C> {
    /// A bucket's share of a tree that is half full, and its allocation's.
    const BUCKET_BYTES: usize = 2 * size_of::<(Key<C>, Vec<NodeId>)>() + 32;
    /// Doubling may leave half of a bucket empty.
    const NODE_BYTES: usize = 2 * size_of::<NodeId>();

    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    #[inline]
    pub(super) fn push(&mut self, open: &Entry<C, C>, meter: &mut Meter) -> Result<(), Reason> {
        let bucket = self.0.entry(Key { cost: open.cost, total: open.memo }).or_default();
        bucket.push(open.node);
        meter.claim(Self::NODE_BYTES + if bucket.len() == 1 { Self::BUCKET_BYTES } else { 0 })
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<Entry<C, C>> {
        let (&Key { cost, total }, nodes) = self.0.first_key_value()?;
        Some(Open { key: total, cost, node: *nodes.last()?, memo: total })
    }

    #[inline]
    pub(super) fn pop(&mut self, meter: &mut Meter) {
        let Some(mut bucket) = self.0.first_entry() else { return };
        bucket.get_mut().pop();
        meter.release(Self::NODE_BYTES);
        if bucket.get().is_empty() {
            bucket.remove();
            meter.release(Self::BUCKET_BYTES);
        }
    }

    /// The clusters, the cheapest first.
    pub(super) fn clusters(&self) -> Vec<Cluster<C>> {
        let mut clusters = Vec::<Cluster<C>>::new();
        for (key, nodes) in &self.0 {
            match clusters.last_mut().filter(|last| last.cost == key.cost) {
                Some(last) => last.size += nodes.len(),
                None => clusters.push(Cluster { cost: key.cost, size: nodes.len() }),
            }
        }
        clusters
    }
}

#[derive(PartialEq)]
struct Key<C> {
    cost: C,
    total: C,
}

impl<C: Cost> Eq for Key<C> {}

impl<C: Cost> Ord for Key<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.cost, &other.cost).then(order(&self.total, &other.total))
    }
}

impl<C: Cost> PartialOrd for Key<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
