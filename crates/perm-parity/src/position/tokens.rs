use crate::{Cell, Error};

/// A token's number. Tokens with the same number are identical.
pub type Token = u32;

/// What stands on an empty cell.
pub const BLANK: Token = 0;

/// A token or a blank on each cell, with at least one blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
}
