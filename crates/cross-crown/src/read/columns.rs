//! Reads a delimited table with a header, and finds its columns by name.

use super::cells::{self, is_level_word, is_like_arc, level_number, without_comment};
use super::layout::{Layout, Record};
use super::rows::Rows;
use crate::error::excerpt;
use crate::{Error, Format, Reading, Screw, Span, Table, Warning};

/// The header and the records under it.
struct Sheet {
    header: Record,
    records: Vec<Record>,
}

/// `header` is its place among the layout's lines.
pub(super) fn read(layout: &Layout, header: usize, format: Format) -> Result<Reading, Error> {
    let mut records = layout.records(header, format);
    let mut sheet = Sheet { header: records.next().ok_or(Error::Empty)?, records: Vec::new() };
    let (arc_columns, screws): (Vec<_>, Vec<_>) = sheet.screw_columns().into_iter().unzip();
    let (width, line) = (sheet.header.cells.len(), sheet.header.line);
    let others: Vec<_> = (0..width).filter(|at| arc_columns.binary_search(at).is_err()).collect();
    if screws.is_empty() || others.len() > Table::MAX_SCREWS {
        return Err(Error::InvalidHeader { line, screws: width });
    }
    check_quotes(&sheet.header, screws.len())?;

    let (mut rows, mut warnings) = (Rows::default(), Vec::new());
    for mut record in records {
        check_quotes(&record, screws.len())?;
        if sheet.is_comment(&record, &arc_columns) {
            continue;
        }
        let beyond = record.cells.split_off(width.min(record.cells.len())).join("\t");
        let beyond = cells::split(without_comment(&beyond));
        let mut arcs: Vec<_> = arc_columns.iter().map(|&at| tidied(cell(&record, at))).collect();
        // An arc past the header makes the row too long, or the header too short.
        arcs.extend(beyond.iter().take_while(|cell| is_like_arc(cell)).cloned());
        rows.push(record.line, None, &arcs)?;
        if !beyond.is_empty() {
            let text = excerpt(&beyond.join(" "));
            warnings.push(Warning::SkippedCells { line: record.line, text });
        }
        // Only the other columns are kept, as the arcs' text is most of a large file.
        for &column in &arc_columns {
            record.cells[column] = String::new();
        }
        sheet.records.push(record);
    }

    let unnamed_screws = others.iter().filter(|&&column| sheet.holds_arcs(column)).count();
    if unnamed_screws > 0 {
        return Err(Error::InvalidHeader { line, screws: screws.len() + unnamed_screws });
    }
    let level_column = sheet.level_column(&others);
    if let Some(column) = level_column {
        let name = &sheet.header.cells[column];
        for (row, number) in rows.0.iter_mut().zip(sheet.numbers(column)) {
            row.number = Some(number.ok_or(Error::InvalidRowNumber { line: row.line })?);
        }
        if !is_level_word(name) && !sheet.numbers(column).is_sorted() {
            warnings.push(Warning::Reordered(excerpt(name)));
        }
    }
    let unused = others.iter().filter(|&&at| Some(at) != level_column && sheet.is_filled(at));
    Ok(Reading {
        table: rows.into_table(Some((line, &screws)))?,
        format,
        has_header: true,
        title_lines: layout.titles(header).count(),
        unused_columns: unused.map(|&column| excerpt(&sheet.header.cells[column])).collect(),
        warnings,
    })
}

impl Sheet {
    /// Each column whose name holds one screw's, as `A`, `screw_a` and `A (degrees)` do.
    fn screw_columns(&self) -> Vec<(usize, Screw)> {
        let names = &self.header.cells;
        let screw = |name: &str| {
            let mut screws = cells::screws_in(name).filter(|screw| screw.index() <= names.len());
            screws.next().filter(|_| screws.next().is_none())
        };
        names.iter().enumerate().filter_map(|(at, name)| Some((at, screw(name)?))).collect()
    }

    /// A `#` at the start hides a record, unless it begins a note in a column of notes.
    fn is_comment(&self, record: &Record, arc_columns: &[usize]) -> bool {
        let first = &self.header.cells[0];
        let begins_with_note = arc_columns[0] > 0
            && first.contains(char::is_alphabetic)
            && !is_level_word(first)
            && record.cells.len() >= self.header.cells.len();
        !begins_with_note && !cells::has_content(without_comment(&record.cells.join("\t")))
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.records.iter().map(move |record| cell(record, column))
    }

    fn is_filled(&self, column: usize) -> bool {
        self.column(column).any(|cell| !cell.is_empty())
    }

    fn holds_arcs(&self, column: usize) -> bool {
        let arcs = self.column(column).filter(|cell| tidied(cell).parse::<Span>().is_ok());
        2 * arcs.count() > self.records.len()
    }

    /// Reads `2` or `Level 2`.
    fn numbers(&self, column: usize) -> impl Iterator<Item = Option<usize>> {
        self.column(column).map(|cell| match &cells::split(without_comment(cell))[..] {
            [word, number] if is_level_word(word) => level_number(number),
            [number] => level_number(number),
            _ => None,
        })
    }

    /// The column called `Level`, or else one that numbers the rows under any other name.
    fn level_column(&self, columns: &[usize]) -> Option<usize> {
        let name = |column: usize| &self.header.cells[column];
        let counts_rows = |column| {
            let numbers: Option<Vec<_>> = self.numbers(column).collect();
            numbers.is_some_and(|mut numbers| {
                numbers.sort_unstable();
                numbers.first() <= Some(&1) && numbers.is_sorted_by(|a, b| a < b)
            })
        };
        let filled = || columns.iter().copied().filter(|&column| self.is_filled(column));
        filled()
            .find(|&column| name(column).to_ascii_lowercase().starts_with("level"))
            .or_else(|| filled().find(|&column| counts_rows(column)))
    }
}

fn cell(record: &Record, column: usize) -> &str {
    record.cells.get(column).map_or("", String::as_str)
}

/// A cell without the marks and spaces that may come with an arc.
fn tidied(cell: &str) -> String {
    <[String; 1]>::try_from(cells::split(without_comment(cell)))
        .map_or_else(|_| cell.to_owned(), |[arc]| arc)
}

/// A quote that is never closed would take the rows below it into its cell.
fn check_quotes(record: &Record, screws: usize) -> Result<(), Error> {
    let is_row =
        |line: &str| cells::split(line).iter().filter(|cell| is_like_arc(cell)).count() >= screws;
    if record.cells.iter().flat_map(|cell| cell.lines().skip(1)).any(is_row) {
        return Err(Error::UnclosedQuote { line: record.line });
    }
    Ok(())
}
