//! Boards as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, BoardReader, Cell, Format, Steps};
use crate::{Error, text};

impl Board {
    /// Reads the text of a board file in any [`Format`], which it tells from the
    /// content. A [`BoardReader`] also gives the warnings, and can be told the format.
    ///
    /// # Errors
    /// If the text is in none of them. The error names the line.
    pub fn read(text: &str) -> Result<Self, Error> {
        Ok(BoardReader::new().read(text.as_bytes())?.into_board())
    }

    /// Reads a list of its cells by their numbers, such as `1 5 3`, `1,5,3` or `1-5-3`.
    ///
    /// # Errors
    /// If a word is not the number of one of its cells.
    pub fn read_cells(&self, text: &str) -> Result<Vec<Cell>, Error> {
        let cell = |word| match text::whole::<usize>(word) {
            Some(number) if (1..=self.cell_count()).contains(&number) => Ok(Cell::new(number - 1)),
            _ => Err(Error::syntax(word, "the number of a cell of this board, counting from 1")),
        };
        let words = text::lines(text).flat_map(|(_, line)| text::words(text::uncommented(line)));
        words.flat_map(text::split_dashes).map(cell).collect()
    }
}

/// Reads [a name](Board::named) or, where the text has a line break, [a file](Board::read). A map
/// after `knight:` is joined by knight's moves.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match (Self::named(text), text.strip_prefix("knight:")) {
            (Err(Error::UnknownBoard(_)), Some(map)) if map.contains('\n') => {
                Self::from_map(map, Steps::Knight)
            }
            (Err(Error::UnknownBoard(_)), None) if text.contains('\n') => {
                let reader = printed_format(text)
                    .map_or_else(BoardReader::new, |f| BoardReader::new().format(f));
                Ok(reader.read(text.as_bytes())?.into_board())
            }
            (named, _) => named,
        }
    }
}

/// The format of a text that looks as a board prints, which no guess must turn into another board.
fn printed_format(text: &str) -> Option<Format> {
    if text.starts_with('\n') && text.contains('.') && text.chars().all(|c| "#.\n".contains(c)) {
        return Some(Format::Map);
    }
    // The cells without edges come first, then the edges, and each in ascending order.
    let entry = |line: &str| {
        let (a, b) = line.split_once(' ').unwrap_or((line, line));
        let (a, b) = (a.parse::<u32>().ok()?, b.parse::<u32>().ok()?);
        (0 < a && a <= b).then_some((a < b, a, b))
    };
    let mut entries = text.lines().map(entry);
    (entries.clone().is_sorted_by(|a, b| a < b) && entries.next()?.is_some())
        .then_some(Format::Edges)
}

/// A name, a map or an edge list that parses to an equal board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((rows, cols)) = self.grid_size() else {
            let mut isolated = self.cells().filter(|&cell| self.neighbours(cell).is_empty());
            isolated.try_for_each(|cell| writeln!(f, "{cell}"))?;
            return self.edges().try_for_each(|(a, b)| writeln!(f, "{a} {b}"));
        };
        match self.steps() {
            None => return f.write_str("walls"),
            Some(Steps::Knight) => f.write_str("knight:")?,
            Some(Steps::Side) => {}
        }
        if self.full_grid_size().is_some() {
            return write!(f, "{rows}x{cols}");
        }
        (0..rows).try_for_each(|row| {
            f.write_char('\n')?;
            (0..cols).try_for_each(|col| f.write_char(self.cell_at(row, col).map_or('#', |_| '.')))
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
