//! Searches in the multi-tile metric, on a rectangle with one blank.

mod estimate;
mod ranked;
mod space;

use puzzle_graph::{Census, Limits, Ranked, Report, Search, Strategy};

pub(super) use self::estimate::WalkingDistance;
use self::ranked::RankedPushes;
use self::space::PushSpace;
use super::space::{Labels, Packed, Packed16, PackedHeap};
use crate::{Error, Metric, Move, Position, Puzzle};

/// Up to so many cells, searches from both ends always meet within a few million positions.
const BIDIRECTIONAL_CELLS: usize = 12;

/// The strategy that suits a puzzle.
pub(super) fn natural_strategy(puzzle: &Puzzle) -> Strategy {
    // Where tokens repeat, IDA* would meet each position by many ways.
    if puzzle.board().cell_count() <= BIDIRECTIONAL_CELLS || !puzzle.has_distinct_tokens() {
        Strategy::Bidirectional
    } else {
        Strategy::Ida
    }
}

/// The type of [`search`].
pub(super) type PushSearch = fn(
    &Puzzle,
    &Position,
    Strategy,
    &WalkingDistance,
    &Limits,
) -> Result<Report<(), Vec<Move>, u32>, Error>;

/// Searches from a solvable start on a board that can be packed. Each move of the report is the
/// single moves of one push.
#[inline] // See `Solver::push_search`.
pub(super) fn search(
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

impl Puzzle {
    /// As [`Puzzle::census`], with distances in this metric.
    ///
    /// # Errors
    /// As there, and [`Error::MetricNeedsRectangle`].
    #[inline] // As `census` is.
    pub fn census_in(&self, metric: Metric, limits: &Limits) -> Result<Census, Error> {
        fn hashed<P: Packed>(puzzle: &Puzzle, limits: &Limits) -> Result<Census, Error> {
            let goal: P = Labels::new(puzzle.goal()).pack(puzzle.goal());
            Ok(Search::new(&PushSpace::new(puzzle)?, goal).limits(limits.clone()).census()?)
        }
        /// The least that a hashed position takes, with its parent and its slot.
        const HASHED_BYTES: u128 = 20;
        if metric == Metric::Single {
            return self.census(limits);
        }
        self.multi_tile_size()?;
        let cells = self.board().cell_count();
        if cells > PackedHeap::CELLS {
            return Err(Error::TooLargeToSearch(cells));
        }
        let states = self.reachable_count().to_u128().unwrap_or(u128::MAX);
        let (bytes, limit) = (states.saturating_mul(HASHED_BYTES), limits.memory_limit());
        match RankedPushes::new(self) {
            Some(space) if space.count() / 4 < bytes => {
                Ok(Search::new(&space, space.goal()).limits(limits.clone()).dense_census()?)
            }
            _ if bytes > limit.into() => {
                Err(puzzle_graph::Error::TooLarge { states, bytes, limit }.into())
            }
            _ if cells <= Packed16::CELLS => hashed::<Packed16>(self, limits),
            _ => hashed::<PackedHeap>(self, limits),
        }
    }
}
