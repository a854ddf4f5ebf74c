use std::sync::Arc;
use std::{fmt, io};

use super::{BoardFormat, PositionFormat};
use crate::words::excerpt;
use crate::{Token, UnknownName, board, position};

/// Why a text was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    kind: ErrorKind,
}

/// What is wrong with a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The source of the bytes failed.
    #[error("reading failed")]
    Io(#[source] IoError),
    /// There is a zero byte, as in archives and spreadsheets' own files.
    #[error("this is not text: unpack it, or save it as CSV or as plain text in UTF-8")]
    NotText,
    /// A file has this extension, of a format that no reader takes.
    #[error("`.{0}` is not one of the formats that are read: save a plain list or a CSV table")]
    UnreadFormat(String),
    /// There are more of these than the limit.
    #[error("there are too many {0}: the limit is {1}")]
    TooMany(Unit, usize),
    /// The text holds none of these.
    #[error("expected {0}, and found none")]
    Missing(Item),
    /// This text stands where that item belongs.
    #[error("`{0}` is not {1}")]
    Syntax(String, Item),
    /// A header or a size line declares the first number of these, and the second follow.
    #[error(
        "this line declares {1} {0}, but {2} follow: the file is cut off, or the count is wrong"
    )]
    Miscounted(Unit, usize, usize),
    /// A row has the first number of these, and the others have the second.
    #[error(
        "ragged rows: this one has {1} {0}, not {2}; write out each of them, even an empty one"
    )]
    Ragged(Unit, usize, usize),
    /// The text has these different readings, each with the way to choose it.
    #[error("this is either {}", either(.0))]
    Ambiguous(Vec<(String, Choice)>),
    /// Two names of cells may be one, as they differ only in case or a closing mark.
    #[error("`{}` and `{}` may be one cell: spell them alike, or name the format", .0[0], .0[1])]
    SimilarNames([String; 2]),
    /// A table has these columns, and nothing says which holds the positions.
    #[error("which column holds the positions? There are `{}`", .0.join("`, `"))]
    WhichColumn(Vec<String>),
    /// The text holds this many positions, where one belongs.
    #[error("the text holds {0} positions, not one")]
    SeveralPositions(usize),
    /// A position has the first rows and columns, and the board the second.
    #[error("the position is {}x{}, but the board is {}x{}", .0.0, .0.1, .1.0, .1.1)]
    WrongShape((usize, usize), (usize, usize)),
    /// A position without rows or a board has this many cells, which is not a square.
    #[error(
        "{0} cells make no square: give the board, or write the position in rows, as 1 2 3/4 5 0"
    )]
    NotSquare(usize),
    /// Under a named goal, the first token is repeated or too large, and the second is missing.
    #[error(
        "token {0} is {fault} and {1} is missing; number the tokens 1, 2, 3... once each, or give a \
         goal that has these tokens",
        fault = if *.2 { "repeated" } else { "too large" }
    )]
    Misnumbered(Token, Token, bool),
    /// A scenario is for a map of this width and height.
    #[error("the agent is on a map of {1} rows and {0} columns, which the board is not")]
    WrongMap(usize, usize),
    /// A scenario's agents are on these two maps.
    #[error("this agent is on the map `{}`, but those above it are on `{}`", .0[1], .0[0])]
    TwoMaps([String; 2]),
    /// A scenario has the first number of agents, and the second was asked for.
    #[error("the scenario has {0} agents, not {1}")]
    TooFewAgents(usize, usize),
    /// An agent starts or ends at this (x, y), where the board has no cell.
    #[error("the agent's ({0}, {1}) is on a wall or off the map")]
    AgentOnWall(usize, usize),
    /// An agent starts, or ends, at the same (x, y) as the agent on this line.
    #[error("the agent shares ({0}, {1}) with the agent on line {2}")]
    AgentsCollide(usize, usize, usize),
    /// A word is no goal's name.
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// What was read is no board.
    #[error(transparent)]
    Board(#[from] board::Error),
    /// What was read does not fit the board or the goal.
    #[error(transparent)]
    Position(#[from] position::Error),
}

/// The way to choose one reading of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Choice {
    /// Name this format of boards.
    #[error("the format `{0}`")]
    Board(BoardFormat),
    /// Name this format of positions.
    #[error("the format `{0}`")]
    Positions(PositionFormat),
    /// Make the lines down to this one comments.
    #[error("put # before the title, which ends on line {0}")]
    Title(usize),
    /// Add a header, which says that the first column numbers the rows.
    #[error("add the header `id,source,target`")]
    Header,
    /// Write the position in the plainest way.
    #[error("write it so, with spaces between the cells")]
    Respell,
}

fn either(readings: &[(String, Choice)]) -> String {
    let readings = readings.iter().map(|(reading, choice)| format!("{reading} ({choice})"));
    readings.collect::<Vec<_>>().join(", or ")
}

/// What a text should hold at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each prints what it is")]
pub enum Item {
    #[error("a board")]
    Board,
    #[error("an edge `U V` or a lone cell, written as on the lines above")]
    Edge,
    #[error("a cell and its neighbours")]
    Neighbours,
    #[error("a count of cells, above edges between numbered cells")]
    Counts,
    #[error("a header that names an edge's ends `source` and `target`")]
    EndColumns,
    #[error("a cell's name, as the header or a line above it has that word")]
    Name,
    #[error("a field whose quote is closed")]
    ClosedQuote,
    #[error("the end of a position: a bracket is open, so the text may be cut off")]
    ClosedBracket,
    #[error("a DIMACS edge `e U V`, between cells from 1 to the `p` line's count")]
    DimacsEdge,
    #[error(
        "a row of a map, in line with the first: `.GSE` for ground, `W` for water, `#@OT` for none"
    )]
    MapRow,
    #[error("a position")]
    Position,
    #[error("a token's number or a blank")]
    Cell,
    #[error("a blank here, as another blank is written differently; tokens are numbers from 1")]
    Blank,
    #[error("a token (write them as numbers from 1)")]
    Token,
    #[error("a header with a row below it")]
    Header,
    #[error("an agent: bucket, map, perhaps width and height, start x y, goal x y, length")]
    Agent,
}

/// What a text has some number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each prints what it is")]
pub enum Unit {
    #[error("bytes")]
    Bytes,
    #[error("cells")]
    Cells,
    #[error("edges")]
    Edges,
    #[error("rows")]
    Rows,
    #[error("columns")]
    Columns,
    #[error("fields")]
    Fields,
    #[error("agents")]
    Agents,
}

/// An [`io::Error`] that can be cloned. Two are equal if their kinds are.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct IoError(Arc<io::Error>);

impl PartialEq for IoError {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for IoError {}

impl ErrorKind {
    pub(super) fn on(self, line: usize) -> Error {
        Error { line: Some(line), kind: self }
    }
}

impl Item {
    /// The error that `found`, on this line, is not such an item.
    pub(super) fn is_not(self, found: &str, line: usize) -> Error {
        ErrorKind::Syntax(excerpt(found), self).on(line)
    }
}

impl Error {
    /// The line at fault, from 1, if one is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The fault itself.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    pub(super) fn on(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}

impl<T: Into<ErrorKind>> From<T> for Error {
    fn from(kind: T) -> Self {
        Self { line: None, kind: kind.into() }
    }
}

/// A fault that passed through a `Read` comes out as it went in.
impl From<io::Error> for ErrorKind {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Io(IoError(Arc::new(error))))
    }
}

impl From<Item> for ErrorKind {
    fn from(item: Item) -> Self {
        Self::Missing(item)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        self.kind.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.kind.source()
    }
}
