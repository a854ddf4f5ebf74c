use puzzle_graph::parts::NodeId;
use puzzle_graph::{Meter, Reason};

use super::heap::{Heap, Stamps};

/// Nodes by a key of your own, the least first, any of which can be removed. Each operation takes
/// amortised O(log *n*) time.
///
/// ```
/// use std::cmp::Reverse;
/// use puzzle_graph::parts::Store;
/// use puzzle_graph::{Search, UnitFn};
/// use puzzle_strategies::OpenList;
///
/// let space = UnitFn::new(|&n: &u32| [n + 1]);
/// let (mut store, mut meter) = (Store::new(&space), Search::new(&space, 0).meter()?);
/// let [a, b, c] = [1, 2, 3].map(|n| store.insert(n, None, (), &mut meter).unwrap().id());
///
/// let mut open = OpenList::new();
/// for (node, total, cost) in [(a, 7.0, 1), (b, 7.0, 4), (c, 5.0, 2)] {
///     open.push(node, (total, Reverse(cost)), &mut meter)?;
/// }
/// open.remove(c);
/// assert_eq!(open.pop(), Some((b, (7.0, Reverse(4)))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OpenList<K> {
    heap: Heap<K>,
    stamps: Stamps,
}

impl<K: PartialOrd + Copy> OpenList<K> {
    /// An empty list.
    pub fn new() -> Self {
        Self { heap: Heap::new(), stamps: Stamps::default() }
    }

    /// Adds a node, or gives it a new key.
    #[inline]
    pub fn push(&mut self, node: NodeId, key: K, meter: &mut Meter) -> Result<(), Reason> {
        self.heap.push(self.stamps.renew(node, key, meter)?, meter)
    }

    /// Removes a node, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, node: NodeId) -> bool {
        self.stamps.remove(node)
    }

    /// The node with the least key.
    #[inline]
    pub fn first(&mut self) -> Option<(NodeId, K)> {
        self.heap.first(&self.stamps).map(|entry| (entry.node, entry.key))
    }

    /// Removes the node with the least key.
    #[inline]
    pub fn pop(&mut self) -> Option<(NodeId, K)> {
        self.first().filter(|first| self.remove(first.0))
    }

    /// Whether the node is in the list.
    pub fn contains(&self, node: NodeId) -> bool {
        self.stamps.contains(node)
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.stamps.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The nodes with their keys, in any order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, K)> {
        self.heap.iter(&self.stamps).map(|entry| (entry.node, entry.key))
    }
}

impl<K: PartialOrd + Copy> Default for OpenList<K> {
    fn default() -> Self {
        Self::new()
    }
}
