use std::cell::Cell;
use std::time::Instant;

use puzzle_graph::{Limits, Reason, Stats};

use crate::Error;

/// The most that one move of the answer occupies while it is built, joined and shortened.
const BYTES_PER_MOVE: u64 = 24;

/// The limits of one call, and what its stages have spent of them.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    began: Instant,
    searched: Cell<Stats>,
    kept_moves: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, began: Instant::now(), searched: Cell::default(), kept_moves: Cell::new(0) }
    }

    /// Fails if the work must stop, or if `pending` moves would not fit beside those kept.
    pub(crate) fn check(&self, pending: u64) -> Result<(), Error> {
        let verdict = if self.bytes_with(pending) > self.limits.memory_limit() {
            Err(Reason::MaxMemory)
        } else {
            self.limits.check(self.began.elapsed())
        };
        verdict.map_err(|reason| self.give_up(reason))
    }

    pub(crate) fn give_up(&self, reason: Reason) -> Error {
        Error::GaveUp { reason, stats: self.stats() }
    }

    /// Counts moves that stay in memory to the end.
    pub(crate) fn keep(&self, moves: usize) {
        self.kept_moves.set(self.kept_moves.get() + moves as u64);
    }

    /// Counts a finished search.
    pub(crate) fn spend(&self, stats: Stats) {
        let mut total = self.searched.get();
        total += stats;
        self.searched.set(total);
    }

    /// What is left for one more search.
    pub(crate) fn remaining(&self) -> Limits {
        let memory = self.limits.memory_limit().saturating_sub(self.bytes_with(0));
        self.limits.after(&self.stats()).max_memory(memory)
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = self.searched.get();
        stats.elapsed = self.began.elapsed();
        stats
    }

    fn bytes_with(&self, pending: u64) -> u64 {
        (self.kept_moves.get() + pending).saturating_mul(BYTES_PER_MOVE)
    }
}
