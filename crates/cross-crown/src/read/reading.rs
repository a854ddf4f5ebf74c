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

    /// What a reader of the file might overlook. None of it leaves the table in doubt.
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

/// A remark on a file that has only one reading.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// The rows were not in the order of their levels.
    Reordered,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rows were put in the order of their levels")
    }
}
