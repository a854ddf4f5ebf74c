//! Boards drawn as rows of characters.

use std::io::Read;

use super::{Board, BoardReader, Steps};
use crate::Error;
use crate::text::{self, Line, Lines};

/// Moving AI's ground and swamp, and the end points of its warehouses.
const CELLS: [char; 4] = ['.', 'G', 'S', 'E'];
/// Walls, the world's edge, trees and water.
const WALLS: [char; 5] = ['#', '@', 'O', 'T', 'W'];
/// The marks that a title is unlikely to be made of.
const PLAIN: [char; 5] = ['.', '#', '@', 'O', 'T'];

fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&c| !text::is_separator(c))
}

/// Goes by the majority, so that a slip in a row is reported as one.
fn looks_like_row(line: &Line) -> bool {
    let count = |kinds: &[char]| marks(&line.text).filter(|mark| kinds.contains(mark)).count();
    let (plain, all) = (count(&PLAIN), marks(&line.text).count());
    2 * plain > all || line.text.contains(['.', '#', '@']) && count(&CELLS) + count(&WALLS) == all
}

fn ends_header(line: &Line) -> bool {
    text::words(&line.text).map(str::to_lowercase).eq(["map"])
}

fn is_filled(line: &Line) -> bool {
    marks(&line.text).next().is_some()
}

fn declared(line: &Line, key: &str) -> Option<usize> {
    let mut words = text::words(&line.text);
    words.next().filter(|word| word.eq_ignore_ascii_case(key))?;
    text::whole(words.next()?)
}

/// Whether a file that begins with these lines is meant as a map rather than as a list of edges.
pub(super) fn is_map(head: &[Line]) -> bool {
    let lines = || head.iter().filter(|line| is_filled(line));
    let body = || lines().skip_while(|line| !looks_like_row(line));
    let declares = |key| lines().take(8).any(|line| declared(line, key).is_some());
    declares("height") && declares("width") && lines().any(ends_header)
        || body().any(|line| line.text.contains('.') && looks_like_row(line))
            && 2 * body().filter(|line| looks_like_row(line)).count() > body().count()
}

/// Appends whether each square of a row is a cell. Its marks are either run together or all apart.
fn read_row(line: &str, any_case: bool, squares: &mut Vec<bool>) -> Result<(), Error> {
    let before = squares.len();
    for mark in marks(line) {
        let kind = if any_case { mark.to_ascii_uppercase() } else { mark };
        if !CELLS.contains(&kind) && !WALLS.contains(&kind) {
            let expected = "one of `.GSE` for a cell, or of `#@OTW` for none";
            return Err(Error::syntax(&mark.to_string(), expected));
        }
        squares.push(CELLS.contains(&kind));
    }
    if ![1, squares.len() - before].contains(&text::words(line).count()) {
        return Err(Error::syntax(line, "a row without gaps: `#` marks a missing cell"));
    }
    Ok(())
}

/// How many lines come before the first row, in a map without the Moving AI header.
fn title_length(lines: &[Line]) -> usize {
    let first = lines.iter().position(looks_like_row).unwrap_or(0);
    // One word as wide as the map is a row with strange marks, not a title.
    let width = lines.get(first).map_or(0, |line| marks(&line.text).count());
    let is_row = |line: &Line| {
        text::words(&line.text).map(|word| word.chars().count()).eq([width])
            || marks(&line.text).count() == width
                && marks(&line.text).all(|mark| CELLS.contains(&mark) || WALLS.contains(&mark))
    };
    lines[..first].iter().position(is_row).unwrap_or(first)
}

pub(super) fn read(
    mut head: Vec<Line>,
    lines: Lines<impl Read>,
    steps: Steps,
) -> Result<Board, Error> {
    head.retain(is_filled);
    let header_end = head.iter().position(ends_header).map(|at| at + 1);
    let body = head.split_off(header_end.unwrap_or_else(|| title_length(&head)));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let first = &body.first().ok_or(Error::Empty("map"))?.text;
    let (cols, margin) = (marks(first).count(), indent(first));
    let (mut squares, mut rows) = (Vec::new(), 0);
    for line in body.into_iter().map(Ok).chain(lines) {
        let line = line?;
        if !is_filled(&line) {
            continue;
        }
        let (Line { number, text }, before) = (line, squares.len());
        read_row(&text, header_end.is_some(), &mut squares)
            .map_err(|error| error.on_line(number))?;
        rows += 1;
        if squares.len() - before != cols {
            return Err(
                Error::RaggedRow { found: squares.len() - before, expected: cols }.on_line(number)
            );
        }
        if indent(&text) != margin {
            let expected = "indented like the first row: `#` marks a missing cell";
            return Err(Error::syntax(&text, expected).on_line(number));
        }
        if squares.len() > Board::MAX_CELLS {
            return Err(Error::GridSize { rows, cols }.on_line(number));
        }
    }
    for line in &head {
        for (key, what, found) in [("height", "rows", rows), ("width", "columns", cols)] {
            if let Some(declared) = declared(line, key).filter(|&size| size != found) {
                return Err(Error::Header { what, declared, found }.on_line(line.number));
            }
        }
    }
    Board::from_grid(rows, cols, steps, |row, col| squares[row * cols + col])
}

impl Board {
    /// Reads a map, with or without the Moving AI header: rows in which `.`, `G`, `S` or `E` is a
    /// cell, and `#`, `@`, `O`, `T` or `W` is none. Linear in the length of the text.
    ///
    /// # Errors
    /// For any other mark, ragged rows, a size that differs from the header's, or no cells.
    pub fn from_map(text: &str, steps: Steps) -> Result<Self, Error> {
        Ok(BoardReader::new().map(steps).read(text.as_bytes())?.into_board())
    }
}
