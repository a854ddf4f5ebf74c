//! The states that a search has seen, each with the way back to its start.

use std::fmt;
use std::hash::Hash;
use std::mem::needs_drop;
use std::num::NonZeroU32;

use ahash::RandomState;

use super::Halt;
use super::index::Index;
use crate::{Meter, Path, PathOf, Reason, Space};

/// Seeded with the first digits of π, so that even the timing of a search repeats.
pub(crate) const HASHER: RandomState = RandomState::with_seeds(
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
);

#[inline]
pub(crate) fn hash_of(state: &impl Hash) -> u64 {
    HASHER.hash_one(state)
}

/// A state with its hash, which is then computed only once.
pub(crate) struct Hashed<State> {
    pub(crate) state: State,
    hash: u64,
}

impl<State: Hash> Hashed<State> {
    #[inline(always)]
    pub(crate) fn new(state: State) -> Self {
        Self { hash: hash_of(&state), state }
    }
}

/// A node's place in its [`Store`]. Like an index of a slice, it panics in a store that is too short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    #[inline]
    pub(crate) fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// The node's number, from 0 in the order of discovery.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What [`Store::insert`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// The state was added.
    New(NodeId),
    /// The state was there, and is unchanged.
    Before(NodeId),
}

impl Seen {
    /// The node, new or not.
    #[inline]
    pub fn id(self) -> NodeId {
        let (Self::New(id) | Self::Before(id)) = self;
        id
    }
}

struct Node<State, T> {
    state: State,
    parent: Option<NodeId>,
    data: T,
}

/// The states that a search has seen. Each is a node, with a parent and a `T`, such as its cost.
pub struct Store<'a, S: Space, T> {
    pub(crate) space: &'a S,
    nodes: Vec<Node<S::State, T>>,
    /// Each node's hash, kept only for states on the heap, which are slow to hash again.
    hashes: Vec<u64>,
    index: Index,
}

impl<'a, S: Space, T> Store<'a, S, T> {
    const KEEPS_HASHES: bool = needs_drop::<S::State>();

    /// An empty store, which allocates nothing.
    pub fn new(space: &'a S) -> Self {
        Self { space, nodes: Vec::new(), hashes: Vec::new(), index: Index::default() }
    }

    /// The nodes, in the order of their discovery.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<S, T> {
        (0..self.len()).map(NodeId::at)
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// A node's state.
    #[inline]
    pub fn state(&self, id: NodeId) -> &S::State {
        &self.nodes[id.index()].state
    }

    /// What is kept with a node.
    #[inline]
    pub fn data(&self, id: NodeId) -> &T {
        &self.nodes[id.index()].data
    }

