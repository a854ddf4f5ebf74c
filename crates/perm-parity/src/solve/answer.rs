use std::time::Duration;

use puzzle_graph::{Reason, Stats};

use crate::{Move, Verdict};

/// What a [`Solver`](crate::Solver) found for one position.
///
/// The verdict is always exact. A search that stops at a limit still answers, with its lower bound
/// and the best solution known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) verdict: Verdict,
    pub(super) moves: Option<Vec<Move>>,
    pub(super) lower_bound: u64,
    pub(super) gave_up: Option<Reason>,
    pub(super) stats: Stats,
    pub(super) table_time: Duration,
}

impl Answer {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            moves: None,
            lower_bound: 0,
            gave_up: None,
            stats: Stats::default(),
            table_time: Duration::ZERO,
        }
    }

    /// Whether the position is solvable, and why.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The best solution found. There is none if the position is unsolvable, or a limit came first.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// The solution, by value.
    pub fn into_moves(self) -> Option<Vec<Move>> {
        self.moves
    }

    /// Whether there is a solution, and it is proven that none is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.len() as u64 <= self.lower_bound)
    }

    /// No solution has fewer moves than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The limit that stopped the method before it had what it was asked for.
    pub fn gave_up(&self) -> Option<Reason> {
        self.gave_up
    }

    /// What the searches spent, apart from making tables.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// How long this position waited while tables were built or loaded.
    pub fn table_time(&self) -> Duration {
        self.table_time
    }

    /// All that counts against the limits.
    pub(super) fn spent(&self) -> Stats {
        let mut spent = self.stats;
        spent.elapsed += self.table_time;
        spent
    }
}
