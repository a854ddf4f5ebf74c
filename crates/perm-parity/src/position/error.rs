use super::Token;

/// Why a position, a goal and a board do not go together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This word stands where a token belongs.
    #[error("`{0}` is not a token's number, or 0 for a blank")]
    NotAToken(String),
    /// A position has no blank.
    #[error("the position has no blank: write the empty cell as 0")]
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
    /// A partial goal leaves too many ways to share identical tokens among parts of the board that
    /// never mix.
    #[error(
        "the goal leaves too many ways to place identical tokens: name more cells, or tell the tokens apart"
    )]
    TooManyChoices,
    /// A goal was asked for with more blanks than cells.
    #[error("{blanks} blanks do not fit on {cells} cells")]
    TooManyBlanks {
        /// The number of blanks.
        blanks: usize,
        /// The board's cell count.
        cells: usize,
    },
    /// The snail was asked for on a board that is not a full grid.
    #[error("the goal `snail` needs a rectangle")]
    SnailNeedsRectangle,
    /// The multi-tile metric was asked for on a puzzle that has no lines to push.
    #[error("the metric `multi` needs a rectangle with one blank")]
    MetricNeedsRectangle,
}
