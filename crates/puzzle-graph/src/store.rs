//! The states that a search has seen, each with the way back to its start.

use std::hash::Hash;
use std::mem::needs_drop;

use ahash::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::meter::Meter;
use crate::{Error, Path, PathOf, Reason, Space};

/// A node's place in its store. Nodes are numbered in the order of their discovery.
pub(crate) type NodeId = u32;

/// The parent of a start.
pub(crate) const NO_PARENT: NodeId = NodeId::MAX;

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

#[derive(Debug)]
pub(crate) struct Node<State, G> {
    pub(crate) state: State,
    pub(crate) parent: NodeId,
    pub(crate) cost: G,
}

pub(crate) enum Seen {
    New(NodeId),
    Before(NodeId),
}

/// `G` is the cost kept with each node, or `()`.
pub(crate) struct Store<'a, S: Space, G> {
    pub(crate) space: &'a S,
    pub(crate) nodes: Vec<Node<S::State, G>>,
    /// Each node's hash, kept only for states on the heap, which are slow to hash again.
    hashes: Vec<u64>,
    index: HashTable<NodeId>,
}

impl<'a, S: Space, G> Store<'a, S, G> {
    const KEEPS_HASHES: bool = needs_drop::<S::State>();

    pub(crate) fn new(space: &'a S) -> Self {
        Self { space, nodes: Vec::new(), hashes: Vec::new(), index: HashTable::new() }
    }

    pub(crate) fn len(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline]
    pub(crate) fn state(&self, id: NodeId) -> &S::State {
        &self.nodes[id as usize].state
    }

    /// The state that `id` was reached from, to which no search need return.
    #[inline]
    pub(crate) fn parent_state(&self, id: NodeId) -> Option<&S::State> {
        self.nodes.get(self.nodes[id as usize].parent as usize).map(|node| &node.state)
    }

    #[inline]
    pub(crate) fn find(&self, state: &S::State) -> Option<NodeId> {
        self.index.find(hash_of(state), |&id| self.state(id) == state).copied()
    }

    /// Adds `state`, unless it is here already.
    #[inline(always)]
    pub(crate) fn intern(
        &mut self,
        node: Node<S::State, G>,
        meter: &mut Meter,
    ) -> Result<Seen, Reason> {
        if self.index.len() == self.index.capacity() {
            self.grow_index(meter)?;
        }
        let (hash, id) = (hash_of(&node.state), self.len());
        let is_same = |&old: &NodeId| self.nodes[old as usize].state == node.state;
        match self.index.entry(hash, is_same, |_| unreachable!("the index has room")) {
            Entry::Occupied(entry) => Ok(Seen::Before(*entry.get())),
            Entry::Vacant(entry) => {
                meter.claim(self.space.heap_bytes(&node.state))?;
                if Self::KEEPS_HASHES {
                    meter.push(&mut self.hashes, hash)?;
                }
                meter.push(&mut self.nodes, node)?;
                meter.stored += 1;
                entry.insert(id);
                Ok(Seen::New(id))
            }
        }
    }

    /// Builds a larger index from the nodes. Unlike a rehash, this reads them in order, and never
    /// holds the old table beside the new one.
    #[cold]
    fn grow_index(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let factor = if self.nodes.len() < 1 << 19 { 4 } else { 2 };
        let capacity = (self.nodes.len() * factor).max(112);
        if capacity >= NO_PARENT as usize {
            return Err(Reason::MaxMemory);
        }
        meter.claim(self.index.allocation_size() * (factor - 1))?;
        self.index = HashTable::new();
        self.index.try_reserve(capacity, |_| 0).map_err(|_| Reason::MaxMemory)?;
        for (id, node) in self.nodes.iter().enumerate() {
            meter.tick()?;
            let hash = if Self::KEEPS_HASHES { self.hashes[id] } else { hash_of(&node.state) };
            self.index.insert_unique(hash, id as NodeId, |_| unreachable!("the index has room"));
        }
        Ok(())
    }

    /// The states from `id` back to its start.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &S::State> {
        let node = |id: NodeId| self.nodes.get(id as usize);
        std::iter::successors(node(id), move |child| node(child.parent)).map(|node| &node.state)
    }

    /// The states from the start of `id` to it.
    pub(crate) fn states_to(&self, id: NodeId) -> Vec<S::State> {
        let mut states: Vec<_> = self.ancestry(id).cloned().collect();
        states.reverse();
        states
    }

    pub(crate) fn path_to(&self, id: NodeId) -> Result<PathOf<S>, Error> {
        Path::through(self.space, self.states_to(id))
    }
}
