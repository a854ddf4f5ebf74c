use std::fmt;
use std::str::FromStr;

use super::{Error, Position, Token};
use crate::Cell;
use crate::words::excerpt;

/// The most moves that letters with repeat counts may stand for.
pub(super) const MAX_REPEATS: usize = 1 << 27;

/// One token's slide along an edge, into a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// The cell that the token leaves.
    pub from: Cell,
    /// The blank cell that it enters.
    pub to: Cell,
}

impl Move {
    /// The move that takes this one back.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// The two cells' numbers, as in `12-16`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let cell = |word: &str| Some(Cell::new(word.trim().parse::<usize>().ok()?.checked_sub(1)?));
        let step = |(from, to)| Some(Self { from: cell(from)?, to: cell(to)? });
        text.split_once('-').and_then(step).ok_or_else(|| MoveError::NotAPair(excerpt(text)))
    }
}

/// Why some moves cannot be read, or made from a start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The start does not fit the puzzle.
    #[error(transparent)]
    Start(#[from] Error),
    /// This word stands among tokens.
    #[error("`{0}` is not a token's number")]
    NotAToken(String),
    /// This text stands among pairs of cells.
    #[error("`{0}` is not a move FROM-TO, with cells from 1")]
    NotAPair(String),
    /// This text stands among letters.
    #[error("`{0}` is not U, D, L or R")]
    NotALetter(String),
    /// A move cannot be made.
    #[error("move {} is illegal: {why}", index + 1)]
    Illegal {
        /// The number of moves before it.
        index: usize,
        /// What is wrong with it.
        why: IllegalMove,
    },
    /// A move names a token that could move in several ways.
    #[error("move {} is ambiguous, as token {token} has several moves: write FROM-TO", index + 1)]
    Ambiguous {
        /// The number of moves before it.
        index: usize,
        /// The token.
        token: Token,
    },
    /// Moves are letters, and their convention was not given.
    #[error(
        "a letter may be the way that the tile slides or the way that the blank goes: say which"
    )]
    LettersUnlabelled,
    /// Moves are letters on a puzzle that has no directions.
    #[error("letters need a rectangle with one blank: write tokens or FROM-TO pairs")]
    LettersNeedRectangle,
    /// Letters with repeat counts stand for more than 2²⁷ moves.
    #[error("the letters stand for more than {MAX_REPEATS} moves")]
    TooMany,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board or the position lacks a cell of the move.
    #[error("there is no cell {0}")]
    NoSuchCell(Cell),
    /// No edge joins the move's cells.
    #[error("cells {} and {} are not neighbours", .0.from, .0.to)]
    NoEdge(Move),
    /// The cell to be left is blank.
    #[error("cell {0} holds no token")]
    NothingToMove(Cell),
    /// The cell to be entered is not blank.
    #[error("cell {0} is not blank")]
    Occupied(Cell),
    /// A move names a token that the position lacks.
    #[error("there is no token {0}")]
    NoSuchToken(Token),
    /// A move names a token that has no blank beside it.
    #[error("token {0} is not next to a blank")]
    Stuck(Token),
    /// A letter sends the blank over the rim.
    #[error("the blank would leave the board")]
    OffBoard,
}

impl IllegalMove {
    /// The cells that it names.
    pub fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::NoSuchCell(cell) | Self::NothingToMove(cell) | Self::Occupied(cell) => vec![cell],
            Self::NoEdge(step) => vec![step.from, step.to],
            Self::NoSuchToken(_) | Self::Stuck(_) | Self::OffBoard => Vec::new(),
        }
    }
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
