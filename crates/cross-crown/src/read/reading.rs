use std::fmt;

use crate::error::counted;
use crate::{Format, Table};

/// A table with an account of its file, from [`Table::read`].
///
/// It prints as a phrase, such as `4 screws and 5 levels, as CSV with a header`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) table: Table,
    pub(super) format: Format,
    pub(super) has_header: bool,
    pub(super) title_lines: usize,
    pub(super) unused_columns: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

impl Reading {
    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The table, by value.
    pub fn into_table(self) -> Table {
        self.table
    }

    /// The format that it was read in.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether a header named the screws. If not, the last column is screw `A`.
    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// How many lines above the rows were passed over as titles.
    pub fn title_lines(&self) -> usize {
        self.title_lines
    }

    /// The names of the columns that give neither a screw's arcs nor the levels.
    pub fn unused_columns(&self) -> &[String] {
        &self.unused_columns
    }

    /// Where the writer may have meant something else.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let screws = counted(self.table.screw_count(), "screw");
        let levels = counted(self.table.level_count(), "level");
        let order = if self.has_header { "a header" } else { "screw A in the last column" };
        write!(f, "{screws} and {levels}, as {} with {order}", self.format.description())?;
        let titles = (self.title_lines > 0).then(|| counted(self.title_lines, "title line"));
        let columns = self.unused_columns.iter().map(|name| format!("the column {name:?}"));
        let unused: Vec<_> = titles.into_iter().chain(columns).collect();
        if unused.is_empty() { Ok(()) } else { write!(f, "; not used: {}", unused.join(", ")) }
    }
}

/// A doubt about a table that was read all the same. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// The text was read as [`Format::Plain`], but is another table in this format.
    OtherFormat(Format),
    /// A line was passed over as a title, but it may be a row whose arcs are spoilt.
    #[non_exhaustive]
    SkippedLine {
        /// The line.
        line: usize,
    },
    /// A row goes on past the header's last column.
    #[non_exhaustive]
    SkippedCells {
        /// The row's line.
        line: usize,
        /// The start of what was passed over.
        text: String,
    },
    /// The numbers in the column of this name, which is not `Level`, changed the order of the rows.
    Reordered(String),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherFormat(format) => write!(
                f,
                "the commas were read as decimal marks, but as {} this is another table",
                format.description()
            ),
            Self::SkippedLine { line } => write!(
                f,
                "line {line} was taken for a title: if it is a level, write its arcs like 5-12"
            ),
            Self::SkippedCells { line, text } => {
                write!(f, "line {line}: {text:?} is in no column of the header, and was not used")
            }
            Self::Reordered(column) => write!(
                f,
                "the rows were put in the order of the column {column:?}: \
                 if its numbers are not the levels, delete it"
            ),
        }
    }
}
