use alloc::string::String;

/// Why a code, a word, a rank or a move is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A radix is zero.
    #[error("a radix, the number of values that a digit takes, must be at least 1")]
    ZeroRadix,
    /// A nested code was given an even radix.
    #[error(
        "a nested code needs an odd radix, not {0}: it starts from the value 0, \
         and each ternary code that it nests adds two more"
    )]
    EvenRadix(u32),
    /// A code passes the limits stated at [`Code::MAX_DIGITS`](crate::Code::MAX_DIGITS).
    #[error("this code can have at most {limit} digits")]
    TooManyDigits {
        /// The most digits that a code of this kind and radix can have.
        limit: usize,
    },
    /// A word has more or fewer digits than its code.
    #[error("the code's words have {expected} digits, and this one has {found}")]
    WrongLength {
        /// The code's digits.
        expected: usize,
        /// The word's digits.
        found: usize,
    },
    /// A digit is not below its radix.
    #[error(
        "digit {digit} (from the right, counting from 0) is {value}, but its radix is {radix}, \
         so it runs from 0 to {}",
        .radix.saturating_sub(1)
    )]
    DigitOutOfRange {
        /// Which digit.
        digit: usize,
        /// Its value.
        value: u32,
        /// Its radix.
        radix: u32,
    },
    /// A rank is negative, or past the last word.
    #[error("no word has this rank: ranks run from 0 to one less than the number of words")]
    RankOutOfRange,
    /// A rank or a length does not fit the type asked for.
    #[error("the number is too large for the integer type that was asked for")]
    Overflow,
    /// Text stands where a digit or a radix should.
    #[error("{0:?} is not a whole number from 0 to 4294967295")]
    InvalidNumber(String),
    /// Text names no [`Kind`](crate::Kind).
    #[error("{0:?} is not a kind of code: use reflected, modular or nested")]
    UnknownKind(String),
    /// A Chinese rings puzzle has more rings than a position holds.
    #[error("there can be at most {limit} rings")]
    TooManyRings {
        /// The most rings.
        limit: usize,
    },
    /// A ring is held by the others, or does not exist.
    #[error(
        "ring {0} cannot move: only ring 0, on the right, and the ring just left of the \
         rightmost one on the bar are free"
    )]
    IllegalMove(usize),
}
