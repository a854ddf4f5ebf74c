use crate::position::MoveError;

pub(super) const MAX_CELLS: usize = 1 << 21;
/// Past these sizes no viewer opens the file.
pub(super) const MAX_TOKENS: usize = 100_000;
pub(super) const MAX_MOVES: usize = 1_000_000;

/// Why something cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has this many cells.
    #[error("at most {MAX_CELLS} cells can be shown, not {0}")]
    TooManyCells(usize),
    /// The position has this many tokens.
    #[error("a drawing holds at most {MAX_TOKENS} tokens, not {0}")]
    TooManyTokens(usize),
    /// The animation has this many moves.
    #[error("an animation holds at most {MAX_MOVES} moves, not {0}")]
    TooManyMoves(usize),
    /// Pipes were asked for where one token has several goal cells, and so several looks.
    #[error("a picture of pipes needs a goal without repeated tokens")]
    RepeatedTokens,
    /// A tour has a cell that the board lacks.
    #[error("the tour is of another board")]
    ForeignTour,
    /// The position does not fit the puzzle, or a move is illegal.
    #[error(transparent)]
    Moves(#[from] MoveError),
}

impl From<crate::position::Error> for Error {
    fn from(error: crate::position::Error) -> Self {
        Self::Moves(error.into())
    }
}
