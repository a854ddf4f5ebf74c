use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::words::excerpt;
use crate::{Board, Cell, IllegalMove, Move};

/// A token's number. Tokens with the same number are identical.
pub type Token = u32;

/// What stands on an empty cell.
pub const BLANK: Token = 0;

/// A token or a blank on each cell, with at least one blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<Token>", into = "Vec<Token>"))]
pub struct Position {
    tokens: Vec<Token>,
}

impl Position {
    /// The position with these tokens, in the order of the cells.
    ///
    /// # Errors
    /// If none of them is [`BLANK`].
    pub fn new(tokens: impl Into<Vec<Token>>) -> Result<Self, Error> {
        let tokens = tokens.into();
        if tokens.contains(&BLANK) { Ok(Self { tokens }) } else { Err(Error::NoBlank) }
    }

    /// What stands on each cell.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The empty cells, in order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.tokens
            .iter()
            .enumerate()
            .filter(|&(_, &token)| token == BLANK)
            .map(|(at, _)| Cell::new(at))
    }

    /// The legal moves on `board`, in the order of the blanks and then of their neighbours.
    pub fn moves<'a, 'b>(&'a self, board: &'b Board) -> impl Iterator<Item = Move> + use<'a, 'b> {
        self.blanks()
            .flat_map(|to| board.neighbours(to).iter().map(move |&from| Move { from, to }))
            .filter(|step| self.tokens.get(step.from.index()).is_some_and(|&token| token != BLANK))
    }

    /// Makes a move on `board`, and returns the token that moved.
    ///
    /// # Errors
    /// If the move is illegal. The position is then unchanged.
    pub fn apply(&mut self, board: &Board, step: Move) -> Result<Token, IllegalMove> {
        let Move { from, to } = step;
        if from.max(to).index() >= self.tokens.len().min(board.cell_count()) {
            Err(IllegalMove::NoSuchCell(from.max(to)))
        } else if !board.has_edge(from, to) {
            Err(IllegalMove::NoEdge(step))
        } else if self.tokens[from] == BLANK {
            Err(IllegalMove::NothingToMove(from))
        } else if self.tokens[to] != BLANK {
            Err(IllegalMove::Occupied(to))
        } else {
            self.tokens.swap(from.index(), to.index());
            Ok(self.tokens[to])
        }
    }
}

/// The tokens, with spaces between them and 0 for a blank.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.tokens[0])?;
        self.tokens[1..].iter().try_for_each(|token| write!(f, " {token}"))
    }
}

/// Reads what `Display` writes, in which a `/` may end a row. Other spellings are for a `Reader`.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::new(entries(text).map(token).collect::<Result<Vec<_>, _>>()?)
    }
}

pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split('/').flat_map(str::split_whitespace)
}

pub(super) fn token(word: &str) -> Result<Token, Error> {
    word.parse().map_err(|_| Error::NotAToken(excerpt(word)))
}

impl TryFrom<Vec<Token>> for Position {
    type Error = Error;

    fn try_from(tokens: Vec<Token>) -> Result<Self, Error> {
        Self::new(tokens)
    }
}

impl From<Position> for Vec<Token> {
    fn from(position: Position) -> Self {
        position.tokens
    }
}
