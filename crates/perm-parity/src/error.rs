use puzzle_graph::{Reason, Stats};

use crate::{Board, Token};

/// Why an input was refused, or a question has no answer.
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
    /// No board has this name.
    #[error(
        "`{0}` is not a board: the names are RxC, knight:RxC, cycle:N, manda, hexadecagon, walls \
         and theta0"
    )]
    UnknownBoard(String),
    /// No goal has this name.
    #[error("`{0}` is not a goal: the names are last, first and snail")]
    UnknownGoal(String),
    /// The snail was asked for on a board that is not a full grid.
    #[error("the goal `snail` needs a rectangle")]
    SnailNeedsRectangle,
    /// A goal was asked for with more blanks than cells.
    #[error("{blanks} blanks do not fit on {cells} cells")]
    TooManyBlanks {
        /// The number of blanks.
        blanks: usize,
        /// The board's cell count.
        cells: usize,
    },
    /// A word of a position is neither a number nor a blank.
    #[error("`{0}` is neither a token's number nor a blank")]
    NotAToken(String),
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
    /// A limit stopped a search. This says nothing of whether a solution exists.
    #[error("gave up at the limit {reason}")]
    GaveUp {
        /// The limit.
        reason: Reason,
        /// What had been spent.
        stats: Stats,
    },
    /// A search was refused, or failed for a reason other than a limit.
    #[error(transparent)]
    Search(puzzle_graph::Error),
}

impl From<puzzle_graph::Error> for Error {
    fn from(error: puzzle_graph::Error) -> Self {
        match error {
            puzzle_graph::Error::GaveUp { reason, stats } => Self::GaveUp { reason, stats },
            other => Self::Search(other),
        }
    }
}
