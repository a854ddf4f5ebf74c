//! A position as it was written, before it meets a board.

use super::goal::check_numbering;
use super::notation;
use super::rows::{self, Row};
use crate::{BLANK, Board, Error, Position, Token, Warning};

#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub(super) tokens: Vec<Token>,
    pub(super) warning: Option<Warning>,
    /// Each row's line, and where its tokens end.
    rows: Vec<(usize, usize)>,
}

impl Written {
    /// Reads one position, under its size line if it has one.
    pub(super) fn with_size_line(rows: &[Row], cells: Option<usize>) -> Result<Self, Error> {
        let Some((height, width)) = rows::declared_size(rows) else {
            return notation::read(rows, cells);
        };
        let declared = height.saturating_mul(width);
        let mut written = notation::read(&rows[1..], Some(declared))?;
        let found = written.tokens.len();
        if written.rows.len() == height {
            written.check_width(width)?;
        }
        if declared != found {
            return Err(Error::Header { what: "cells", declared, found }.on_line(rows[0].line));
        }
        if written.rows.len() != height {
            let line = |row: usize| row as u64 * (rows.len() - 1) as u64 / height as u64;
            written.rows = (0..height)
                .map(|row| (rows[1 + line(row) as usize].line, (row + 1) * width))
                .collect();
        }
        Ok(written)
    }

    /// Makes a row of the tokens since the last one.
    pub(super) fn end_row(&mut self, line: usize) {
        self.rows.push((line, self.tokens.len()));
    }

    fn row_lengths(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut begin = 0;
        self.rows.iter().map(move |&(line, end)| (line, end - std::mem::replace(&mut begin, end)))
    }

    pub(super) fn has_blank(&self) -> bool {
        self.tokens.contains(&BLANK)
    }

    /// Whether its tokens are 1, 2, 3 and so on, once each.
    pub(super) fn is_numbered(&self) -> bool {
        check_numbering(&self.tokens).is_ok()
    }

    /// Whether it numbers all its cells from 1, as those do who give the blank the highest number.
    pub(super) fn counts_from_one(&self) -> bool {
        self.tokens.len() > 1 && !self.has_blank() && self.is_numbered()
    }

    /// Makes the highest number the blank where that is the only way to have one, and gives what
    /// there is to warn of.
    pub(super) fn settle_blank(&mut self) -> Option<Warning> {
        if self.counts_from_one() {
            let highest = self.tokens.iter_mut().max()?;
            self.warning = Some(Warning::HighestIsBlank(std::mem::replace(highest, BLANK)));
        } else if self.tokens.len() > 1 && self.tokens.iter().all(|&token| token == BLANK) {
            self.warning = Some(Warning::NoToken);
        }
        self.warning
    }

    /// The rows and columns, if several rows were written.
    pub(super) fn shape(&self) -> Result<Option<(usize, usize)>, Error> {
        if self.rows.len() <= 1 {
            return Ok(None);
        }
        // The middle length is the one meant, even if the first row is the faulty one.
        let mut lengths: Vec<usize> = self.row_lengths().map(|(_, length)| length).collect();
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
        match self.row_lengths().find(|&(_, length)| length != expected) {
            Some((line, found)) => Err(Error::RaggedRow { found, expected }.on_line(line)),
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
        let row = self.rows.iter().find(|&&(_, end)| culprit.unwrap_or(0) < end);
        error.on_line(row.unwrap_or(&self.rows[0]).0)
    }
}
