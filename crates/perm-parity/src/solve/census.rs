//! How many positions lie at each distance from the goal.

use puzzle_graph::{Census, Limits, Ranked, Search, Space};

use super::SolveError;
use super::optimal::multi::{PushSpace, RankedPushes};
use super::space::{
    Arrangements, Labels, Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace,
};
use crate::{Error, Metric, Puzzle};

/// What a hashed state costs beside itself: its parent, its slot, and their spare capacity.
const HASHING_BYTES: u128 = 12;

impl Puzzle {
    /// Counts the positions at each distance from the goal, in time linear in their number.
    ///
    /// It takes two bits for every arrangement, or on a bipartite board for the solvable half, and
    /// all threads. Where that is smaller, or tokens or blanks repeat, it hashes the positions.
    ///
    /// ```
    /// use perm_parity::{Goal, Limits, Puzzle};
    ///
    /// let census = Puzzle::with_goal("2x2".parse()?, Goal::Last)?.census(&Limits::new())?;
    /// assert_eq!(census.depths(), [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`puzzle_graph::Error::TooLarge`] at once, inside [`Error::Search`], if the positions cannot
    /// fit the memory limit; [`Error::GaveUp`] at another limit; [`SolveError::TooLargeToSearch`].
    #[inline] // So that its searches are compiled only for programs that call it.
    pub fn census(&self, limits: &Limits) -> Result<Census, Error> {
        self.census_in(Metric::Single, limits)
    }

    /// As [`Puzzle::census`], with distances in `metric`.
    ///
    /// # Errors
    /// As there, and if the metric does not fit the puzzle.
    #[inline]
    pub fn census_in(&self, metric: Metric, limits: &Limits) -> Result<Census, Error> {
        if metric == Metric::Multi {
            self.multi_tile_size()?;
        }
        let cells = self.board().cell_count();
        let (state_bytes, hashed): (_, fn(&Self, Metric, &Limits) -> _) = match cells {
            _ if cells <= Packed16::CELLS => (size_of::<Packed16>(), hashed::<Packed16>),
            _ if cells <= Packed25::CELLS => (size_of::<Packed25>(), hashed::<Packed25>),
            _ if cells <= Packed64::CELLS => (size_of::<Packed64>(), hashed::<Packed64>),
            _ if cells <= PackedHeap::CELLS => {
                (size_of::<PackedHeap>() + 2 * cells, hashed::<PackedHeap>)
            }
            _ => return Err(SolveError::TooLargeToSearch(cells).into()),
        };
        let states = self.reachable_count().to_u128().unwrap_or(u128::MAX);
        let bytes = states.saturating_mul(state_bytes as u128 + HASHING_BYTES);
        let ranked = if metric == Metric::Multi {
            RankedPushes::new(self).and_then(|space| dense(&space, space.goal(), bytes, limits))
        } else {
            Arrangements::new(self).and_then(|space| dense(&space, space.goal(), bytes, limits))
        };
        let limit = limits.memory_limit();
        match ranked {
            Some(census) => census,
            None if bytes > limit.into() => {
                Err(puzzle_graph::Error::TooLarge { states, bytes, limit }.into())
            }
            None => hashed(self, metric, limits),
        }
    }
}

/// The census in two bits a rank, if that takes less than `hashed_bytes`.
fn dense<S: Ranked + Sync>(
    space: &S,
    goal: S::State,
    hashed_bytes: u128,
    limits: &Limits,
) -> Option<Result<Census, Error>> {
    let search = Search::new(space, goal).limits(limits.clone());
    (space.count() / 4 < hashed_bytes).then(|| Ok(search.dense_census()?))
}

fn hashed<P: Packed>(puzzle: &Puzzle, metric: Metric, limits: &Limits) -> Result<Census, Error> {
    fn count<S: Space>(space: &S, goal: S::State, limits: &Limits) -> Result<Census, Error> {
        Ok(Search::new(space, goal).limits(limits.clone()).census()?)
    }
    let goal: P = Labels::new(puzzle.goal()).pack(puzzle.goal());
    if metric == Metric::Multi {
        count(&PushSpace::new(puzzle)?, goal, limits)
    } else {
        count(&PackedSpace::fitting(puzzle.clone().into()), goal, limits)
    }
}
