use puzzle_graph::parts::NodeId;
use puzzle_graph::{Meter, Reason};

use super::heap::{Entry, Heap, Stamps};

/// An open list by a key `K`, whose nodes up to some key, the *focal range*, are also ordered by a
/// rank `R`. The range may grow and shrink.
///
/// ```
/// use puzzle_graph::parts::Store;
/// use puzzle_graph::{Search, UnitFn};
/// use puzzle_strategies::FocalList;
///
/// let space = UnitFn::new(|&n: &u32| [n + 1]);
/// let (mut store, mut meter) = (Store::new(&space), Search::new(&space, 0).meter()?);
/// let [a, b, c] = [1, 2, 3].map(|n| store.insert(n, None, (), &mut meter).unwrap().id());
///
/// let mut open = FocalList::new();
/// for (node, total, moves_to_go) in [(a, 10, 9), (b, 14, 5), (c, 25, 1)] {
///     open.push(node, total, moves_to_go, &mut meter)?;
/// }
/// assert_eq!(open.first(), Some((a, 10)));
/// assert_eq!(open.best_within(|total| total <= 20, &mut meter)?, Some((b, 14)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct FocalList<K, R> {
    stamps: Stamps,
    /// The nodes that no range has had yet, or that one has left.
    outside: Heap<Unranked<K, R>>,
    /// The others, in both orders.
    inside: Heap<K>,
    ranked: Heap<(R, K)>,
    /// The greatest key that the last range is known to have.
    edge: Option<K>,
}

/// Ordered by its key alone.
#[derive(Clone, Copy, Debug)]
struct Unranked<K, R>(K, R);

impl<K: PartialOrd, R> PartialOrd for Unranked<K, R> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl<K: PartialOrd, R> PartialEq for Unranked<K, R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K: PartialOrd + Copy, R: PartialOrd + Copy> FocalList<K, R> {
    /// An empty list.
    pub fn new() -> Self {
        let stamps = Stamps::default();
        Self { stamps, outside: Heap::new(), inside: Heap::new(), ranked: Heap::new(), edge: None }
    }

    /// Adds a node, or gives it a new key and rank.
    #[inline]
    pub fn push(&mut self, node: NodeId, key: K, rank: R, meter: &mut Meter) -> Result<(), Reason> {
        let entry = self.stamps.renew(node, Unranked(key, rank), meter)?;
        if self.edge.is_some_and(|edge| key <= edge) {
            self.enter(entry, meter)
        } else {
            self.outside.push(entry, meter)
        }
    }

    /// Removes a node, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, node: NodeId) -> bool {
        self.stamps.remove(node)
    }

    /// The node with the least key.
    #[inline]
    pub fn first(&mut self) -> Option<(NodeId, K)> {
        let inside = self.inside.first(&self.stamps).map(|entry| (entry.node, entry.key));
        let outside = self.outside.first(&self.stamps).map(|entry| (entry.node, entry.key.0));
        inside.filter(|inside| outside.is_none_or(|outside| inside.1 <= outside.1)).or(outside)
    }

    /// The node of least rank, and then of least key, among those whose keys are within the range.
    /// `is_within` must hold of every key below one of which it holds.
    #[inline]
    pub fn best_within(
        &mut self,
        is_within: impl Fn(K) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<(NodeId, K)>, Reason> {
        self.admit(&is_within, meter)?;
        while let Some(Entry { key: (rank, key), node, .. }) = self.ranked.first(&self.stamps) {
            if is_within(key) {
                return Ok(Some((node, key)));
            }
            meter.tick()?;
            self.push(node, key, rank, meter)?;
        }
        Ok(None)
    }

    /// Gives every node within the range a new rank, in time linear in their number.
    pub fn rerank(
        &mut self,
        is_within: impl Fn(K) -> bool,
        mut rank: impl FnMut(NodeId, K) -> R,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        self.admit(&is_within, meter)?;
        self.ranked.rekey(&self.stamps, |entry| (rank(entry.node, entry.key.1), entry.key.1));
        meter.tick()
    }

    #[inline]
    fn admit(&mut self, is_within: &impl Fn(K) -> bool, meter: &mut Meter) -> Result<(), Reason> {
        self.edge = self.edge.filter(|&edge| is_within(edge));
        while let Some(entry) = self.outside.first(&self.stamps)
            && is_within(entry.key.0)
        {
            meter.tick()?;
            self.outside.pop();
            self.edge = Some(entry.key.0);
            self.enter(entry, meter)?;
        }
        Ok(())
    }

    #[inline]
    fn enter(&mut self, entry: Entry<Unranked<K, R>>, meter: &mut Meter) -> Result<(), Reason> {
        let Unranked(key, rank) = entry.key;
        self.inside.push(entry.with_key(key), meter)?;
        self.ranked.push(entry.with_key((rank, key)), meter)
    }
}

impl<K: PartialOrd + Copy, R: PartialOrd + Copy> Default for FocalList<K, R> {
    fn default() -> Self {
        Self::new()
    }
}
