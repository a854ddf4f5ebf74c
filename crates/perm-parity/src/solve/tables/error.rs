use super::layout::MAX_PATTERN;
use crate::Token;

/// Why tables cannot be had as they were asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The puzzle has several blanks, or too many cells.
    #[error("tables need one blank and at most 64 cells")]
    Unsupported,
    /// A [`PatternDatabase`](super::PatternDatabase) was asked for with identical tokens or a
    /// partial goal, for which only a [`Solver`](crate::Solver) has tables.
    #[error("outside a solver, tables need distinct tokens and a goal that names every cell")]
    LooseGoal,
    /// A directory was named on a platform without files.
    #[error("tables cannot be kept, as this platform has no files")]
    NoFiles,
    /// The caller's patterns do not partition the tokens.
    #[error("the partition is not usable: {0}")]
    Partition(PartitionFault),
}

/// What is wrong with a caller's patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartitionFault {
    /// A pattern has this many tokens.
    #[error("a pattern needs from 1 to {MAX_PATTERN} tokens, not {0}")]
    Size(usize),
    /// A pattern has a token that the goal lacks.
    #[error("the goal has no token {0}")]
    Unknown(Token),
    /// The patterns have this token more often than the goal does.
    #[error("token {0} is given more often than the goal has it")]
    Repeated(Token),
    /// The patterns lack this token.
    #[error("token {0} is in no pattern")]
    Missing(Token),
    /// There are more patterns than this.
    #[error("this board takes at most {0} patterns")]
    TooMany(usize),
}
