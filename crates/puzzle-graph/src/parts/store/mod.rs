//! The states that a search has seen, each with the way back to its start.

mod paths;
mod relax;

use std::fmt;
use std::hash::Hash;
use std::mem::{needs_drop, take};
use std::num::NonZeroU32;

use ahash::RandomState;

use super::{Halt, Index};
use crate::reuse::Arrays;
use crate::{Cost, Error, Meter, Reason, Space};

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

/// A state with its slot or else its hash, which is then computed only once.
pub(crate) struct Coded<State> {
    pub(crate) state: State,
    code: Code,
}

impl<State> Coded<State> {
    #[inline(always)]
    pub(crate) fn in_slot(state: State, slot: usize) -> Self {
        Self { state, code: Code::Slot(slot) }
    }

    #[inline(always)]
    fn slot(&self) -> Option<usize> {
        if let Code::Slot(slot) = self.code { Some(slot) } else { None }
    }
}

#[derive(Clone, Copy)]
enum Code {
    Slot(usize),
    Hash(u64),
}

impl Code {
    #[inline(always)]
    fn of<S: Space>(space: &S, state: &S::State) -> Self {
        space.slot(state).map_or_else(|| Self::Hash(hash_of(state)), Self::Slot)
    }

    /// Slots are hashed if their array does not fit.
    #[inline(always)]
    fn hash(self) -> u64 {
        match self {
            Self::Slot(slot) => hash_of(&slot),
            Self::Hash(hash) => hash,
        }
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
///
/// It finds states by their hashes, or in an array if the space [has slots](Space::slot).
pub struct Store<'a, S: Space, T> {
    pub(crate) space: &'a S,
    nodes: Vec<Node<S::State, T>>,
    /// Each node's hash, kept only for states on the heap, which are slow to hash again.
    hashes: Vec<u64>,
    /// The cost of the move into each node, kept only for [`Space::MOVE_TO`]. The greatest cost
    /// stands for one that is not known.
    prices: Vec<S::Cost>,
    arrays: Arrays,
}

impl<'a, S: Space, T> Store<'a, S, T> {
    const KEEPS_HASHES: bool = needs_drop::<S::State>();
    const KEEPS_PRICES: bool = S::MOVE_TO.is_some();

    /// An empty store, which allocates nothing.
    pub fn new(space: &'a S) -> Self {
        Self {
            space,
            nodes: Vec::new(),
            hashes: Vec::new(),
            prices: Vec::new(),
            arrays: Arrays::default(),
        }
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
        if Self::KEEPS_PRICES {
            self.prices[id.index()] = S::Cost::MAX;
        }
    }

    /// Records the cost of the move from a node's parent, so that a closure need not be asked for it
    /// again. It does nothing unless the space has [`Space::MOVE_TO`].
    #[inline]
    pub fn set_price(&mut self, id: NodeId, price: S::Cost) {
        if Self::KEEPS_PRICES {
            self.prices[id.index()] = price;
        }
    }

    /// What [`Store::set_price`] has recorded.
    #[inline]
    pub fn price(&self, id: NodeId) -> Option<S::Cost> {
        self.prices.get(id.index()).copied().filter(|&price| price < S::Cost::MAX)
    }

    /// The state that `id` was reached from, to which no search need return.
    #[inline]
    pub fn parent_state(&self, id: NodeId) -> Option<&S::State> {
        self.parent(id).map(|parent| self.state(parent))
    }

    /// The node of `state`, if it has one.
    #[inline]
    pub fn find(&self, state: &S::State) -> Option<NodeId> {
        match Code::of(self.space, state) {
            Code::Slot(slot) if !self.arrays.slots.stamps.is_empty() => {
                let number = self.arrays.slots.number(*self.arrays.slots.stamps.get(slot)?);
                (self.nodes.get(number)?.state == *state).then(|| NodeId::at(number))
            }
            code => self.arrays.index.find(code.hash(), |id| self.state(id) == state),
        }
    }

    /// Adds `state`, unless it is here already. The meter counts it as stored, and its bytes.
    ///
    /// # Errors
    /// If the state's slot is out of range or another's; or at a limit. The store then keeps its
    /// nodes and their paths, but may no longer find them.
    #[inline(always)]
    pub fn insert(
        &mut self,
        state: S::State,
        parent: Option<NodeId>,
        data: T,
        meter: &mut Meter,
    ) -> Result<Seen, Halt> {
        self.insert_coded(self.coded(state), parent, data, meter)
    }

    /// Hints that `state` will soon be sought or inserted. In a store larger than the processor's
    /// caches, a hint for each sibling lets their waits on memory overlap.
    #[inline]
    pub fn prefetch(&self, state: &S::State) {
        self.prefetch_code(Code::of(self.space, state));
    }

    /// Whether the store hashes, and is past the processor's nearer caches. Before that, a
    /// [prefetch](Store::prefetch) only costs time.
    #[inline]
    pub fn waits_on_memory(&self) -> bool {
        const CACHED_NODES: usize = 1 << 14;
        self.len() >= CACHED_NODES && self.arrays.slots.stamps.is_empty()
    }

    #[inline(always)]
    pub(crate) fn coded(&self, state: S::State) -> Coded<S::State> {
        Coded { code: Code::of(self.space, &state), state }
    }

