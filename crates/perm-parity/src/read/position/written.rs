//! A position as it was written, before it meets a board.

use super::rows::ANY;
use crate::position::{self, misnumbered};
use crate::read::{Error, ErrorKind, Unit, Warning};
use crate::{BLANK, Board, Token};

/// Rows and columns.
pub(super) type Size = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Written {
    pub(super) tokens: Vec<Token>,
    pub(super) warning: Option<Warning>,
    /// Each row's line, and where its tokens end.
    rows: Vec<(usize, usize)>,
}

impl Written {
    /// Makes a row of the tokens since the last one.
    pub(super) fn end_row(&mut self, line: usize) {
        self.rows.push((line, self.tokens.len()));
    }

    /// Gives it the size that this line declares.
    pub(super) fn sized(mut self, (height, width): Size, line: usize) -> Result<Self, Error> {
        let (declared, found) = (height.saturating_mul(width), self.tokens.len());
        if self.rows.len() == height {
            self.check_width(width)?;
        }
        if declared != found {
            return Err(ErrorKind::Miscounted(Unit::Cells, declared, found).on(line));
        }
        self.rows = (0..height).map(|row| (self.line_of(row * width), (row + 1) * width)).collect();
        Ok(self)
    }

    /// Makes the highest number the blank, where all cells are numbered from 1.
    pub(super) fn with_blank(mut self) -> Self {
        if self.counts_from_one()
            && let Some(highest) = self.tokens.iter_mut().max()
        {
            self.warning = Some(Warning::HighestIsBlank(std::mem::replace(highest, BLANK)));
        }
        self
    }

    /// Whether it has a blank, or a `?` that may take one.
    pub(super) fn has_blank(&self) -> bool {
        self.tokens.contains(&BLANK) || self.tokens.contains(&ANY)
    }

    /// Whether its tokens are 1, 2, 3 and so on, once each.
    pub(super) fn is_numbered(&self) -> bool {
        misnumbered(&self.tokens).is_none()
    }

    pub(super) fn counts_from_one(&self) -> bool {
        self.tokens.len() > 1 && !self.has_blank() && self.is_numbered()
    }

    fn row_lengths(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut begin = 0;
        self.rows.iter().map(move |&(line, end)| (line, end - std::mem::replace(&mut begin, end)))
    }

    fn check_width(&self, width: usize) -> Result<(), Error> {
        let ragged = self.row_lengths().find(|&(_, length)| length != width);
        ragged.map_or(Ok(()), |(line, found)| {
            Err(ErrorKind::Ragged(Unit::Cells, found, width).on(line))
        })
    }

    /// The rows and columns, if several rows were written.
    pub(super) fn shape(&self) -> Result<Option<Size>, Error> {
        if self.rows.len() <= 1 {
            return Ok(None);
        }
        // The middle length is the one meant, even if the first row is the faulty one.
        let mut lengths: Vec<usize> = self.row_lengths().map(|(_, length)| length).collect();
        let width = *lengths.select_nth_unstable(self.rows.len() / 2).1;
        self.check_width(width).map(|()| Some((self.rows.len(), width)))
    }

    /// The rectangle that the rows imply, or else a square count.
    pub(super) fn implied_size(&self) -> Result<Size, Error> {
        let (count, side) = (self.tokens.len(), self.tokens.len().isqrt());
        let square = (side * side == count).then_some((side, side));
        self.shape()?.or(square).ok_or_else(|| self.locate(ErrorKind::NotSquare(count)))
    }

    /// Checks the count, and that any rows are the board's.
    pub(super) fn check_fit(&self, board: &Board) -> Result<(), Error> {
        let (found, expected) = (self.tokens.len(), board.cell_count());
        let size = board.full_grid_size();
        let shape = if size.is_some() { self.shape()? } else { None };
        match shape.zip(size) {
            _ if found != expected => {
                Err(self.locate(position::Error::WrongCount { found, expected }))
            }
            // A single column is a plain list.
            Some((shape, size)) if shape != size && shape.1 > 1 => {
                Err(self.locate(ErrorKind::WrongShape(shape, size)))
            }
            _ => Ok(()),
        }
    }

    fn line_of(&self, cell: usize) -> usize {
        self.rows[self.rows.partition_point(|&(_, end)| end <= cell).min(self.rows.len() - 1)].0
    }

    /// Gives a fault the line of the token that it is about, or else the first line.
    pub(super) fn locate(&self, kind: impl Into<ErrorKind>) -> Error {
        let kind = kind.into();
        let culprit = match kind {
            ErrorKind::Misnumbered(token, ..)
            | ErrorKind::Position(position::Error::TokensDiffer { token, .. }) => {
                self.tokens.iter().rposition(|&own| own == token)
            }
            _ => None,
        };
        kind.on(self.line_of(culprit.unwrap_or(0)))
    }
}
