//! Boards as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, Steps, edge_list, map};
use crate::Error;

impl Board {
    /// Reads the text of a board file, telling its form by its content.
    ///
    /// - An edge list has `U V` on each line, or a lone name for an isolated cell, and `#` starts
    ///   a comment. Cells are in numeric order if all names are numbers, else as they appear.
    /// - DIMACS has the line `p edge CELLS EDGES`, and then lines `e U V`.
    /// - A map is as in [`Board::from_map`], its cells joined by their sides.
    ///
    /// A map takes linear time, and a list one sort of its edges.
    ///
    /// # Errors
    /// If the text is none of these. The error names the line.
    pub fn read(text: &str) -> Result<Self, Error> {
        if map::is_map(text) {
            return Self::from_map(text, Steps::Side);
        }
        edge_list::read_dimacs(text).unwrap_or_else(|| edge_list::read_edge_list(text))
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
            (Err(Error::UnknownBoard(_)), None) if text.contains('\n') => Self::read(text),
            (named, _) => named,
        }
    }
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
