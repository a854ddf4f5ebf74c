//! Searches in the multi-tile metric, on a rectangle with one blank.
//!
//! They go from both ends on small boards and where tokens repeat. Otherwise IDA\* runs with the
//! *walking distance*: the fewest vertical pushes that get every tile into its row, and the same for
//! columns.

mod estimate;
mod ranked;
mod space;

use puzzle_graph::{Limits, Report, Search, Strategy};

pub(crate) use self::estimate::WalkingDistance;
pub(crate) use self::ranked::RankedPushes;
pub(crate) use self::space::PushSpace;
use crate::solve::space::{Labels, Packed, Packed16, PackedHeap};
use crate::{Error, Move, Position, Puzzle};

/// Up to so many cells, searches from both ends always meet within a few million positions.
const BIDIRECTIONAL_CELLS: usize = 12;

/// The strategy that suits a puzzle.
pub(crate) fn natural_strategy(puzzle: &Puzzle) -> Strategy {
    // Where tokens repeat, IDA* would meet each position by many ways.
    if puzzle.board().cell_count() <= BIDIRECTIONAL_CELLS || !puzzle.has_distinct_tokens() {
        Strategy::Bidirectional
    } else {
        Strategy::Ida
    }
}

/// The type of [`search`].
pub(crate) type PushSearch = fn(
    &Puzzle,
    &Position,
    Strategy,
    &WalkingDistance,
    &Limits,
) -> Result<Report<(), Vec<Move>, u32>, Error>;

/// Searches from a solvable start on a board that can be packed. Each move of the report is the
/// single moves of one push.
#[inline] // See `Solver::push_search`.
pub(crate) fn search(
    puzzle: &Puzzle,
    start: &Position,
    strategy: Strategy,
    estimate: &WalkingDistance,
    limits: &Limits,
) -> Result<Report<(), Vec<Move>, u32>, Error> {
    fn packed<P: Packed>(
        puzzle: &Puzzle,
        start: &Position,
        strategy: Strategy,
        estimate: &WalkingDistance,
        limits: &Limits,
    ) -> Result<Report<(), Vec<Move>, u32>, Error> {
        let (space, labels) = (PushSpace::<P>::new(puzzle)?, Labels::new(puzzle.goal()));
        let search = Search::new(&space, labels.pack(start)).limits(limits.clone());
        let report = search.run_to(strategy, &labels.pack(puzzle.goal()), estimate)?;
        Ok(report.map(drop, |push| push.slides().map(Move::from).collect()))
    }
    let is_small = puzzle.board().cell_count() <= Packed16::CELLS;
    let search = if is_small { packed::<Packed16> } else { packed::<PackedHeap> };
    search(puzzle, start, strategy, estimate, limits)
}
