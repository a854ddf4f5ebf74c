//! What a space keeps for its searches' stores.

use std::fmt;
use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Reason;
use crate::parts::{Index, filled};

/// The memory that one search of a space leaves for the next. A [`Reusable`](crate::Reusable) has
/// one; a space of your own can hold one, and give it in
/// [`Space::kept_memory`](crate::Space::kept_memory).
///
/// Searches that run at the same time each take arrays of their own from it.
#[derive(Default)]
pub struct KeptMemory {
    pub(crate) slots: usize,
    idle: Arc<Mutex<Idle>>,
}

#[derive(Default)]
struct Idle {
    slots: Vec<Slots>,
    indices: Vec<Index>,
}

fn lock(idle: &Mutex<Idle>) -> MutexGuard<'_, Idle> {
    idle.lock().unwrap_or_else(PoisonError::into_inner)
}

impl KeptMemory {
    /// For a space whose states each have a [`Space::slot`](crate::Space::slot) below `count`.
    pub fn with_slots(count: usize) -> Self {
        Self { slots: count, idle: Arc::default() }
    }

    pub(crate) fn lend_slots(&self, arrays: &mut Arrays) -> Result<(), Reason> {
        let kept = lock(&self.idle).slots.pop();
        let fresh =
            || filled(self.slots as u64, || 0).map(|stamps| Slots { stamps, first: 1, next: 1 });
        arrays.slots = kept.map_or_else(fresh, Ok)?;
        arrays.home = Some(Arc::clone(&self.idle));
        Ok(())
    }

    /// Only the part of an index that is in use is claimed, so that no limit depends on earlier
    /// searches. One of more than `spare_bytes` is therefore freed.
    pub(crate) fn lend_index(&self, arrays: &mut Arrays, spare_bytes: u64) {
        let kept = lock(&self.idle).indices.pop();
        arrays.index =
            kept.filter(|kept| kept.held_bytes() as u64 <= spare_bytes).unwrap_or_default();
        arrays.home = Some(Arc::clone(&self.idle));
    }
}

/// A clone has the same slots, and no memory yet.
impl Clone for KeptMemory {
    fn clone(&self) -> Self {
        Self::with_slots(self.slots)
    }
}

impl fmt::Debug for KeptMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeptMemory").field("slots", &self.slots).finish_non_exhaustive()
    }
}

/// The parts of a store whose types do not depend on the strategy.
#[derive(Default)]
pub(crate) struct Arrays {
    /// Empty unless it is in use.
    pub(crate) slots: Slots,
    pub(crate) index: Index,
    /// Shared and not borrowed, so that a store's borrow of its space ends at its last use.
    home: Option<Arc<Mutex<Idle>>>,
}

impl Drop for Arrays {
    fn drop(&mut self) {
        let Some(home) = &self.home else { return };
        if self.slots.stamps.is_empty() {
            self.index.clear();
            lock(home).indices.push(take(&mut self.index));
        } else {
            self.slots.forget();
            lock(home).slots.push(take(&mut self.slots));
        }
    }
}

/// The node of each slot. Stamps go on rising from one search to the next, so none is ever cleared
/// until they would overflow.
#[derive(Default)]
pub(crate) struct Slots {
    pub(crate) stamps: Vec<u32>,
    /// The stamp of this search's first node. Zero is of no search.
    first: u32,
    next: u32,
}

impl Slots {
    /// The number of the node that a stamp stands for. That of an earlier search wraps round, to past
    /// any node, so one bounds check tells both.
    #[inline(always)]
    pub(crate) fn number(&self, stamp: u32) -> usize {
        stamp.wrapping_sub(self.first) as usize
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: usize, number: usize) {
        self.next = self.first + number as u32 + 1;
        self.stamps[slot] = self.next - 1;
    }

    /// Ends a search. The next may fill every slot.
    fn forget(&mut self) {
        self.first = self.next;
        if self.first.checked_add(self.stamps.len() as u32).is_none() {
            self.stamps.fill(0);
            (self.first, self.next) = (1, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_start_again_before_they_overflow() {
        let mut slots = Slots { stamps: vec![0; 3], first: u32::MAX - 10, next: 0 };
        for _ in 0..9 {
            for slot in 0..3 {
                assert!(slots.number(slots.stamps[slot]) >= 3);
                slots.set(slot, slot);
                assert_eq!(slots.number(slots.stamps[slot]), slot);
            }
            slots.forget();
        }
        assert!(slots.first < 100);
    }
}
