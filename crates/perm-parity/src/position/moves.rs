use crate::{Cell, Position};

/// One token's slide along an edge, into a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The cell that the token leaves.
    pub from: Cell,
    /// The blank cell that it enters.
    pub to: Cell,
}

impl Move {
    /// The move that takes this one back.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board or the position lacks a cell of the move.
    #[error("there is no cell {0}")]
    NoSuchCell(Cell),
    /// No edge joins the move's cells.
    #[error("no edge joins cells {} and {}", .0.from, .0.to)]
    NoEdge(Move),
    /// The cell to be left is blank.
    #[error("cell {0} holds no token")]
    NothingToMove(Cell),
    /// The cell to be entered is not blank.
    #[error("cell {0} is not blank")]
    Occupied(Cell),
}

/// What comes of replaying moves from a start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Replay {
    /// Every move is legal, and they end at the goal.
    Solved,
    /// Every move is legal, but they end at this other position.
    NotSolved(Position),
    /// A move cannot be made.
    Illegal {
        /// The number of legal moves before it.
        index: usize,
        /// What is wrong with it.
        why: IllegalMove,
    },
}

impl Replay {
    /// Whether the moves solve the start.
    pub fn is_solved(&self) -> bool {
        *self == Self::Solved
    }
}
