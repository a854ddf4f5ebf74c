use std::fmt;

use crate::Token;

/// Something unusual in a text that has only one reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// A position has the numbers from 1 to this one and no blank, so this one is the blank.
    HighestIsBlank(Token),
    /// A table's column of goals was not used, as the reader has a goal of its own.
    GoalColumnUnused,
    /// A list has an edge from a cell to itself, which allows no move.
    Loop,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HighestIsBlank(token) => {
                write!(f, "the position has no 0, so its highest number, {token}, is the blank")
            }
            Self::GoalColumnUnused => {
                f.write_str("the table's column of goals was not used, as a goal was given")
            }
            Self::Loop => f.write_str("an edge joins a cell to itself, and allows no move"),
        }
    }
}
