use std::fmt;

use puzzle_graph::{Reason, Stats};

use crate::{Angle, Format, Position, Screw, Span, Table};

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not an [`Angle`].
    #[error(
        "{0:?} is not a decimal such as 22.5, of up to 12 digits before the point and 24 after"
    )]
    InvalidAngle(String),
    /// The text is not a [`Span`].
    #[error("{0:?} is not an arc such as 5-12 or 22.5-40{note}", note = likely_cause(.0))]
    InvalidArc(String),
    /// The text is not a [`Screw`].
    #[error("{0:?} is not a screw's name such as A")]
    InvalidScrew(String),
    /// The text is not a [`Move`](crate::Move).
    #[error("{0:?} is not a move such as \"B out\" or \"A in\"")]
    InvalidMove(String),
    /// The text is not a [`Position`].
    #[error(
        "{0:?} is not a position such as 0012, which gives the levels from the last screw to A"
    )]
    InvalidPosition(String),
    /// The text is none of [`Table::NAMES`].
    #[error("{0:?} is not a table: the names are {names}", names = Table::NAMES.join(", "))]
    UnknownTable(String),
    /// The text names no [`Turn`](crate::Turn), [`Direction`](crate::Direction),
    /// [`Family`](crate::Family) or [`Format`](crate::Format).
    #[error("{found:?} is not {}", expected.join(" or "))]
    UnknownName {
        /// The text.
        found: String,
        /// The names that could stand there.
        expected: &'static [&'static str],
    },
    /// An arc ends below its start.
    #[error("the arc {low}-{high} runs backwards: write its low end first")]
    ReversedArc {
        /// The end given first.
        low: Angle,
        /// The end given second.
        high: Angle,
    },
    /// No cut can join an arc to the one before it.
    #[error(
        "the arc {outer} shares neither its low nor its high end with {inner}, one level \
         further in, so the screw could not pass between them"
    )]
    NoSharedEnd {
        /// The arc one level further in.
        inner: Span,
        /// The arc at fault.
        outer: Span,
    },
    /// Two cuts in a row are at the same end.
    #[error(
        "the arc {outer} joins {inner} at the same end as the two arcs before, \
         but a slot must zigzag: its joins alternate between high and low ends"
    )]
    CutsDoNotAlternate {
        /// The arc one level further in.
        inner: Span,
        /// The arc at fault.
        outer: Span,
    },
    /// A row is longer or shorter than the first.
    #[error("the row has {}, but the first has {expected}", counted(*.found, "arc"))]
    RaggedRow {
        /// The arcs in the first row.
        expected: usize,
        /// The arcs in this one.
        found: usize,
    },
    /// A slot is marked as ended at level 0, or below a later arc.
    #[error("a dash means that the slot has ended, so it can stand only after the slot's last arc")]
    BrokenSlot,
    /// One cell of a table is at fault.
    #[error("{place}: {cause}")]
    InCell {
        /// The cell.
        place: Place,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// A header does not name each screw once.
    #[error(
        "line {line}: the rows have arcs for {}, so the header must name {} once. \
         If the line is a title, put # before it",
        counted(*.screws, "screw"), all_screws(*.screws)
    )]
    InvalidHeader {
        /// The header's line, from 1.
        line: usize,
        /// The table's columns.
        screws: usize,
    },
    /// Rows are numbered, but not as consecutive levels.
    #[error(
        "line {line}: the level is not the next whole number: \
         number every row or none, as consecutive levels from 0 or 1"
    )]
    InvalidRowNumber {
        /// The row's line, from 1.
        line: usize,
    },
    /// A table has no screws or no levels.
    #[error(
        "a table needs at least one screw and one level: a row of arcs such as \"0-12 0-11\", \
         in plain text, CSV or Markdown"
    )]
    Empty,
    /// A quoted cell runs on over the rows below it.
    #[error("line {line}: a quote is opened and not closed")]
    #[non_exhaustive]
    UnclosedQuote {
        /// The line of the cell's row, from 1.
        line: usize,
    },
    /// A cell is in no column that the header names.
    #[error(
        "line {line}: {text:?} is in no column that the header names: \
         give its column a name, or put # before it"
    )]
    #[non_exhaustive]
    StrayCell {
        /// The cell's line, from 1.
        line: usize,
        /// The start of the cell.
        text: String,
    },
    /// A line above the rows may be a title, or a level whose arcs are spoilt.
    #[error(
        "line {line} may be a title or a level. If it is a title, put # before it. If it is a \
         level, write its arcs like 5-12: a spreadsheet makes dates of them, unless the cells are \
         formatted as text"
    )]
    #[non_exhaustive]
    DoubtfulTitle {
        /// The line, from 1.
        line: usize,
    },
    /// A row whose first column holds notes begins with `#`.
    #[error(
        "line {line} may be a comment, or a level whose note begins with #: \
         delete the line or the #"
    )]
    #[non_exhaustive]
    DoubtfulComment {
        /// The line, from 1.
        line: usize,
    },
    /// The column of this name may number the levels, but not as the rows stand.
    #[error(
        "the column {0:?} may number the levels, but the rows are not consecutive in it: \
         name it Level if it does, and delete it if not"
    )]
    DoubtfulColumn(String),
    /// Two formats give different tables. Each comes with its first row that differs.
    #[error(
        "the text has two readings: one has the row {:?}, as {}, and the other {:?}, as {}",
        .0[0].1, .0[0].0.description(), .0[1].1, .0[1].0.description()
    )]
    AmbiguousFormat([(Format, String); 2]),
    /// A file that is no table holds zero bytes, as workbooks and pictures do.
    #[error("this is not a text file: save the table as CSV or plain text, in UTF-8")]
    NotText,
    /// A file passes [`Table::MAX_FILE_BYTES`], 100,000 lines that are not empty, or 1 MiB in a
    /// line.
    #[error(
        "a table's file holds at most {} MiB, {} lines, and {} MiB in a line",
        Table::MAX_FILE_BYTES >> 20, Format::MAX_LINES, Format::MAX_LINE_BYTES >> 20
    )]
    FileTooLarge,
    /// A table passes [`Table::MAX_SCREWS`] or [`Table::MAX_LEVELS`].
    #[error("a table holds at most {} screws and {} levels", Table::MAX_SCREWS, Table::MAX_LEVELS)]
    TooLarge,
    /// A family was asked for an even number of levels.
    #[error(
        "nested and pure tables need an odd number of levels, not {0}. With an even number, a \
         slot has one cut more on one side, and its last arc still stops the cross there: the \
         puzzle is then unsolvable, or skips positions"
    )]
    EvenLevels(usize),
    /// [`Table::scaled`] cannot give this span.
    #[error(
        "a span of {from} cannot be scaled to {to}: both must be above zero, and the new angles \
         have at most 12 digits before the point and 24 after"
    )]
    #[non_exhaustive]
    CannotScale {
        /// The table's span.
        from: Angle,
        /// The span that was asked for.
        to: Angle,
    },
    /// A model would pass [`Table::MAX_MODEL_CUBES`].
    #[error(
        "the model would fill a box of {cubes} cubes, and at most {} are written",
        Table::MAX_MODEL_CUBES
    )]
    #[non_exhaustive]
    ModelTooLarge {
        /// The unit cubes in the box round it.
        cubes: u64,
    },
    /// A table of this extent was to be drawn in degrees.
    #[error("the table spans {0} degrees, which is more than a disc has: scale it down first")]
    PastFullTurn(Angle),
    /// A slack is below zero.
    #[error("the slack must be zero or more, not {0}")]
    NegativeSlack(Angle),
    /// A position is for another number of screws.
    #[error(
        "the position gives {}, but the table has {}, and each needs one",
        counted(*.found, "level"), counted(*.expected, "screw")
    )]
    WrongScrewCount {
        /// The table's screws.
        expected: usize,
        /// The position's.
        found: usize,
    },
    /// A position has a screw beyond the rim.
    #[error("screw {screw} is at level {level}, but its levels run from 0 to {outermost}")]
    NoSuchLevel {
        /// The screw.
        screw: Screw,
        /// Its level in the position.
        level: usize,
        /// The last level of its slot.
        outermost: usize,
    },
    /// A position's arcs share no angle.
    #[error(
        "the position {position} cannot exist: the arcs of {low} and {high} share no angle, \
         so the cross cannot hold both screws"
    )]
    ImpossiblePosition {
        /// The position.
        position: Position,
        /// A screw whose arc ends before that of `high` begins.
        low: Screw,
        /// The other screw.
        high: Screw,
    },
    /// A limit stopped a search. This says nothing about whether there is a solution.
    #[error("gave up without an answer ({reason})")]
    GaveUp {
        /// The limit.
        reason: Reason,
        /// What had been spent.
        stats: Stats,
    },
    /// A search failed for another reason than a limit.
    #[error(transparent)]
    Search(puzzle_graph::Error),
}

