//! The one spelling of a table that it prints, parses and is stored in.

use std::fmt;
use std::str::FromStr;

use super::rows::{ENDED, Rows};
use crate::{Error, Screw, Span, Table};

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = |screw: Screw| {
            let arcs = self.slot(screw).iter().map(Span::to_string);
            let cells: Vec<_> = std::iter::once(screw.to_string()).chain(arcs).collect();
            let widest = cells.iter().map(String::len).max().unwrap_or(0);
            (cells, if screw.index() == 0 { 0 } else { widest + 2 })
        };
        let columns: Vec<_> = self.screws().rev().map(column).collect();
        for row in 0..=self.level_count() {
            for (cells, width) in &columns {
                write!(f, "{:width$}", cells.get(row).map_or(ENDED, String::as_str))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for Table {
    type Err = Error;

    /// Reads a table as it prints, with or without its header.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut lines =
            (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()).peekable();
        let header = lines.clone().next().and_then(|(line, text)| {
            let names = text.split_whitespace().map(|name| name.parse().ok());
            Some((line, names.collect::<Option<Vec<Screw>>>()?))
        });
        lines.next_if(|_| header.is_some());
        let mut rows = Rows::default();
        for (line, text) in lines {
            rows.push(line, None, text.split_whitespace())?;
        }
        rows.into_table(header.as_ref().map(|(line, names)| (*line, &names[..])))
    }
}
