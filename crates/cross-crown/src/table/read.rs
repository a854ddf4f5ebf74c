//! Finds the header and the rows in a text.

use std::str::FromStr;

use super::{cells, check_size, check_width};
use crate::{Error, Place, Screw, Span, Table};

struct Row {
    line: usize,
    /// Its place among the rows as they were given, from 1.
    index: usize,
    /// The level that its first column gives it.
    number: Option<usize>,
    arcs: Vec<Span>,
}

impl Row {
    fn place(&self, column: usize) -> Place {
        Place { line: Some(self.line), row: self.index, column }
    }
}

impl FromStr for Table {
    type Err = Error;

    /// Takes time linear in the text.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut header: Option<(usize, Vec<Screw>)> = None;
        let mut rows: Vec<Row> = Vec::new();
        for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let cells = cells::split(without_comment(text));
            let (number, arcs) = split_row(&cells, header.as_ref().map(|(_, names)| names.len()));
            if !cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
                continue;
            }
            // Once the rows have begun nothing is skipped, as a lost level would be another puzzle.
            if rows.is_empty() && !is_row(arcs) {
                header = screw_names(&cells).map(|names| (line, names)).or(header);
                continue;
            }
            check_size(arcs.len().max(1), rows.len() + 1)?;
            let mut row = Row { line, index: rows.len() + 1, number, arcs: Vec::new() };
            for (column, cell) in (1..).zip(arcs) {
                row.arcs.push(cell.parse().map_err(|error: Error| error.at(row.place(column)))?);
            }
            let width = rows.first().unwrap_or(&row).arcs.len();
            check_width(width, row.arcs.len(), |column| row.place(column))?;
            rows.push(row);
        }
        let screws = rows.first().ok_or(Error::Empty)?.arcs.len();
        let columns = columns_of_screws(header, screws)?;
        sort_by_number(&mut rows)?;
        Self::from_fn(
            screws,
            rows.len(),
            |screw, level| rows[level].arcs[columns[screw]],
            |screw, level| rows[level].place(columns[screw] + 1),
        )
    }
}

/// A `#` begins a comment, unless it heads the level numbers or is a spreadsheet's error value.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "VALUE!", "REF!", "NAME?", "DIV/0!", "NUM!", "NULL!"];
    let Some((before, after)) = line.split_once('#') else { return line };
    let cells = cells::split(after);
    let is_header = cells.iter().all(|cell| cell.len() == 1) && screw_names(&cells).is_some();
    if is_header || ERRORS.iter().any(|error| after.starts_with(error)) { line } else { before }
}

/// A row's level number and its arcs. Only a header tells where the arcs end and notes begin.
fn split_row(cells: &[String], screws: Option<usize>) -> (Option<usize>, &[String]) {
    let is_word = |cell: &String| ["level", "row"].iter().any(|w| cell.eq_ignore_ascii_case(w));
    let numbered = || {
        let (label, rest) = cells[usize::from(is_word(cells.first()?))..].split_first()?;
        Some((Some(level_number(label)?), rest))
    };
    let (number, rest) = numbered().unwrap_or((None, cells));
    match screws.and_then(|screws| rest.split_at_checked(screws)) {
        Some((arcs, [note])) if number.is_none() && !is_like_arc(note) => {
            (level_number(note), arcs)
        }
        Some((arcs, notes)) if !notes.first().is_some_and(|note| is_like_arc(note)) => {
            (number, arcs)
        }
        _ => (number, rest),
    }
}

/// Reads `2`, `2:`, `2.0` or `L2`.
fn level_number(label: &str) -> Option<usize> {
    let digits = label.trim_start_matches(['L', 'l']).trim_end_matches([':', '.', ')']);
    digits.trim_end_matches(".0").parse().ok()
}

fn is_like_arc(cell: &str) -> bool {
    let letters = cell.chars().filter(|c| c.is_alphabetic()).count();
    letters <= 1 && cell.split('-').filter(|part| !part.is_empty()).count() == 2
}

/// Tells the first row, even with slips in it, from a title that holds a date or a range of years.
fn is_row(cells: &[String]) -> bool {
    let is_word = |cell: &&String| cell.starts_with(char::is_alphabetic) && !is_like_arc(cell);
    let arcs = cells.iter().filter(|cell| is_like_arc(cell)).count();
    arcs > cells.iter().filter(is_word).count()
        || cells.first().is_some_and(|cell| cell.parse::<Span>().is_ok())
}

/// The screws that a line names, if it looks like a header: `A` and `B` are among its words.
fn screw_names(cells: &[String]) -> Option<Vec<Screw>> {
    let words = cells.iter().flat_map(|cell| cell.split(|c: char| !c.is_alphabetic()));
    let names: Vec<Screw> = words.filter_map(|word| word.parse().ok()).collect();
    // Short words such as "No" are names too, but only in a table that wide.
    let names: Vec<_> = names.iter().copied().filter(|name| name.index() <= names.len()).collect();
    (names.contains(&Screw::new(0)) && names.contains(&Screw::new(1))).then_some(names)
}

/// The column, from 0, of each screw from `A` on.
fn columns_of_screws(
    header: Option<(usize, Vec<Screw>)>,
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
