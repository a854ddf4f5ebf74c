use std::fmt;

use super::Tour;
use super::find::openings;
use super::tour::SHORTEST;
use crate::solvability::blocks::Blocks;
use crate::solvability::poll::Unlimited;
use crate::{Board, Cell};

/// Why a board has no [`Tour`], whatever the goal. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TourObstacle {
    /// The board has fewer than five cells.
    TooSmall,
    /// No path joins these cells.
    Disconnected([Cell; 2]),
    /// The board falls apart without this cell.
    Bottleneck(Cell),
    /// No four cells form a ring, as a garage and the cells that it skips would.
    NoGarage,
}

impl Tour {
    /// What rules out every tour of `board`, if that shows without a search. It explains most cases
    /// of [`TourError::NoTour`](super::TourError::NoTour).
    pub fn obstacle(board: &Board) -> Option<TourObstacle> {
        let (cells, first) = (board.cell_count(), Cell::new(0));
        if cells < SHORTEST {
            return Some(TourObstacle::TooSmall);
        }
        let distances = board.distances_from([first]);
        if let Some(other) = board.cells().find(|&cell| distances[cell] == u32::MAX) {
            return Some(TourObstacle::Disconnected([first, other]));
        }
        // The block that closes first hangs on a cut vertex, unless it is the whole board.
        let blocks = Blocks::new(board, [first], |_| true);
        if let Some(block) = blocks.iter().next().filter(|block| block.cells.len() + 1 < cells) {
            return Some(TourObstacle::Bottleneck(block.head));
        }
        let Ok(openings) = openings(board, 1, |_| true, &mut Unlimited);
        openings.is_empty().then_some(TourObstacle::NoGarage)
    }
}

impl fmt::Display for TourObstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall => write!(f, "A tour with a garage needs at least {SHORTEST} cells."),
            Self::Disconnected([a, b]) => {
                write!(f, "No moves lead from cell {a} to cell {b}, and the method must reach every cell.")
            }
            Self::Bottleneck(cell) => write!(
                f,
                "Cell {cell} is the only way between two parts of the board, so no round trip can take in both."
            ),
            Self::NoGarage => f.write_str(
                "No four cells form a ring, so no round trip has a garage: a shortcut past two cells.",
            ),
        }
    }
}
