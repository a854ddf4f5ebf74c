//! Two bits for each rank, shared between threads.
//!
//! A word has one block: a plane of bits for the even layer, and one for the odd. A rank is unseen
//! while it is in neither plane, waits while it is in one, and is done once it is in both.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::parts::filled;
use crate::{Block, Reason};

/// The value is where the layer's plane begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Even = 0,
    Odd = 32,
}

impl Layer {
    #[inline]
    pub(super) fn other(self) -> Self {
        if self == Self::Even { Self::Odd } else { Self::Even }
    }

    #[inline]
    fn plane(self, word: u64) -> u32 {
        (word >> self as u32) as u32
    }

    #[inline]
    fn bits(self, members: u32) -> u64 {
        u64::from(members) << self as u32
    }
}

#[inline]
fn unseen(word: u64) -> u32 {
    !(Layer::Even.plane(word) | Layer::Odd.plane(word))
}

pub(super) struct Marks {
    words: Vec<AtomicU64>,
    /// Whether other threads may be writing. If not, a plain store is much cheaper than a swap.
    pub(super) shared: bool,
}

/// Each change gives the part of the block that it applied to.
impl Marks {
    pub(super) fn new(count: u64) -> Result<Self, Reason> {
        Ok(Self { words: filled(count.div_ceil(Block::LEN), AtomicU64::default)?, shared: false })
    }

    pub(super) fn block_count(&self) -> usize {
        self.words.len()
    }

    /// Puts the unseen ranks into `layer`.
    #[inline]
    pub(super) fn discover(&self, block: Block, layer: Layer) -> Block {
        self.update(block, unseen, |word, members| word | layer.bits(members))
    }

    /// [`Marks::discover`] without a branch or an answer, for one thread alone.
    #[inline]
    pub(super) fn discover_blindly(&self, block: Block, layer: Layer) {
        let word = &self.words[block.index as usize];
        let old = word.load(Relaxed);
        word.store(old | layer.bits(block.members & unseen(old)), Relaxed);
    }

    /// As [`Marks::discover`], but draws ranks from the other layer too: a free move beats a unit
    /// one.
    #[inline]
    pub(super) fn promote(&self, block: Block, layer: Layer) -> Block {
        let moved = |word: u64, members| word & !layer.other().bits(members) | layer.bits(members);
        self.update(block, |word| !layer.plane(word), moved)
    }

    /// Marks done the ranks that wait in `layer`.
    #[inline]
    pub(super) fn take(&self, block: Block, layer: Layer) -> Block {
        let waiting = |word| layer.plane(word) & !layer.other().plane(word);
        self.update(block, waiting, |word, members| word | layer.other().bits(members))
    }

    #[inline]
    fn update(
        &self,
        block: Block,
        eligible: impl Fn(u64) -> u32,
        change: impl Fn(u64, u32) -> u64,
    ) -> Block {
        let word = &self.words[block.index as usize];
        let mut old = word.load(Relaxed);
        loop {
            let members = block.members & eligible(old);
            if members != 0 && !self.shared {
                word.store(change(old, members), Relaxed);
            } else if members != 0
                && let Err(now) = word.compare_exchange(old, change(old, members), Relaxed, Relaxed)
            {
                old = now;
                continue;
            }
            return Block { members, ..block };
        }
    }
}
