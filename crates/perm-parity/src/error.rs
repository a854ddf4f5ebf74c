use crate::{UnknownName, permutation};

/// The error of any layer, so that `?` takes them all. Calls that search return this type, as a
/// limit may stop them, and the others their own layer's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Some numbers are not a permutation.
    #[error(transparent)]
    Permutation(#[from] permutation::Error),
    /// A text is not one permutation.
    #[error(transparent)]
    Notation(#[from] permutation::ParseError),
    /// A word names no goal, method, format or the like.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// There is no such board.
    #[cfg(feature = "puzzle")]
    #[error(transparent)]
    Board(#[from] crate::board::Error),
    /// A position, a goal and a board do not go together.
    #[cfg(feature = "puzzle")]
    #[error(transparent)]
    Position(#[from] crate::position::Error),
    /// Some moves cannot be read or made.
    #[cfg(feature = "puzzle")]
    #[error(transparent)]
    Moves(#[from] crate::position::MoveError),
    /// A file was refused.
    #[cfg(feature = "files")]
    #[error(transparent)]
    Read(#[from] crate::read::Error),
    /// Something cannot be drawn.
    #[cfg(feature = "svg")]
    #[error(transparent)]
    Draw(#[from] crate::draw::Error),
    /// A solver or a packed space refuses its input.
    #[cfg(feature = "solve")]
    #[error(transparent)]
    Solve(#[from] crate::solve::SolveError),
    /// Lucas's method does not apply, or a tour does not serve it.
    #[cfg(feature = "solve")]
    #[error(transparent)]
    Tour(#[from] crate::solve::lucas::TourError),
    /// Tables cannot be had as they were asked for.
    #[cfg(feature = "tables")]
    #[error(transparent)]
    Tables(#[from] crate::solve::tables::TableError),
    /// Work that needs a solvable position was given another.
    #[cfg(feature = "puzzle")]
    #[error("the position is unsolvable. {0}")]
    Unsolvable(crate::Verdict),
    /// A limit stopped a search. This says nothing of whether a solution exists.
    #[cfg(feature = "puzzle")]
    #[error("gave up without an answer ({reason})")]
    GaveUp {
        /// The limit.
        reason: puzzle_graph::Reason,
        /// What had been spent.
        stats: puzzle_graph::Stats,
    },
    /// A search was refused, or failed for a reason other than a limit.
    #[cfg(feature = "puzzle")]
    #[error(transparent)]
    Search(puzzle_graph::Error),
}

#[cfg(feature = "puzzle")]
impl From<puzzle_graph::Error> for Error {
    fn from(error: puzzle_graph::Error) -> Self {
        match error {
            puzzle_graph::Error::GaveUp { reason, stats } => Self::GaveUp { reason, stats },
            other => Self::Search(other),
        }
    }
}
