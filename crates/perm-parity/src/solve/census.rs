use puzzle_graph::{Census, Limits, Ranked, Search};

use super::space::{Arrangements, Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace};
use crate::{Error, Puzzle};

/// What a hashed state costs beside itself: its parent, its slot, and their spare capacity.
const HASHING_BYTES: u128 = 12;

impl Puzzle {
    /// Counts the positions at each distance from the goal, in time linear in their number.
    ///
    /// It takes two bits for every arrangement, or on a bipartite board for the solvable half, and
    /// all threads. Where that is smaller, or tokens or blanks repeat, it hashes the positions.
    ///
    /// # Errors
    /// [`puzzle_graph::Error::TooLarge`] at once, inside [`Error::Search`], if the positions cannot
    /// fit the memory limit; [`Error::GaveUp`] at another limit; [`Error::TooLargeToSearch`].
    #[inline] // So that its five searches are compiled only for programs that call it.
    pub fn census(&self, limits: &Limits) -> Result<Census, Error> {
        let cells = self.board().cell_count();
        let (state_bytes, hashed): (_, fn(&Self, &Limits) -> _) = match cells {
            _ if cells <= Packed16::CELLS => (size_of::<Packed16>(), hashed_census::<Packed16>),
            _ if cells <= Packed25::CELLS => (size_of::<Packed25>(), hashed_census::<Packed25>),
            _ if cells <= Packed64::CELLS => (size_of::<Packed64>(), hashed_census::<Packed64>),
            _ if cells <= PackedHeap::CELLS => {
                (size_of::<PackedHeap>() + 2 * cells, hashed_census::<PackedHeap>)
            }
            _ => return Err(Error::TooLargeToSearch(cells)),
        };
        let states = self.reachable_count().to_u128().unwrap_or(u128::MAX);
        let bytes = states.saturating_mul(state_bytes as u128 + HASHING_BYTES);
        let limit = limits.memory_limit();
        let census = match Arrangements::new(self) {
            Some(space) if space.count() / 4 < bytes => {
                Search::new(&space, space.goal()).limits(limits.clone()).dense_census()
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
    let space = PackedSpace::<P>::fitting(puzzle.clone().into());
    Search::new(&space, space.goal()).limits(limits.clone()).census()
}
