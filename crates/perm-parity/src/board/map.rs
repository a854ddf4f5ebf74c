//! Boards drawn as rows of characters.

use super::{Board, Steps};
use crate::{Error, text};

const CELL: char = '.';
const MARKS: [char; 5] = [CELL, '#', '@', 'T', 'O'];

fn marks(line: &str) -> impl Iterator<Item = char> {
    text::words(line).flat_map(str::chars)
}

/// Goes by the majority, so that a slip in a row is reported as one.
fn looks_like_row(line: &str) -> bool {
    2 * marks(line).filter(|mark| MARKS.contains(mark)).count() > marks(line).count()
}

fn ends_header(line: &str) -> bool {
    text::words(line).map(str::to_lowercase).eq(["map"])
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text::lines(text).filter(|(_, line)| marks(line).next().is_some())
}

/// Whether the text is meant as a map rather than as a list of edges.
pub(super) fn is_map(text: &str) -> bool {
    let lines = || filled_lines(text).map(|(_, line)| line);
    let body = || lines().skip_while(|line| !looks_like_row(line));
    let declares = |key| lines().take(8).any(|line| declared(line, key).is_some());
    declares("height") && declares("width") && lines().any(ends_header)
        || body().any(|line| looks_like_row(line) && line.contains(CELL))
            && 2 * body().filter(|line| looks_like_row(line)).count() > body().count()
}

fn declared(line: &str, key: &str) -> Option<usize> {
    let mut words = text::words(line);
    words.next().filter(|word| word.eq_ignore_ascii_case(key))?;
    text::whole(words.next()?)
}

/// The marks of a row, which are either run together or all set apart.
fn read_row(line: &str) -> Result<Vec<bool>, Error> {
    if let Some(mark) = marks(line).find(|mark| !MARKS.contains(mark)) {
        return Err(Error::syntax(&mark.to_string(), "`.` for a cell, or one of `#@TO` for none"));
    }
    let row: Vec<bool> = marks(line).map(|mark| mark == CELL).collect();
    if ![1, row.len()].contains(&text::words(line).count()) {
        return Err(Error::syntax(line, "a row without gaps: `#` marks a missing cell"));
    }
    Ok(row)
}

/// How many lines come before the first row: a Moving AI header, or a title.
fn header_length(lines: &[(usize, &str)]) -> usize {
    if let Some(at) = lines.iter().position(|(_, line)| ends_header(line)) {
        return at + 1;
    }
    let first = lines.iter().position(|(_, line)| looks_like_row(line)).unwrap_or(0);
    // One word as wide as the map is a row with strange marks, not a title.
    let width = lines.get(first).map_or(0, |(_, line)| marks(line).count());
    let is_row = |line| text::words(line).map(|word| word.chars().count()).eq([width]);
    lines[..first].iter().position(|(_, line)| is_row(line)).unwrap_or(first)
}

impl Board {
    /// Reads a map: rows in which `.` is a cell and `#`, `@`, `T` or `O` is none, with or without
    /// the Moving AI header. Linear in the length of the text.
    ///
    /// # Errors
    /// For any other mark, ragged rows, a size that differs from the header's, or no cells.
    pub fn from_map(text: &str, steps: Steps) -> Result<Self, Error> {
        let lines: Vec<_> = filled_lines(text).collect();
        let (header, rows) = lines.split_at(header_length(&lines));
        let &(_, first) = rows.first().ok_or(Error::Empty("map"))?;
        let indent = |line: &str| line.len() - line.trim_start().len();
        let cols = marks(first).count();
        let mut squares = Vec::new();
        for &(number, line) in rows {
            let row = read_row(line).map_err(|error| error.on_line(number))?;
            if row.len() != cols {
                return Err(Error::RaggedRow { found: row.len(), expected: cols }.on_line(number));
            }
            if indent(line) != indent(first) {
                let expected = "indented like the first row: `#` marks a missing cell";
                return Err(Error::syntax(line, expected).on_line(number));
            }
            squares.extend(row);
        }
        for &(number, line) in header {
            for (key, what, found) in [("height", "rows", rows.len()), ("width", "columns", cols)] {
                if let Some(declared) = declared(line, key).filter(|&size| size != found) {
                    return Err(Error::Header { what, declared, found }.on_line(number));
                }
            }
        }
        Self::from_grid(rows.len(), cols, steps, |row, col| squares[row * cols + col])
    }
}
