//! How moves are counted.

use super::Error;
use crate::names::named;
use crate::{Move, Puzzle};

/// What counts as one move. As text, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Metric {
    /// Each [`Move`]: the single-tile metric.
    #[default]
    Single,
    /// A slide of any number of tiles in a line, as speedsolvers count: the multi-tile metric. It
    /// needs a rectangle with one blank.
    Multi,
}

named!(Metric, Single "single", Multi "multi");

impl Metric {
    /// The cost of legal moves, on a puzzle that has this metric.
    pub(crate) fn cost(self, moves: &[Move]) -> u64 {
        let heading = |step: &Move| step.to.index().wrapping_sub(step.from.index());
        match self {
            Self::Single => moves.len() as u64,
            Self::Multi => moves.chunk_by(|a, b| heading(a) == heading(b)).count() as u64,
        }
    }
}

impl Puzzle {
    /// What legal moves, such as a solution, count as in a metric.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?;
    /// let moves = puzzle.read_moves(&"0 2 3/1 5 6/4 7 8".parse()?, "1 4 7 8", None)?;
    /// assert_eq!(puzzle.cost(&moves, Metric::Single)?, 4);
    /// assert_eq!(puzzle.cost(&moves, Metric::Multi)?, 2);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::MetricNeedsRectangle`].
    pub fn cost(&self, moves: &[Move], metric: Metric) -> Result<u64, Error> {
        if metric == Metric::Multi {
            self.multi_tile_size()?;
        }
        Ok(metric.cost(moves))
    }

    /// The rows and columns of a puzzle that has the multi-tile metric.
    pub(crate) fn multi_tile_size(&self) -> Result<(usize, usize), Error> {
        let size = self.board().rectangle_size().filter(|_| self.blank_count() == 1);
        size.ok_or(Error::MetricNeedsRectangle)
    }
}
