use std::fmt::{self, Write};
use std::str::FromStr;

use smallvec::SmallVec;

use crate::error::excerpt;
use crate::{Direction, Error, Move, Screw};

/// The level of every screw.
///
/// As text the last screw comes first: `0012` has `A` at level 2 and `B` at level 1. If a level
/// passes 9, or with `{:#}`, spaces separate the levels. [`Table::position`](crate::Table::position)
/// and [`Table::label`](crate::Table::label) read and write positions in one form for a whole table.
#[derive(PartialEq, Eq, Hash)]
pub struct Position(SmallVec<[u16; 8]>);

impl Position {
    /// The levels, from screw `A` on.
    #[inline]
    pub fn levels(&self) -> &[u16] {
        &self.0
    }

    /// The level of one screw, or `None` if there is no such screw.
    pub fn level(&self, screw: Screw) -> Option<usize> {
        self.0.get(screw.index()).copied().map(usize::from)
    }

    /// Makes a move that is known to stay within the table.
    #[inline]
    pub(crate) fn shift(&mut self, step: Move) {
        let level = &mut self.0[step.screw().index()];
        match step.direction() {
            Direction::In => *level -= 1,
            Direction::Out => *level += 1,
        }
    }

    /// The one move that makes `other` of this position, if there is one, legal or not.
    pub(crate) fn move_to(&self, other: &Self) -> Option<Move> {
        let (mut distance, mut last) = (0_usize, None);
        for (screw, (&from, &to)) in self.levels().iter().zip(other.levels()).enumerate() {
            if from != to {
                distance += usize::from(from.abs_diff(to));
                last = Some((screw, if from < to { Direction::Out } else { Direction::In }));
            }
        }
        let (screw, direction) = last.filter(|_| distance == 1)?;
        Some(Move::new(Screw::new(screw as u16), direction))
    }

    #[inline]
    pub(crate) fn heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        if self.0.spilled() { size_of_val(self.levels()) + ALLOCATOR_OVERHEAD } else { 0 }
    }

    /// Reads a position. Digits with nothing between them are one level if `lone`, else one each.
    pub(crate) fn read(text: &str, lone: bool) -> Result<Self, Error> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        // A cell copied from a spreadsheet brings the marks that kept it text.
        let digits = text.trim().trim_matches(['=', '"', '\'']);
        let levels: Option<Self> = if lone || digits.contains(is_separator) {
            let words = digits.rsplit(is_separator).filter(|word| !word.is_empty());
            words.map(|word| word.parse().ok()).collect()
        } else {
            digits.chars().rev().map(|digit| Some(digit.to_digit(10)? as u16)).collect()
        };
        levels.ok_or_else(|| Error::InvalidPosition(excerpt(text)))
    }
}

// The derived one would copy level by level, and searches clone a position for every node.
impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

/// Collects levels, from screw `A` on.
impl FromIterator<u16> for Position {
    fn from_iter<I: IntoIterator<Item = u16>>(levels: I) -> Self {
        Self(levels.into_iter().collect())
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, false)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() && self.0.iter().all(|&level| level < 10) {
            return self.0.iter().rev().try_for_each(|&l| f.write_char(char::from(b'0' + l as u8)));
        }
        for (at, level) in self.0.iter().rev().enumerate() {
            write!(f, "{}{level}", if at == 0 { "" } else { " " })?;
        }
        // Without a separator, one screw at level 12 would read back as two screws.
        if self.0.len() == 1 && !f.alternate() { f.write_char(',') } else { Ok(()) }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