    #[inline(always)]
    pub(crate) fn prefetch_coded(&self, state: &Coded<S::State>) {
        self.prefetch_code(state.code);
    }

    #[inline(always)]
    fn prefetch_code(&self, code: Code) {
        if let Code::Hash(hash) = code {
            self.arrays.index.prefetch(hash);
        }
    }

    #[inline(always)]
    pub(crate) fn insert_coded(
        &mut self,
        Coded { state, code }: Coded<S::State>,
        parent: Option<NodeId>,
        data: T,
        meter: &mut Meter,
    ) -> Result<Seen, Halt> {
        let node = Node { state, parent, data };
        match code {
            Code::Hash(hash) => self.insert_by_hash(hash, node, meter),
            Code::Slot(slot) if slot < self.arrays.slots.stamps.len() => {
                self.insert_at(slot, node, meter)
            }
            Code::Slot(slot) => self.insert_without_array(slot, node, meter),
        }
    }

    #[inline(always)]
    fn insert_by_hash(
        &mut self,
        hash: u64,
        node: Node<S::State, T>,
        meter: &mut Meter,
    ) -> Result<Seen, Halt> {
        if let Some(old) = self.arrays.index.find(hash, |old| *self.state(old) == node.state) {
            return Ok(Seen::Before(old));
        }
        if self.nodes.len() >= self.arrays.index.capacity() {
            self.grow_index(meter)?;
        }
        if Self::KEEPS_HASHES {
            self.hashes.truncate(self.nodes.len());
            meter.push(&mut self.hashes, hash)?;
        }
        let id = self.push(node, None, meter)?;
        self.arrays.index.insert(hash, id);
        Ok(Seen::New(id))
    }

    #[inline]
    fn insert_at(
        &mut self,
        slot: usize,
        node: Node<S::State, T>,
        meter: &mut Meter,
    ) -> Result<Seen, Halt> {
        let number = self.arrays.slots.number(self.arrays.slots.stamps[slot]);
        match self.nodes.get(number) {
            Some(old) if old.state == node.state => Ok(Seen::Before(NodeId::at(number))),
            Some(_) => Err(Error::SharedSlot(slot).into()),
            None => {
                let id = self.push(node, None, meter)?;
                self.arrays.slots.set(slot, id.index());
                Ok(Seen::New(id))
            }
        }
    }

    /// The first node takes the array of slots, if that leaves half of the memory.
    #[inline(never)]
    fn insert_without_array(
        &mut self,
        slot: usize,
        node: Node<S::State, T>,
        meter: &mut Meter,
    ) -> Result<Seen, Halt> {
        let (memory, count) = self.space.kept_memory().map_or((None, 0), |m| (Some(m), m.slots));
        if slot >= count {
            return Err(Error::SlotOutOfRange { slot, count }.into());
        }
        let bytes = count.saturating_mul(size_of::<u32>());
        let fits = || count < u32::MAX as usize && bytes as u64 <= meter.bytes_left() / 2;
        let Some(memory) = memory.filter(|_| self.nodes.is_empty() && fits()) else {
            return self.insert_by_hash(Code::Slot(slot).hash(), node, meter);
        };
        meter.claim(bytes)?;
        memory.lend_slots(&mut self.arrays)?;
        self.insert_at(slot, node, meter)
    }

    #[inline(always)]
    fn push(
        &mut self,
        node: Node<S::State, T>,
        price: Option<S::Cost>,
        meter: &mut Meter,
    ) -> Result<NodeId, Reason> {
        let id = NodeId::at(self.nodes.len());
        meter.claim(self.space.heap_bytes(&node.state))?;
        if Self::KEEPS_PRICES {
            meter.push(&mut self.prices, price.unwrap_or(S::Cost::MAX))?;
        }
        meter.push(&mut self.nodes, node)?;
        meter.stored += 1;
        Ok(id)
    }

    /// Builds a larger index from the nodes. Unlike a rehash, this reads them in order.
    #[cold]
    fn grow_index(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let factor = if self.nodes.len() < 1 << 19 { 4 } else { 2 };
        let capacity = (self.nodes.len() * factor).max(112);
        if capacity >= u32::MAX as usize {
            return Err(Reason::MaxMemory);
        }
        meter.claim(Index::bytes_for(capacity) - Index::bytes_for(self.arrays.index.capacity()))?;
        if let Some(memory) = self.space.kept_memory().filter(|_| self.nodes.is_empty()) {
            memory.lend_index(&mut self.arrays, meter.bytes_to_spare());
        }
        let mut index = take(&mut self.arrays.index);
        index.reset(capacity)?;
        let mut hashes = [0; 32];
        for first in (0..self.len()).step_by(hashes.len()) {
            for (hash, at) in hashes.iter_mut().zip(first..self.len()) {
                meter.tick()?;
                *hash = if Self::KEEPS_HASHES {
                    self.hashes[at]
                } else {
                    Code::of(self.space, &self.nodes[at].state).hash()
                };
                index.prefetch(*hash);
            }
            for (&hash, at) in hashes.iter().zip(first..self.len()) {
                index.insert(hash, NodeId::at(at));
            }
        }
        self.arrays.index = index;
        Ok(())
    }
}

impl<S: Space, T> fmt::Debug for Store<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("len", &self.len()).finish_non_exhaustive()
    }
}
