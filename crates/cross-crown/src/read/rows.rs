//! Reads rows by the order of their cells, and makes a table of rows however they were read.

use super::cells::{self, is_level_word, is_like_arc, level_number, without_comment};
use super::layout::{Layout, Line, Record};
use crate::error::excerpt;
use crate::table::{check_size, check_width};
use crate::{Error, Format, Place, Reading, Screw, Span, Table, Warning};

pub(super) struct Row {
    pub(super) line: usize,
    /// Its place among the rows as they were given, from 1.
    index: usize,
    /// The level that the text gives it.
    pub(super) number: Option<usize>,
    arcs: Vec<Span>,
}

impl Row {
    fn place(&self, column: usize) -> Place {
        Place { line: Some(self.line), row: self.index, column }
    }
}

/// Rows of equal width, in the order of the text.
#[derive(Default)]
pub(super) struct Rows(pub(super) Vec<Row>);

impl Rows {
    pub(super) fn push(
        &mut self,
        line: usize,
        number: Option<usize>,
        cells: &[String],
    ) -> Result<(), Error> {
        check_size(cells.len().max(1), self.0.len() + 1)?;
        let mut row = Row { line, index: self.0.len() + 1, number, arcs: Vec::new() };
        for (column, cell) in (1..).zip(cells) {
            row.arcs.push(cell.parse().map_err(|error: Error| error.at(row.place(column)))?);
        }
        let width = self.0.first().unwrap_or(&row).arcs.len();
        check_width(width, row.arcs.len(), |column| row.place(column))?;
        self.0.push(row);
        Ok(())
    }

    /// A header is its line and the screw of each column.
    pub(super) fn into_table(self, header: Option<(usize, &[Screw])>) -> Result<Table, Error> {
        let Self(mut rows) = self;
        let screws = rows.first().ok_or(Error::Empty)?.arcs.len();
        let columns = columns_of_screws(header, screws)?;
        sort_by_number(&mut rows)?;
        Table::from_fn(
            screws,
            rows.len(),
            |screw, level| rows[level].arcs[columns[screw]],
            |screw, level| rows[level].place(columns[screw] + 1),
        )
    }
}

/// Once the rows have begun no line is skipped, as a lost level would be another puzzle.
pub(super) fn read(layout: &Layout, format: Format) -> Result<Reading, Error> {
    let header = layout.header.as_ref().map(|at| (layout.lines[at.index].number, &*at.screws));
    let named = header.map(|(_, screws)| screws.len());
    let (mut rows, mut warnings) = (Rows::default(), Vec::new());

    let is_under_header = |title: &Line| header.is_some_and(|(line, _)| title.number > line);
    for title in layout.titles(layout.first_row).filter(is_under_header) {
        // Under a header, a line with an arc or with the shape of a row is one, faults and all.
        let cells = title.cells();
        let has_arc = cells.iter().any(|cell| cell.parse::<Span>().is_ok());
        if has_arc || named.is_some_and(|screws| is_spoilt_row(&cells, screws)) {
            rows.push(title.number, None, split_row(&cells, named).arcs)?;
        }
        warnings.push(Warning::SkippedLine { line: title.number });
    }
    for Record { line, cells } in records(layout, format) {
        if !cells.iter().any(|cell| cells::has_content(cell)) {
            continue;
        }
        let Parts { number, arcs, notes } = split_row(&cells, named);
        rows.push(line, number, arcs)?;
        if !notes.is_empty() {
            warnings.push(Warning::SkippedCells { line, text: excerpt(&notes.join(" ")) });
        }
    }
    let table = rows.into_table(header)?;
    if header.is_none() {
        let titles = layout.titles(layout.first_row);
        let doubtful = titles.filter(|title| may_be_row(&title.cells(), table.screw_count()));
        warnings.extend(doubtful.map(|title| Warning::SkippedLine { line: title.number }));
    }
    let unused_columns = notes_column(layout).into_iter().collect::<Vec<_>>();
    if !unused_columns.is_empty() {
        warnings.retain(|warning| !matches!(warning, Warning::SkippedCells { .. }));
    }
    let title_lines = layout.titles(layout.first_row).count();
    Ok(Reading {
        table,
        format,
        has_header: header.is_some(),
        title_lines,
        unused_columns,
        warnings,
    })
}