    /// What is kept with a node, to be changed.
    #[inline]
    pub fn data_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id.index()].data
    }

    /// The node that `id` was reached from. A start has none.
    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].parent
    }

    /// Records a better way to a node.
    #[inline]
    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) {
        self.nodes[id.index()].parent = parent;
    }

    /// The state that `id` was reached from, to which no search need return.
    #[inline]
    pub fn parent_state(&self, id: NodeId) -> Option<&S::State> {
        self.parent(id).map(|parent| self.state(parent))
    }

    /// The node of `state`, if it has one.
    #[inline]
    pub fn find(&self, state: &S::State) -> Option<NodeId> {
        self.index.find(hash_of(state), |id| self.state(id) == state)
    }

    /// Adds `state`, unless it is here already. The meter counts it as stored, and its bytes.
    ///
    /// # Errors
    /// At a limit. The store then keeps its nodes and their paths, but may no longer find them.
    #[inline(always)]
    pub fn insert(
        &mut self,
        state: S::State,
        parent: Option<NodeId>,
        data: T,
        meter: &mut Meter,
    ) -> Result<Seen, Reason> {
        self.insert_hashed(Hashed::new(state), parent, data, meter)
    }

    /// Hints that `state` will soon be sought or inserted. In a store larger than the processor's
    /// caches, a hint for each sibling lets their waits on memory overlap.
    #[inline]
    pub fn prefetch(&self, state: &S::State) {
        self.index.prefetch(hash_of(state));
    }

    #[inline(always)]
    pub(crate) fn prefetch_hashed(&self, state: &Hashed<S::State>) {
        self.index.prefetch(state.hash);
    }

    #[inline(always)]
    pub(crate) fn insert_hashed(
        &mut self,
        Hashed { state, hash }: Hashed<S::State>,
        parent: Option<NodeId>,
        data: T,
        meter: &mut Meter,
    ) -> Result<Seen, Reason> {
        let id = NodeId::at(self.nodes.len());
        if let Some(old) = self.index.find(hash, |old| *self.state(old) == state) {
            return Ok(Seen::Before(old));
        }
        if self.nodes.len() >= self.index.capacity() {
            self.grow_index(meter)?;
        }
        meter.claim(self.space.heap_bytes(&state))?;
        if Self::KEEPS_HASHES {
            self.hashes.truncate(id.index());
            meter.push(&mut self.hashes, hash)?;
        }
        meter.push(&mut self.nodes, Node { state, parent, data })?;
        meter.stored += 1;
        self.index.insert(hash, id);
        Ok(Seen::New(id))
    }

    /// Builds a larger index from the nodes. Unlike a rehash, this reads them in order, and never
    /// holds the old table beside the new one.
    #[cold]
    fn grow_index(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let factor = if self.nodes.len() < 1 << 19 { 4 } else { 2 };
        let capacity = (self.nodes.len() * factor).max(112);
        if capacity >= u32::MAX as usize {
            return Err(Reason::MaxMemory);
        }
        meter.claim(Index::bytes_for(capacity) - Index::bytes_for(self.index.capacity()))?;
        self.index = Index::default();
        let mut index = Index::with_capacity(capacity)?;
        let mut hashes = [0; 32];
        for first in (0..self.len()).step_by(hashes.len()) {
            for (hash, at) in hashes.iter_mut().zip(first..self.len()) {
                meter.tick()?;
                *hash = if Self::KEEPS_HASHES {
                    self.hashes[at]
                } else {
                    hash_of(&self.nodes[at].state)
                };
                index.prefetch(*hash);
            }
            for (&hash, at) in hashes.iter().zip(first..self.len()) {
                index.insert(hash, NodeId::at(at));
            }
        }
        self.index = index;
        Ok(())
    }

    /// The states from `id` back to its start. It ends even if the parents form a cycle.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &S::State> {
        let ids = std::iter::successors(Some(id), |&child| self.parent(child));
        ids.take(self.len()).map(|id| self.state(id))
    }

    /// The states from the start of `id` to it.
    pub fn states_to(&self, id: NodeId) -> Vec<S::State> {
        let mut states = Vec::with_capacity(self.ancestry(id).count());
        states.extend(self.ancestry(id).cloned());
        states.reverse();
        states
    }

    /// The path from the start of `id` to it, by [`Space::move_between`].
    ///
    /// # Errors
    /// If it is far too long for the memory that is left, a parent has no move to its child, or
    /// the costs do not add.
    pub fn path_to(&self, id: NodeId, meter: &Meter) -> Result<PathOf<S>, Halt> {
        if !self.path_fits(id, || meter.bytes_left().saturating_add(meter.bytes_to_spare())) {
            return Err(Reason::MaxMemory.into());
        }
        Ok(Path::retrace(self.space, self.states_to(id))?)
    }

    /// The path to a node for [`GaveUp::most_promising`](crate::GaveUp::most_promising), unless it
    /// is so long that making it would pass the limits.
    pub fn promising_path_to(&self, id: NodeId, meter: &Meter) -> Option<PathOf<S>> {
        self.path_fits(id, || meter.bytes_to_spare()).then(|| self.path_to(id, meter).ok())?
    }

    fn path_fits(&self, id: NodeId, room: impl FnOnce() -> u64) -> bool {
        let step = size_of::<S::State>() + size_of::<S::Move>();
        let (room, mut bytes) = (room(), 0);
        self.ancestry(id).all(|state| {
            bytes += (step + self.space.heap_bytes(state)) as u64;
            bytes <= room
        })
    }
}

impl<S: Space, T> fmt::Debug for Store<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("len", &self.len()).finish_non_exhaustive()
    }
}