impl Error {
    /// The cell at fault.
    pub fn place(&self) -> Option<Place> {
        if let Self::InCell { place, .. } = self { Some(*place) } else { None }
    }

    /// The fault itself, wherever it was found.
    pub fn without_place(&self) -> &Self {
        if let Self::InCell { cause, .. } = self { cause } else { self }
    }

    /// Its counters are left to [`Error::spent_from`].
    #[cfg(feature = "codes")]
    pub(crate) fn gave_up(reason: Reason) -> Self {
        Self::GaveUp { reason, stats: Stats::default() }
    }

    /// Counts all the searches of a question, and not only the one that gave up.
    #[cfg(feature = "codes")]
    pub(crate) fn spent_from(self, budget: &puzzle_graph::Budget) -> Self {
        match self {
            Self::GaveUp { reason, .. } => Self::GaveUp { reason, stats: budget.stats() },
            other => other,
        }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self::InCell { place, cause: Box::new(self) }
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

/// A cell of a table, as it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// Its line of the text, from 1, if the table was read from text.
    pub line: Option<usize>,
    /// Its row among the rows of arcs, from 1.
    pub row: usize,
    /// Its column among the columns of arcs, from 1.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)?;
        self.line.map_or(Ok(()), |line| write!(f, " (line {line})"))
    }
}

