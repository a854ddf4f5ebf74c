use puzzle_graph::{Census, Limits, Ranked, Search};

use super::space::{Arrangements, Bytes, Heap, Labels, Nibbles, Packed, Quintets, Sliding};
use crate::{Error, Puzzle};

/// What a hashed state costs beside itself: its parent, its slot, and their spare capacity.
const HASHING_BYTES: u128 = 12;

impl Puzzle {
    /// Counts the positions at each distance from the goal, in time linear in their number.
    ///
    /// It takes two bits for every arrangement, on all threads, or hashes the reachable positions
    /// where that is smaller or tokens or blanks repeat.
    ///
    /// # Errors
    /// [`puzzle_graph::Error::TooLarge`] at once, inside [`Error::Search`], if the positions cannot
    /// fit the memory limit; [`Error::GaveUp`] at another limit; [`Error::TooLargeToSearch`].
    pub fn census(&self, limits: &Limits) -> Result<Census, Error> {
        let cells = self.board().cell_count();
        let (state_bytes, hashed): (_, fn(&Self, &Limits) -> _) = match cells {
            _ if cells <= Nibbles::CELLS => (size_of::<Nibbles>(), hashed_census::<Nibbles>),
            _ if cells <= Quintets::CELLS => (size_of::<Quintets>(), hashed_census::<Quintets>),
            _ if cells <= Bytes::CELLS => (size_of::<Bytes>(), hashed_census::<Bytes>),
            _ if cells <= Heap::CELLS => (size_of::<Heap>() + 2 * cells, hashed_census::<Heap>),
            _ => return Err(Error::TooLargeToSearch(cells)),
        };
        let states = self.reachable_count().to_u128().unwrap_or(u128::MAX);
        let bytes = states.saturating_mul(state_bytes as u128 + HASHING_BYTES);
        let dense = Arrangements::new(self.board())
            .filter(|_| self.blank_count() == 1 && self.has_distinct_tokens());
        let limit = limits.memory_limit();
        let census = match dense {
            Some(space) if space.count() / 4 < bytes => {
                let goal = Labels::new(self.goal()).pack(self.goal());
                Search::new(&space, goal).limits(limits.clone()).dense_census()
            }
            _ if bytes > limit.into() => {
                Err(puzzle_graph::Error::TooLarge { states, bytes, limit })
            }
            _ => hashed(self, limits),
        };
        Ok(census?)
    }
}

fn hashed_census<P: Packed>(
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<Census, puzzle_graph::Error> {
    let goal: P = Labels::new(puzzle.goal()).pack(puzzle.goal());
    Search::new(&Sliding::new(puzzle.board()), goal).limits(limits.clone()).census()
}
