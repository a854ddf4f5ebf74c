//! A text that holds one position.

use std::borrow::Cow;

use super::goal::check_numbering;
use super::notation;
use super::rows::{self, Row};
use super::written::Written;
use crate::{BLANK, Board, Error, text};

/// What is known of a position before it is read.
#[derive(Clone, Debug, Default)]
pub(super) struct Expected {
    pub(super) board: Option<Board>,
    pub(super) cells: Option<usize>,
    /// The goal is a named one, so no token repeats.
    pub(super) is_numbered: bool,
}

impl Expected {
    /// Reads all of `text` as one position.
    pub(super) fn read(&self, text: &str) -> Result<Written, Error> {
        let text = self.without_holes(text);
        let rows = rows::of_text(&text);
        let title: usize =
            rows::lines(&rows).take_while(|line| rows::is_prose(line)).map(<[_]>::len).sum();
        // Rows of letters look like prose, so they have the first try.
        let mut lettered = (0..title).filter_map(|skipped| notation::letters(&rows[skipped..]));
        if let Some(written) = lettered.find(Written::is_numbered) {
            return Ok(written);
        }
        let body = if title < rows.len() { &rows[title..] } else { &rows };
        let written = self.read_rows(body);
        if written.as_ref().is_ok_and(|written| self.admits(written)) {
            return written;
        }
        if let [header, below @ ..] = body
            && is_column_numbers(header.text)
            && let Ok(written) = self.read_rows(below)
            && self.admits(&written)
        {
            return Ok(written);
        }
        match count_positions(body) {
            Some(count) => Err(Error::SeveralPositions(count)),
            None => written.map_err(|error| text::foreign::refusal(&text).unwrap_or(error)),
        }
    }

    /// Only a full grid has a size line. On other boards a lone number is a short first row.
    fn read_rows(&self, rows: &[Row]) -> Result<Written, Error> {
        match &self.board {
            Some(board) if board.full_grid_size().is_none() => notation::read(rows, self.cells),
            _ => Written::with_size_line(rows, self.cells),
        }
    }

    pub(super) fn admits(&self, written: &Written) -> bool {
        match self.cells {
            Some(cells) => written.tokens.len() == cells,
            None => !self.is_numbered || written.is_numbered(),
        }
    }

    /// Keeps the `#` of a drawn board from starting a comment.
    pub(super) fn without_holes<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.board {
            Some(board) if draws_holes(text, board) => text.replace('#', " ").into(),
            _ => text.into(),
        }
    }
}

/// Whether the text draws the whole of the board's grid, with `#` wherever it has no cell.
fn draws_holes(text: &str, board: &Board) -> bool {
    let Some((rows, cols)) = board.grid_size() else { return false };
    let is_hole = |square| board.cell_at(square / cols, square % cols).is_none();
    let marks = text.split('/').flat_map(text::words).map(|word| word == "#");
    rows * cols > board.cell_count() && marks.eq((0..rows * cols).map(is_hole))
}

/// Whether a line is `0,1,2`, the header that pandas gives columns without names.
pub(super) fn is_column_numbers(line: &str) -> bool {
    let fields = line.split([',', ';', '\t']).map(|field| field.trim_matches(['"', ' ']));
    line.trim_start_matches(['"', ' ']).starts_with('0')
        && fields.clone().nth(1).is_some()
        && (0_usize..).zip(fields).all(|(at, name)| name.parse() == Ok(at))
}

/// How many positions stand one below another, perhaps each under a title or a size line.
fn count_positions(rows: &[Row]) -> Option<usize> {
    let width = rows.last()?.words().count();
    let is_row = |row: &Row| row.words().count() == width && !rows::is_prose(&[*row]);
    let rows: Vec<Row> = rows.iter().copied().filter(is_row).collect();
    let tokens = notation::read(&rows, None).ok()?.tokens;
    let count = tokens.iter().filter(|&&token| token == 1).count();
    let is_position =
        |part: &[_]| part.contains(&BLANK) && part.len() > 3 && check_numbering(part).is_ok();
    (count > 1
        && rows.len().is_multiple_of(count)
        && tokens.chunks(tokens.len() / count).all(is_position))
    .then_some(count)
}