/// The rows' cells that are not empty.
fn records<'a>(layout: &'a Layout, format: Format) -> Box<dyn Iterator<Item = Record> + 'a> {
    if format == Format::Plain {
        let lines = layout.lines[layout.first_row..].iter();
        return Box::new(lines.map(|line| Record { line: line.number, cells: line.cells() }));
    }
    Box::new(layout.records(layout.first_row, format).map(|Record { line, cells }| {
        // With tabs between them the cells stay apart, whatever else is in them.
        Record { line, cells: cells::split(without_comment(&cells.join("\t"))) }
    }))
}

/// What the header says after its last screw, unless that heads the levels.
fn notes_column(layout: &Layout) -> Option<String> {
    let header = layout.header.as_ref()?;
    let cells = layout.lines[header.index].cells();
    let last = cells.iter().rposition(|cell| cell.parse().ok().as_ref() == header.screws.last())?;
    let rest = cells[last + 1..].join(" ");
    (rest.starts_with(char::is_alphabetic) && !is_level_word(&rest)).then(|| excerpt(&rest))
}

/// Whether a title has figures enough for a row, and is not the 0, 1, 2 that pandas calls columns.
fn may_be_row(cells: &[String], screws: usize) -> bool {
    let counts = cells.iter().zip(0..).all(|(cell, column)| level_number(cell) == Some(column));
    let figures = cells.iter().filter(|cell| cell.contains(char::is_numeric)).count();
    !counts && figures >= screws || is_spoilt_row(cells, screws)
}

/// Whether a title has the shape of a row, as when a spreadsheet made dates of its arcs.
fn is_spoilt_row(cells: &[String], screws: usize) -> bool {
    let arcs = split_row(cells, None).arcs;
    // Plain numbers are the names that programs give to columns.
    let is_spoilt =
        |cell: &&String| cell.contains(char::is_numeric) && !cell.chars().all(char::is_numeric);
    arcs.len() == screws && 2 * arcs.iter().filter(is_spoilt).count() > screws
}

pub(super) struct Parts<'a> {
    number: Option<usize>,
    pub(super) arcs: &'a [String],
    notes: &'a [String],
}

/// Only a header, of so many screws, tells where the arcs end and notes begin.
pub(super) fn split_row(cells: &[String], screws: Option<usize>) -> Parts<'_> {
    let numbered = || {
        let (label, rest) = cells[usize::from(is_level_word(cells.first()?))..].split_first()?;
        Some((Some(level_number(label)?), rest))
    };
    let (number, rest) = numbered().unwrap_or((None, cells));
    match screws.and_then(|screws| rest.split_at_checked(screws)) {
        Some((arcs, [last])) if number.is_none() && level_number(last).is_some() => {
            Parts { number: level_number(last), arcs, notes: &[] }
        }
        Some((arcs, notes)) if !notes.first().is_some_and(|note| is_like_arc(note)) => {
            Parts { number, arcs, notes }
        }
        _ => Parts { number, arcs: rest, notes: &[] },
    }
}

/// The column, from 0, of each screw from `A` on.
fn columns_of_screws(
    header: Option<(usize, &[Screw])>,
    screws: usize,
) -> Result<Vec<usize>, Error> {
    let Some((line, names)) = header else { return Ok((0..screws).rev().collect()) };
    let mut columns: Vec<_> = (0..names.len()).collect();
    columns.sort_by_key(|&column| names[column]);
    let is_complete = columns.iter().map(|&column| names[column].index()).eq(0..screws);
    if is_complete { Ok(columns) } else { Err(Error::InvalidHeader { line, screws }) }
}

fn sort_by_number(rows: &mut [Row]) -> Result<(), Error> {
    rows.sort_by_key(|row| row.number);
    let first = rows[0].number.map(|number| number.min(1));
    let wrong = rows.iter().enumerate().find(|(at, row)| row.number != first.map(|n| n + at));
    wrong.map_or(Ok(()), |(_, row)| Err(Error::InvalidRowNumber { line: row.line }))
}
