//! A table from the cells of its rows, however a text gave them.

use super::check_size;
use crate::{Error, Place, Screw, Span, Table};

/// What stands for an arc where a slot has ended.
pub(crate) const ENDED: &str = "-";

struct Row {
    line: usize,
    /// Its place among the rows as they were given, from 1.
    index: usize,
    /// The level that the text gives it.
    number: Option<usize>,
    arcs: Vec<Option<Span>>,
}

impl Row {
    fn place(&self, column: usize) -> Place {
        Place { line: Some(self.line), row: self.index, column: column + 1 }
    }
}

/// Rows of equal width, in the order of the text.
#[derive(Default)]
pub(crate) struct Rows(Vec<Row>);

impl Rows {
    pub(crate) fn push<'a>(
        &mut self,
        line: usize,
        number: Option<usize>,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<(), Error> {
        let mut row = Row { line, index: self.0.len() + 1, number, arcs: Vec::new() };
        for (column, cell) in cells.enumerate() {
            check_size(column + 1, row.index)?;
            let arc = (cell != ENDED).then(|| cell.parse::<Span>()).transpose();
            row.arcs.push(arc.map_err(|error| error.at(row.place(column)))?);
        }
        let (expected, found) = (self.0.first().unwrap_or(&row).arcs.len(), row.arcs.len());
        if found != expected {
            return Err(Error::RaggedRow { expected, found }.at(row.place(found.min(expected))));
        }
        self.0.push(row);
        Ok(())
    }

    /// A header is its line and the screw of each column.
    pub(crate) fn into_table(self, header: Option<(usize, &[Screw])>) -> Result<Table, Error> {
        let Self(mut rows) = self;
        let screws = rows.first().ok_or(Error::Empty)?.arcs.len();
        let columns = columns_of_screws(header, screws)?;
        sort_by_number(&mut rows)?;
        let slot = |&column: &usize| {
            let slot: Vec<_> = rows.iter().map_while(|row| row.arcs[column]).collect();
            let rest = &rows[slot.len()..];
            if slot.is_empty() || rest.iter().any(|row| row.arcs[column].is_some()) {
                return Err(Error::BrokenSlot.at(rest[0].place(column)));
            }
            Ok(slot)
        };
        let slots = columns.iter().map(slot).collect::<Result<Vec<_>, _>>()?;
        Table::from_slots_at(slots, |screw, level| rows[level].place(columns[screw]))
    }
}

/// The column, from 0, of each screw from `A` on.
fn columns_of_screws(
    header: Option<(usize, &[Screw])>,
    screws: usize,
) -> Result<Vec<usize>, Error> {
    let Some((line, names)) = header else { return Ok((0..screws).rev().collect()) };
    let mut columns: Vec<_> = (0..names.len()).collect();
    columns.sort_unstable_by_key(|&column| names[column]);
    let is_complete = columns.iter().map(|&column| names[column].index()).eq(0..screws);
    if is_complete { Ok(columns) } else { Err(Error::InvalidHeader { line, screws }) }
}

fn sort_by_number(rows: &mut [Row]) -> Result<(), Error> {
    rows.sort_unstable_by_key(|row| (row.number, row.index));
    let first = rows[0].number.map(|number| number.min(1));
    let wrong = rows.iter().enumerate().find(|(at, row)| row.number != first.map(|n| n + at));
    wrong.map_or(Ok(()), |(_, row)| Err(Error::InvalidRowNumber { line: row.line }))
}
