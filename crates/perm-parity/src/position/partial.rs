use std::fmt;
use std::str::FromStr;

use super::tokens::{entries, token};
use super::{BLANK, Error, Token};

/// A goal in which some cells do not matter. Such a cell is `?` in text and `None` in code, and
/// takes any token or a blank.
///
/// It does not say which other tokens there are, so [`Puzzle::partial`](crate::Puzzle::partial)
/// takes those from a start.
///
/// ```
/// use perm_parity::{Board, Puzzle};
///
/// let start = "2 1 3/4 5 6/7 8 0".parse()?;
/// let puzzle = Puzzle::partial(Board::rectangle(3, 3)?, &"1 2 3/? ? ?/? ? ?".parse()?, &start)?;
/// assert!(puzzle.check(&start)?.is_solvable());
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct PartialGoal {
    cells: Vec<Option<Token>>,
}

impl PartialGoal {
    /// The goal that wants these tokens, in the order of the cells. `Some(0)` wants a blank.
    pub fn new(cells: impl Into<Vec<Option<Token>>>) -> Self {
        Self { cells: cells.into() }
    }

    /// What each cell must hold.
    pub fn cells(&self) -> &[Option<Token>] {
        &self.cells
    }

    /// Fills the other cells with what is left of `stock`, in ascending order and then the blanks.
    /// The error is a token of which `stock` has too few.
    pub(crate) fn filled_from(&self, stock: &[Token]) -> Result<Vec<Token>, Token> {
        let mut stock = stock.to_vec();
        let mut wanted: Vec<Token> = self.cells.iter().flatten().copied().collect();
        stock.sort_unstable();
        wanted.sort_unstable();
        let mut wanted = wanted.into_iter().peekable();
        stock.retain(|token| wanted.next_if_eq(token).is_none());
        let blanks = stock.partition_point(|&token| token == BLANK);
        stock.rotate_left(blanks);
        let mut spare = stock.into_iter();
        let filled = self.cells.iter().filter_map(|cell| cell.or_else(|| spare.next())).collect();
        wanted.next().map_or(Ok(filled), Err)
    }
}

/// As a position, with `?` for a cell that does not matter.
impl fmt::Display for PartialGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().enumerate().try_for_each(|(at, cell)| {
            f.write_str(if at == 0 { "" } else { " " })?;
            match cell {
                Some(token) => write!(f, "{token}"),
                None => f.write_str("?"),
            }
        })
    }
}

/// Reads what `Display` writes, in which a `/` may end a row.
impl FromStr for PartialGoal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cell = |word| (word != "?").then(|| token(word)).transpose();
        Ok(Self { cells: entries(text).map(cell).collect::<Result<_, _>>()? })
    }
}
