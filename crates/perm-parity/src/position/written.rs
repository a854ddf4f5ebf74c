//! A position as it was written, before it meets a board.

use super::rows::{self, Row};
use crate::{BLANK, Board, Error, Position, Token, text};

#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub(super) tokens: Vec<Token>,
    /// Each row's line and length.
    rows: Vec<(usize, usize)>,
}

impl Written {
    /// Reads one position, under its size line if it has one.
    pub(super) fn with_size_line(rows: &[Row]) -> Result<Self, Error> {
        let Some((height, width)) = rows::declared_size(rows) else { return Self::new(rows) };
        let mut written = Self::new(&rows[1..])?;
        let (declared, found) = (height.saturating_mul(width), written.tokens.len());
        if written.rows.len() == height {
            written.check_width(width)?;
        }
        if declared != found {
            return Err(Error::Header { what: "cells", declared, found }.on_line(rows[0].line));
        }
        if written.rows.len() != height {
            written.rows = (0..height)
                .map(|row| (rows[1 + row * (rows.len() - 1) / height].line, width))
                .collect();
        }
        Ok(written)
    }

    pub(super) fn new(rows: &[Row]) -> Result<Self, Error> {
        if rows.is_empty() {
            return Err(Error::Empty("position"));
        }
        let has_blank = rows.iter().flat_map(Row::words).any(|w| rows::token(w) == Some(BLANK));
        if !has_blank && let Some(other) = Self::run_together(rows).or_else(|| Self::sheet(rows)) {
            return Ok(other);
        }
        let mut written = Self::default();
        for row in rows {
            let token = |word| {
                rows::token(word).ok_or_else(|| {
                    Error::syntax(word, "a token's number or a blank").on_line(row.line)
                })
            };
            written.push(row.line, row.words().map(token).collect::<Result<_, _>>()?);
        }
        Ok(written)
    }

    fn push(&mut self, line: usize, row: Vec<Token>) {
        self.rows.push((line, row.len()));
        self.tokens.extend(row);
    }

    /// Reads `123456780`, `123/456/780` and `123 456 780`.
    fn run_together(rows: &[Row]) -> Option<Self> {
        let count = rows.iter().flat_map(Row::words).count();
        let mut written = Self::default();
        for row in rows {
            for word in row.words() {
                let fits = count == rows.len() || rows.len() == 1 && word.len() == count;
                written
                    .push(row.line, rows::digits(word).filter(|_| fits && !word.contains(".0"))?);
            }
        }
        written.tokens.contains(&BLANK).then_some(written)
    }

    /// Reads a spreadsheet whose blanks were left empty.
    fn sheet(rows: &[Row]) -> Option<Self> {
        let is_filled = |field: &&str| !field.is_empty();
        let left = rows.iter().filter_map(|row| row.fields.iter().position(is_filled)).min()?;
        let right = rows.iter().filter_map(|row| row.fields.iter().rposition(is_filled)).max()?;
        let mut written = Self::default();
        for row in rows {
            let token = |field| if is_filled(field) { rows::token(field) } else { Some(BLANK) };
            let fields = row.fields.get(left..=right)?;
            written.push(row.line, fields.iter().map(token).collect::<Option<_>>()?);
        }
        let is_even = rows.iter().all(|row| row.fields.len() == rows[0].fields.len());
        (is_even && written.tokens.contains(&BLANK)).then_some(written)
    }

    /// The rows and columns, if several rows were written.
    pub(super) fn shape(&self) -> Result<Option<(usize, usize)>, Error> {
        if self.rows.len() == 1 {
            return Ok(None);
        }
        // The middle length is the one meant, even if the first row is the faulty one.
        let mut lengths: Vec<usize> = self.rows.iter().map(|&(_, length)| length).collect();
        let width = *lengths.select_nth_unstable(self.rows.len() / 2).1;
        self.check_width(width)?;
        Ok(Some((self.rows.len(), width)))
    }

    /// The rectangle that the rows imply, or else a square count.
    pub(super) fn implied_size(&self) -> Result<(usize, usize), Error> {
        let (count, side) = (self.tokens.len(), self.tokens.len().isqrt());
        let square = (side * side == count).then_some((side, side));
        self.shape()?.or(square).ok_or_else(|| self.locate(Error::NotSquare(count)))
    }

    fn check_width(&self, expected: usize) -> Result<(), Error> {
        match self.rows.iter().find(|&&(_, length)| length != expected) {
            Some(&(line, found)) => Err(Error::RaggedRow { found, expected }.on_line(line)),
            None => Ok(()),
        }
    }

    /// Checks the count, and that any rows are the board's.
    pub(super) fn check_fit(&self, board: &Board) -> Result<(), Error> {
        let (found, expected) = (self.tokens.len(), board.cell_count());
        let shapes = match board.full_grid_size() {
            Some(size) => self.shape()?.map(|shape| (shape, size)),
            None => None,
        };
        match shapes {
            _ if found != expected => Err(self.locate(Error::WrongCount { found, expected })),
            // A single column is a plain list.
            Some((found, expected)) if found != expected && found.1 > 1 => {
                Err(self.locate(Error::WrongShape { found, expected }))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn position(&self) -> Result<Position, Error> {
        Position::new(self.tokens.clone()).map_err(|error| self.locate(error))
    }

    /// Gives `error` the line of the token that it is about, or else the first line.
    pub(super) fn locate(&self, error: Error) -> Error {
        let culprit = match error {
            Error::RepeatedToken { token, .. }
            | Error::StrayToken { token, .. }
            | Error::TokensDiffer { token, .. } => self.tokens.iter().rposition(|&t| t == token),
            _ => None,
        };
        let mut end = 0;
        let row = self.rows.iter().find(|(_, length)| {
            end += length;
            culprit.unwrap_or(0) < end
        });
        error.on_line(row.unwrap_or(&self.rows[0]).0)
    }
}

/// Whether the text draws the whole of the board's grid, with `#` wherever it has no cell.
pub(super) fn draws_holes(text: &str, board: &Board) -> bool {
    let Some((rows, cols)) = board.grid_size() else { return false };
    let is_hole = |square| board.cell_at(square / cols, square % cols).is_none();
    let marks = text.split('/').flat_map(text::words).map(|word| word == "#");
    rows * cols > board.cell_count() && marks.eq((0..rows * cols).map(is_hole))
}
