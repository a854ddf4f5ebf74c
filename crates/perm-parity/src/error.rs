use crate::{Board, Token};

/// Why a board, a position or a pairing of them was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board has no cells, or more than [`Board::MAX_CELLS`].
    #[error("a board needs from 1 to {max} cells, not {0}", max = Board::MAX_CELLS)]
    BoardSize(usize),
    /// An edge names a cell that the board lacks.
    #[error("an edge names the cell with index {index}, but the board has {cells} cells")]
    NoSuchCell {
        /// The index that was named, from 0.
        index: usize,
        /// The board's cell count.
        cells: usize,
    },
    /// A position has no blank.
    #[error("the position has no blank")]
    NoBlank,
    /// A position does not have one entry for each cell.
    #[error("the position has {found} cells, but the board has {expected}")]
    WrongCount {
        /// The position's cell count.
        found: usize,
        /// The board's cell count.
        expected: usize,
    },
    /// A position's tokens are not the goal's.
    #[error("the position has {found} of token {token}, but the goal has {expected}")]
    TokensDiffer {
        /// A token whose counts differ.
        token: Token,
        /// How often the position has it.
        found: usize,
        /// How often the goal has it.
        expected: usize,
    },
}
