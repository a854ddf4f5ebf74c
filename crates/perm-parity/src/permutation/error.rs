/// The most points that a permutation may have.
pub(super) const MAX_LEN: usize = 1 << 28;

/// Why some numbers are not a permutation, or do not fit one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A permutation or a cycle has this point twice.
    #[error("not a permutation: {0} is repeated")]
    RepeatedPoint(u32),
    /// A permutation or a cycle has a point outside its range.
    #[error("not a permutation: {count} numbers that count from {first} cannot include {point}")]
    PointOutOfRange {
        /// The point, as it was given.
        point: u32,
        /// The least point.
        first: u32,
        /// How many there are.
        count: usize,
    },
    /// A permutation would have more than [`MAX_LEN`](crate::Permutation::MAX_LEN) points.
    #[error("a permutation has at most {MAX_LEN} points, not {0}")]
    TooManyPoints(usize),
    /// A permutation was applied to a slice of another length.
    #[error("a permutation of {points} points cannot arrange {items} items")]
    WrongItemCount {
        /// The slice's length.
        items: usize,
        /// The permutation's.
        points: usize,
    },
    /// A rank is not below the factorial of this length.
    #[error("the rank of a permutation of {0} points is below {0}!")]
    RankTooLarge(usize),
}

/// Why a text is not one permutation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// There is no text.
    #[error("the text holds no permutation")]
    Empty,
    /// This word stands where a point belongs.
    #[error("`{0}` is not a point's number")]
    NotAPoint(String),
    /// The brackets of this text do not match, or it stands outside them.
    #[error("`{0}` is not a cycle or a list in matching brackets")]
    Brackets(String),
    /// The text fits two permutations. These spellings of them cannot be mistaken.
    #[error("this can be read in two ways: write {} or {}", .0[0], .0[1])]
    Ambiguous([String; 2]),
    /// The numbers are not a permutation.
    #[error(transparent)]
    Invalid(#[from] Error),
}
