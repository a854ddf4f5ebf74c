//! Board files.

mod dimacs;
mod fields;
mod lists;
mod map;
mod names;
mod table;

use std::io::Read;

pub use self::map::{Map, Terrain};
use super::{BoardFormat, Error, Warning, read_text};
use crate::{Board, Steps};

/// Reads board files, and tells what it made of them.
///
/// Cells are in numeric order if all their names are numbers, in reading order if all are
/// coordinates such as `(2, 0)`, and otherwise as they first appear.
///
/// ```
/// use perm_parity::board::{BoardReader, Format};
///
/// let file = BoardReader::new().read("from,to\nhall,den\nden,attic\n".as_bytes())?;
/// assert_eq!((file.format(), file.board().edge_count()), (Format::Table, 2));
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BoardReader {
    format: Option<BoardFormat>,
    steps: Option<Steps>,
}

/// A board, and how its file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFile {
    board: Board,
    format: BoardFormat,
    warning: Option<Warning>,
}

impl BoardFile {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board alone.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The format that the file was read as.
    pub fn format(&self) -> BoardFormat {
        self.format
    }

    /// What the file has that the board does not.
    pub fn warnings(&self) -> &[Warning] {
        self.warning.as_slice()
    }
}

impl BoardReader {
    /// A reader of any format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the format. Names of cells are then taken exactly as they are written.
    pub fn format(self, format: BoardFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the format as a map, whose cells are joined by these steps.
    pub fn map(self, steps: Steps) -> Self {
        Self { format: Some(BoardFormat::Map), steps: Some(steps) }
    }

    /// Reads a file to its end.
    ///
    /// # Errors
    /// If no format accounts for all of it, if two give different boards, or if it passes 2²⁴
    /// cells, 2²⁶ edges or 2³⁰ bytes.
    pub fn read(&self, source: impl Read) -> Result<BoardFile, Error> {
        let (text, is_named) = (read_text(source)?, self.format.is_some());
        // These three announce themselves. Plain lists do not, so each kind of them is tried.
        let format = self.format.or_else(|| {
            (map::is_announced(&text).then_some(BoardFormat::Map))
                .or_else(|| dimacs::is_announced(&text).then_some(BoardFormat::Dimacs))
                .or_else(|| table::is_announced(&text).then_some(BoardFormat::Table))
        });
        let file = |board, format| BoardFile { board, format, warning: None };
        Ok(match format {
            Some(format @ BoardFormat::Map) => {
                file(text.parse::<Map>()?.board(self.steps.unwrap_or(Steps::Side))?, format)
            }
            Some(format @ BoardFormat::Dimacs) => file(dimacs::read(&text)?, format),
            Some(format @ BoardFormat::Table) => file(table::read(&text, is_named)?, format),
            _ => {
                let lists::Reading { board, format, has_loop, .. } = lists::read(&text, format)?;
                BoardFile { board, format, warning: has_loop.then_some(Warning::Loop) }
            }
        })
    }
}
