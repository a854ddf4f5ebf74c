use puzzle_graph::{Reason, Stats};

use crate::position::{End, MAX_REPEATS};
use crate::{Board, IllegalMove, Permutation, Token, text};

const NUMBERING: &str =
    "number the tokens 1, 2, 3... once each, or give a goal that has these tokens";

/// Why an input was refused, or a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board has no cells, or more than [`Board::MAX_CELLS`].
    #[error("a board needs from 1 to {max} cells, not {0}", max = Board::MAX_CELLS)]
    BoardSize(usize),
    /// A grid has more than [`Board::MAX_CELLS`] squares, whether or not they are cells.
    #[error("a grid has at most {max} squares, not {rows}x{cols}", max = Board::MAX_CELLS)]
    GridSize {
        /// Its rows.
        rows: usize,
        /// Its columns.
        cols: usize,
    },
    /// An edge names a cell that the board lacks.
    #[error("an edge names the cell with index {index}, but the board has {cells} cells")]
    NoSuchCell {
        /// The index that was named, from 0.
        index: usize,
        /// The board's cell count.
        cells: usize,
    },
    /// No board has this name.
    #[error(
        "`{0}` is not a board: the names are RxC, knight:RxC, cycle:N, manda, hexadecagon, walls \
         and theta0"
    )]
    UnknownBoard(String),
    /// No goal has this name.
    #[error("`{0}` is not a goal: the names are last, first and snail")]
    UnknownGoal(String),
    /// The snail was asked for on a board that is not a full grid.
    #[error("the goal `snail` needs a rectangle")]
    SnailNeedsRectangle,
    /// A goal was asked for with more blanks than cells.
    #[error("{blanks} blanks do not fit on {cells} cells")]
    TooManyBlanks {
        /// The number of blanks.
        blanks: usize,
        /// The board's cell count.
        cells: usize,
    },
    /// A position has no blank.
    #[error("the position has no blank: write the empty cell as 0")]
    NoBlank,
    /// A position does not have one entry for each cell.
    #[error("the position has {found} cells, but the board has {expected}")]
    WrongCount {
        /// The position's cell count.
        found: usize,
        /// The board's cell count.
        expected: usize,
    },
    /// A position's tokens are not the goal's.
    #[error("the position has {found} of token {token}, but the goal has {expected}")]
    TokensDiffer {
        /// A token whose counts differ.
        token: Token,
        /// How often the position has it.
        found: usize,
        /// How often the goal has it.
        expected: usize,
    },
    /// A start and a goal, with no board given, differ in size.
    #[error("the position has {start} cells, but the goal has {goal}")]
    SizesDiffer {
        /// The start's cell count.
        start: usize,
        /// The goal's cell count.
        goal: usize,
    },
    /// A position's rows are not the board's.
    #[error("the position is {}x{}, but the board is {}x{}", found.0, found.1, expected.0, expected.1)]
    WrongShape {
        /// The position's rows and columns.
        found: (usize, usize),
        /// The board's.
        expected: (usize, usize),
    },
    /// A position without rows or a board has this many cells, which is not a square.
    #[error(
        "{0} cells make no square: give the board, or write the position in rows, as 1 2 3/4 5 0"
    )]
    NotSquare(usize),
    /// A puzzle was asked for, and nothing implies its board.
    #[error("no board was given")]
    NoBoard,
    /// Under a named goal, a token appears more than once.
    #[error("token {token} is repeated and {missing} is missing; {NUMBERING}")]
    RepeatedToken {
        /// The repeated token.
        token: Token,
        /// The least that is missing.
        missing: Token,
    },
    /// Under a named goal, a token's number passes the count of tokens.
    #[error("token {token} is too large and {missing} is missing; {NUMBERING}")]
    StrayToken {
        /// That token.
        token: Token,
        /// The least that is missing.
        missing: Token,
    },
    /// A fault in a line of text. [`Error::without_line`] looks through it.
    #[error("line {line}: {cause}")]
    Line {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// Some text is not what its place calls for.
    #[error("`{found}` is not {expected}")]
    Syntax {
        /// The beginning of the text.
        found: String,
        /// What belongs there.
        expected: &'static str,
    },
    /// A text holds nothing of the kind named.
    #[error("the text holds no {0}")]
    Empty(&'static str),
    /// A row is longer or shorter than the others.
    #[error("ragged rows: this one has {found} cells, not {expected}")]
    RaggedRow {
        /// Its length.
        found: usize,
        /// Their length.
        expected: usize,
    },
    /// A header or a size line disagrees with what follows it.
    #[error("this line declares {declared} {what}, but {found} follow")]
    Header {
        /// What it counts.
        what: &'static str,
        /// Its count.
        declared: usize,
        /// The true count.
        found: usize,
    },
    /// A scenario is for a map of another size.
    #[error("the agent is on a map of {rows} rows and {cols} columns, which the board is not")]
    WrongMap {
        /// The scenario's height.
        rows: usize,
        /// Its width.
        cols: usize,
    },
    /// A scenario has fewer agents than were asked for.
    #[error("the scenario has {found} agents, not {wanted}")]
    TooFewAgents {
        /// How many were asked for.
        wanted: usize,
        /// How many it has.
        found: usize,
    },
    /// An agent starts or ends where the board has no cell.
    #[error("the agent's {end} ({x}, {y}) is on a wall or off the map")]
    AgentOnWall {
        /// Which of its two cells.
        end: End,
        /// The column, from 0.
        x: usize,
        /// The row, from 0.
        y: usize,
    },
    /// Two agents start, or end, on one cell.
    #[error("the agent's {end} ({x}, {y}) is also that of the agent on line {other}")]
    AgentsCollide {
        /// Which of its two cells.
        end: End,
        /// The column, from 0.
        x: usize,
        /// The row, from 0.
        y: usize,
        /// The earlier agent's line.
        other: usize,
    },
    /// A move cannot be made.
    #[error("move {} is illegal: {why}", index + 1)]
    IllegalMove {
        /// The number of moves before it.
        index: usize,
        /// What is wrong with it.
        why: IllegalMove,
    },
    /// A move names a token that could move in several ways.
    #[error("move {} is ambiguous, as token {token} has several moves: write FROM-TO", index + 1)]
    AmbiguousMove {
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
    TooManyMoves,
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
    /// A permutation would have more than [`Permutation::MAX_LEN`] points.
    #[error("a permutation has at most {max} points, not {0}", max = Permutation::MAX_LEN)]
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
    /// No method has this name.
    #[error("`{0}` is not a method: the names are auto, quick, anytime, optimal and lucas")]
    UnknownMethod(String),
    /// No estimate has this name.
    #[error("`{0}` is not a heuristic: the names are distance and tables")]
    UnknownEstimate(String),
    /// A solver or a packed space refuses its input.
    #[error(transparent)]
    Solve(#[from] crate::solve::SolveError),
    /// Lucas's method does not apply, or a tour does not serve it.
    #[error(transparent)]
    Tour(#[from] crate::solve::lucas::TourError),
    /// Tables cannot be had as they were asked for.
    #[cfg(feature = "tables")]
    #[error(transparent)]
    Tables(#[from] crate::solve::tables::TableError),
    /// Work that needs a solvable position was given another.
    #[error("the position is unsolvable. {0}")]
    Unsolvable(crate::Verdict),
    /// The multi-tile metric was asked for on a puzzle that has no lines to push.
    #[error("the metric `multi` needs a rectangle with one blank")]
    MetricNeedsRectangle,
    /// A limit stopped a search. This says nothing of whether a solution exists.
    #[error("gave up without an answer ({reason})")]
    GaveUp {
        /// The limit.
        reason: Reason,
        /// What had been spent.
        stats: Stats,
    },
    /// A search was refused, or failed for a reason other than a limit.
    #[error(transparent)]
    Search(puzzle_graph::Error),
    /// A source of bytes failed, with this message.
    #[error("reading failed: {0}")]
    Io(String),
    /// A file has a zero byte, as archives and spreadsheets' own files do.
    #[error("this is not text: unpack it, or save it as CSV or as plain text in UTF-8")]
    NotText,
    /// An input passes a limit on its size.
    #[error("there are too many {what}: the limit is {most}")]
    TooMany {
        /// What is counted.
        what: &'static str,
        /// The limit.
        most: usize,
    },
    /// A text is in this format, which no reader takes.
    #[error("this looks like {0}, which is not one of the formats that are read")]
    UnreadFormat(&'static str),
    /// A quote in a table is not closed where it must be.
    #[error("a quote opens here and is not closed on this line")]
    OpenQuote,
    /// A table's header does not tell which two columns hold the edges.
    #[error("no header says which columns hold an edge's ends: name them `source` and `target`")]
    NoEndColumns,
    /// This line of a list of edges has more than an edge and its weight.
    #[error("`{0}` is not an edge `U V` or a lone cell")]
    NotAnEdge(String),
    /// A text holds this many positions, where one belongs.
    #[error("the text holds {0} positions, not one")]
    SeveralPositions(usize),
    /// A scenario's agents are on these two maps.
    #[error("this agent is on the map `{}`, but those above it are on `{}`", .0[1], .0[0])]
    TwoMaps([String; 2]),
}

impl Error {
    /// The line of text at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        if let Self::Line { line, .. } = self { Some(*line) } else { None }
    }

    /// The fault itself, wherever it was found.
    pub fn without_line(&self) -> &Self {
        if let Self::Line { cause, .. } = self { cause } else { self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self::Line { line, cause: Box::new(self) }
    }

    /// Drops the line if `text` has only one.
    pub(crate) fn within(self, text: &str) -> Self {
        if text::lines(text).nth(1).is_none() { self.without_line().clone() } else { self }
    }

    pub(crate) fn too_many_cells() -> Self {
        Self::TooMany { what: "cells", most: Board::MAX_CELLS }
    }

    pub(crate) fn syntax(found: &str, expected: &'static str) -> Self {
        Self::Syntax { found: text::excerpt(found), expected }
    }
}

impl From<puzzle_graph::Error> for Error {
    fn from(error: puzzle_graph::Error) -> Self {
        match error {
            puzzle_graph::Error::GaveUp { reason, stats } => Self::GaveUp { reason, stats },
            other => Self::Search(other),
        }
    }
}
