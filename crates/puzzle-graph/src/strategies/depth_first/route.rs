//! The path that a depth-first search is on.

use std::mem::needs_drop;

use hashbrown::HashTable;

use crate::Meter;
use crate::parts::hash_of;
use crate::{Reason, Space};

/// A stack of states. If it is `indexed`, it refuses a state that it holds, in constant time.
pub(crate) struct Route<'a, S: Space> {
    space: &'a S,
    pub(crate) states: Vec<S::State>,
    hashes: Vec<u64>,
    index: HashTable<usize>,
}

impl<'a, S: Space> Route<'a, S> {
    /// An entry of the index, with the slack of a table that has just doubled.
    const INDEX_BYTES: usize = 24;

    pub(crate) fn new(space: &'a S) -> Self {
        Self { space, states: Vec::new(), hashes: Vec::new(), index: HashTable::new() }
    }

    /// Pushes `state`, whose heap bytes are claimed already, and tells whether it was taken.
    #[inline]
    pub(crate) fn push(
        &mut self,
        state: S::State,
        indexed: bool,
        meter: &mut Meter,
    ) -> Result<bool, Reason> {
        if indexed {
            let hash = hash_of(&state);
            if self.index.find(hash, |&at| self.states[at] == state).is_some() {
                meter.release(self.space.heap_bytes(&state));
                return Ok(false);
            }
            meter.claim(Self::INDEX_BYTES)?;
            meter.push(&mut self.hashes, hash)?;
            self.index.insert_unique(hash, self.states.len(), |&at| self.hashes[at]);
        }
        meter.push(&mut self.states, state)?;
        Ok(true)
    }

    #[inline]
    pub(crate) fn truncate(&mut self, len: usize, indexed: bool, meter: &mut Meter) {
        while indexed && self.hashes.len() > len {
            let at = self.hashes.len() - 1;
            if let Ok(entry) = self.index.find_entry(self.hashes[at], |&other| other == at) {
                entry.remove();
            }
            self.hashes.pop();
            meter.release(Self::INDEX_BYTES);
        }
        meter.release(heap_bytes(self.space, self.states.get(len..).unwrap_or_default()));
        self.states.truncate(len);
    }
}

#[inline]
pub(crate) fn heap_bytes<S: Space>(space: &S, states: &[S::State]) -> usize {
    if needs_drop::<S::State>() {
        states.iter().map(|state| space.heap_bytes(state)).sum()
    } else {
        0
    }
}
