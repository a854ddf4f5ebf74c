use puzzle_graph::{Census, Limits, Ranked, Search};

use super::space::{
    Arrangements, Labels, Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace, lehmer,
};
use crate::{Board, Error, Position, Puzzle};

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
        let is_simple = self.blank_count() == 1 && self.has_distinct_tokens();
        let banded = (is_simple && cells <= lehmer::MAX_LEN).then(|| self.banded()).transpose()?;
        let dense = banded
            .as_ref()
            .and_then(|puzzle| Some((Arrangements::new(puzzle.board())?, puzzle.goal())));
        let limit = limits.memory_limit();
        let census = match dense {
            Some((space, goal)) if space.count() / 4 < bytes => {
                Search::new(&space, Labels::new(goal).pack(goal))
                    .limits(limits.clone())
                    .dense_census()
            }
            _ if bytes > limit.into() => {
                Err(puzzle_graph::Error::TooLarge { states, bytes, limit })
            }
            _ => hashed(self, limits),
        };
        Ok(census?)
    }

    /// The same puzzle with its cells numbered from one end, so that a move passes few tokens.
    fn banded(&self) -> Result<Self, Error> {
        let board = self.board();
        let from_first = board.distances_from(board.cells().take(1));
        let from_end = board.distances_from(board.cells().max_by_key(|&cell| from_first[cell]));
        let mut cells: Vec<_> = board.cells().collect();
        cells.sort_by_key(|&cell| from_end[cell]);
        let number = |cell| cells.iter().take_while(|&&other| other != cell).count();
        let board =
            Board::from_edges(cells.len(), board.edges().map(|(a, b)| (number(a), number(b))))?;
        Self::new(
            board,
            Position::new(
                cells.iter().map(|&cell| self.goal().tokens()[cell]).collect::<Vec<_>>(),
            )?,
        )
    }
}

fn hashed_census<P: Packed>(
    puzzle: &Puzzle,
    limits: &Limits,
) -> Result<Census, puzzle_graph::Error> {
    let space = PackedSpace::<P>::fitting(puzzle.clone().into());
    Search::new(&space, space.goal()).limits(limits.clone()).census()
}