/// As much of a user's text as a message needs.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn all_screws(count: usize) -> String {
    match u16::try_from(count) {
        Ok(0 | 1) => "A".into(),
        Ok(count) => format!("each of A to {}", Screw::new(count - 1)),
        Err(_) => "each".into(),
    }
}

/// Why a cell may be no arc. Spreadsheets save `5-12` as `12-May`, `5/12/2024` or `2024-05-12`.
fn likely_cause(cell: &str) -> &'static str {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let cell = cell.to_ascii_lowercase();
    let has_month = MONTHS.split(' ').any(|month| cell.contains(month));
    if cell.is_empty() {
        "; every screw needs an arc at every level, or a dash where its slot has ended"
    } else if cell.contains(char::REPLACEMENT_CHARACTER) {
        "; save the file as UTF-8, to keep its dashes and degree signs"
    } else if cell.contains(char::is_numeric) && (has_month || cell.split(['-', '/']).count() == 3)
    {
        "; if a spreadsheet made a date of it, format the cells as text and type it again"
    } else if cell.len() == 1 && cell.parse::<Screw>().is_ok() {
        "; each row is a level, and the screws are named once, above their columns"
    } else if !cell.contains(char::is_numeric) {
        "; if this is a note, put # before it"
    } else {
        ""
    }
}
