use std::fmt;

use crate::Token;
use crate::permutation::Notation;

/// A doubt about a text that was read: another reading fits too, or a part of it was not used.
///
/// Naming the format settles the doubts that begin with `Maybe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// A position has the numbers from 1 to this one and no blank, so this one was read as the blank.
    HighestIsBlank(Token),
    /// The row on this line is short, and was read with a blank at its end.
    BlankEndsRow(usize),
    /// Every cell of a position was read as a blank.
    NoToken,
    /// This line was read as a position, and may be the header of a
    /// [table](crate::position::Format::Table).
    MaybeHeader(usize),
    /// A table's column of goals was not used, as the reader has a goal of its own.
    GoalColumnUnused,
    /// This line was read as a cell or an edge, and may hold the counts of a
    /// [counted list](crate::board::Format::Counted).
    MaybeCounts(usize),
    /// From this line on, a third number was read as a weight. It may be a neighbour in an
    /// [adjacency list](crate::board::Format::Adjacency), or the first may be a row's number.
    MaybeNotWeights(usize),
    /// This line was read as cells, but no other line names them, so it may be a title.
    LooksLikeTitle(usize),
    /// This line was skipped as a title, though the cells have names and its words could be some.
    SkippedTitle(usize),
    /// The row on this line has more fields than the header names. Those at its end were not used.
    ExtraFields(usize),
    /// The row on this line lacks an end of its edge, and was read as a cell without one.
    MissingEnd(usize),
    /// A name on this line differs from an earlier one only in case or punctuation.
    SimilarName(usize),
    /// A name on this line has bytes that are not UTF-8.
    NameNotUtf8(usize),
    /// A DIMACS file declares one number of edges, and lists another.
    EdgeCount {
        /// What its `p` line says.
        declared: usize,
        /// What it lists.
        found: usize,
    },
    /// A permutation also fits this other notation, in which it is another permutation.
    MaybeNotation(Notation),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HighestIsBlank(token) => {
                write!(
                    f,
                    "the position has no 0, so its highest number, {token}, was read as the blank"
                )
            }
            Self::BlankEndsRow(line) => write!(
                f,
                "line {line} is short, and was read with the blank at its end; if the blank is \
                 elsewhere, write it as 0"
            ),
            Self::NoToken => f.write_str(
                "there is no token: `x` is read as a blank, as are `.`, `_`, `*` and 0. Write \
                 tokens as numbers from 1",
            ),
            Self::MaybeHeader(line) => {
                write!(
                    f,
                    "line {line} was read as a position, but may be a header of column numbers"
                )
            }
            Self::GoalColumnUnused => {
                f.write_str("the table's column of goals was not used, as a goal was given")
            }
            Self::MaybeCounts(line) => write!(
                f,
                "line {line} was read as naming cells, but may be a count of the cells or edges"
            ),
            Self::MaybeNotWeights(line) => write!(
                f,
                "from line {line} on, the third number was read as a weight and not used. If the \
                 first is a row's number, add the header `id,source,target`. The lines may also \
                 be lists of neighbours"
            ),
            Self::LooksLikeTitle(line) => write!(
                f,
                "line {line} was read as cells that no other line names; if it is a title, put # \
                 before it"
            ),
            Self::SkippedTitle(line) => write!(f, "line {line} was skipped as a title"),
            Self::ExtraFields(line) => write!(
                f,
                "line {line} has more fields than the header names, and the last were not used"
            ),
            Self::MissingEnd(line) => {
                write!(f, "line {line} lacks an end of its edge, and was read as a cell alone")
            }
            Self::SimilarName(line) => write!(
                f,
                "line {line} has a name that differs from an earlier one only in case or \
                 punctuation, and they were read as two cells"
            ),
            Self::NameNotUtf8(line) => write!(
                f,
                "line {line} has letters that are not UTF-8, and names that differ only in such \
                 letters are read as one cell; save the file as UTF-8"
            ),
            Self::EdgeCount { declared, found } => {
                write!(f, "the `p` line declares {declared} edges, and the file lists {found}")
            }
            Self::MaybeNotation(Notation::OneLine) => {
                f.write_str("this was read as cycles, but may list where each point goes")
            }
            Self::MaybeNotation(Notation::Cycles) => {
                f.write_str("this was read as a list of where each point goes, but may be cycles")
            }
        }
    }
}
