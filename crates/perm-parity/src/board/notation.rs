//! The one spelling of a board, which `Display`, `FromStr` and serde share.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, Cell, Error, Steps};
use crate::words::{excerpt, split_dashes, uncommented, whole, words};

impl Board {
    /// Reads a list of its cells by their numbers, such as `1 5 3`, `1,5,3` or `1-5-3`.
    ///
    /// # Errors
    /// If a word is not the number of one of its cells.
    pub fn read_cells(&self, text: &str) -> Result<Vec<Cell>, Error> {
        let cell = |word| match whole::<usize>(word) {
            Some(number) if (1..=self.cell_count()).contains(&number) => Ok(Cell::new(number - 1)),
            _ => Err(Error::NotACell(excerpt(word))),
        };
        let words = text.split(['\n', '\r']).flat_map(|line| words(uncommented(line)));
        words.flat_map(split_dashes).map(cell).collect()
    }
}

/// Reads what `Display` writes. Other people's formats are for a `BoardReader`.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let printed = match text.split_once('\n') {
            Some(("", rows)) => from_rows(rows, Steps::Side),
            Some(("knight:", rows)) => from_rows(rows, Steps::Knight),
            Some(_) => from_lines(text),
            None => None,
        };
        printed.unwrap_or_else(|| Self::named(text))
    }
}

fn from_rows(text: &str, steps: Steps) -> Option<Result<Board, Error>> {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let cols = rows.first()?.len();
    let marks: &[u8] = if steps == Steps::Side { b"#.~" } else { b"#." };
    let is_row = |row: &&[u8]| row.len() == cols && row.iter().all(|mark| marks.contains(mark));
    rows.iter().all(is_row).then(|| {
        let board = Board::from_grid(rows.len(), cols, steps, |row, col| rows[row][col] != b'#')?;
        board.with_water(|row, col| rows[row][col] == b'~')
    })
}

fn from_lines(text: &str) -> Option<Result<Board, Error>> {
    let index = |word: &str| word.parse::<usize>().ok()?.checked_sub(1);
    let edge = |line: &str| {
        let (a, b) = line.split_once(' ').unwrap_or((line, line));
        index(a).zip(index(b))
    };
    let edges: Vec<_> = text.lines().map(edge).collect::<Option<_>>()?;
    let last = edges.iter().map(|&(a, b)| a.max(b)).max()?;
    Some(Board::from_edges(last + 1, edges))
}

/// [A name](Board::named); or a line break and rows of `.` for a cell, `~` for water and `#` for
/// none, after `knight:` if those are its moves; or a line for each edge, and then one for each
/// cell that has none.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(grid) = &self.grid else {
            self.edges().try_for_each(|(a, b)| writeln!(f, "{a} {b}"))?;
            let mut isolated = self.cells().filter(|&cell| self.neighbours(cell).is_empty());
            return isolated.try_for_each(|cell| writeln!(f, "{cell}"));
        };
        match (grid.steps, &grid.water) {
            (None, None) => return f.write_str("walls"),
            (Some(Steps::Knight), _) => f.write_str("knight:")?,
            _ => {}
        }
        if self.full_grid_size().is_some() && grid.water.is_none() {
            return write!(f, "{}x{}", grid.rows, grid.cols);
        }
        let is_water = |cell: Cell| grid.water.as_ref().is_some_and(|water| water[cell]);
        let mark = |cell| if is_water(cell) { '~' } else { '.' };
        (0..grid.rows).try_for_each(|row| {
            f.write_char('\n')?;
            (0..grid.cols)
                .try_for_each(|col| f.write_char(self.cell_at(row, col).map_or('#', mark)))
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
