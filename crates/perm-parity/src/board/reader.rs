//! Board files: telling their format, and handing each to its reader.

use std::io::Read;

use super::{Board, Steps, dimacs, edge_list, edge_table, map};
use crate::text::{self, Line, Lines};
use crate::{Error, Warning};

/// The most edges that a file may list: those of the largest grid, with knight's moves.
pub(super) const MAX_EDGES: usize = 1 << 26;

/// How a file writes a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `U V` on each line, or one name for a cell without edges. A weight or attributes may follow.
    Edges,
    /// The number of cells and perhaps of edges, and then edges between numbered cells.
    Counted,
    /// A cell on each line, and then its neighbours.
    Adjacency,
    /// A table under a header, with columns such as `source` and `target`.
    Table,
    /// `p edge CELLS EDGES`, and then `e U V` for each edge.
    Dimacs,
    /// Rows of marks, as in [`Board::from_map`].
    Map,
}

/// Reads board files, and tells what it made of them.
///
/// Cells are in numeric order if all their names are numbers, in reading order if all are
/// coordinates such as `(2, 0)`, and otherwise as they first appear.
///
/// ```
/// use perm_parity::Warning;
/// use perm_parity::board::{BoardReader, Format};
///
/// // Is the first line an edge, or does it count the cells and the edges?
/// let file = "4 3\n1 2\n1 3\n1 4\n".as_bytes();
/// let guessed = BoardReader::new().read(file)?;
/// assert_eq!(guessed.board().edge_count(), 4);
/// assert_eq!(guessed.warnings(), [Warning::MaybeCounts(1)]);
///
/// let named = BoardReader::new().format(Format::Counted).read(file)?;
/// assert_eq!(named.board().edge_count(), 3);
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BoardReader {
    format: Option<Format>,
    steps: Option<Steps>,
}

/// A board, and how its file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFile {
    pub(super) board: Board,
    pub(super) format: Format,
    pub(super) warnings: Vec<Warning>,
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
    pub fn format(&self) -> Format {
        self.format
    }

    /// The doubts about that reading.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl BoardReader {
    /// A reader that tells a file's format from its first lines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the format.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the format as a map, whose cells are joined by these steps.
    pub fn map(self, steps: Steps) -> Self {
        Self { format: Some(Format::Map), steps: Some(steps) }
    }

    /// Reads a file to its end, a line at a time. An edge takes about 20 bytes while it is read.
    ///
    /// # Errors
    /// If the file is in no [`Format`], or passes 2²⁴ cells, 2²⁶ edges or 2²⁸ bytes in a line. The
    /// error names the line.
    pub fn read(&self, source: impl Read) -> Result<BoardFile, Error> {
        let mut lines = Lines::new(source);
        let head = read_head(&mut lines)?;
        let format = self.format.map_or_else(|| guess(&head), Ok)?;
        let is_named = self.format.is_some();
        match format {
            Format::Map => {
                let board = map::read(head, lines, self.steps.unwrap_or(Steps::Side))?;
                Ok(BoardFile { board, format, warnings: Vec::new() })
            }
            Format::Dimacs => dimacs::read(head.into_iter().map(Ok).chain(lines)),
            Format::Table => edge_table::read(head, lines, is_named),
            Format::Edges | Format::Counted | Format::Adjacency => {
                edge_list::read(head, lines, format, is_named)
            }
        }
    }
}

/// The lines that a guess goes by. Comments and rows of walls tell little, so they do not count.
fn read_head(lines: &mut Lines<impl Read>) -> Result<Vec<Line>, Error> {
    const TELLING_LINES: usize = 1000;
    const MOST_LINES: usize = 1 << 16;
    const MOST_BYTES: usize = 2 * Board::MAX_CELLS;
    let (mut head, mut telling, mut bytes) = (Vec::new(), 0, 0);
    while telling < TELLING_LINES
        && head.len() < MOST_LINES
        && bytes < MOST_BYTES
        && let Some(line) = lines.next().transpose()?
    {
        let is_wall = line.text.starts_with('@') && !line.text.contains('.');
        telling += usize::from(
            !is_wall && !line.text.starts_with(['#', '%']) && !line.text.starts_with("c "),
        );
        bytes += line.text.len();
        head.push(line);
    }
    Ok(head)
}

fn guess(head: &[Line]) -> Result<Format, Error> {
    if map::is_map(head) {
        return Ok(Format::Map);
    }
    if dimacs::is_dimacs(head) {
        return Ok(Format::Dimacs);
    }
    if edge_table::has_header(head) {
        return Ok(Format::Table);
    }
    let top: Vec<&str> = head.iter().take(100).map(|line| &*line.text).collect();
    text::foreign::refusal(&top.join("\n")).map_or_else(|| edge_list::guess(head), Err)
}
