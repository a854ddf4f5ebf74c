//! One-line and cycle notation.

use std::fmt;
use std::str::FromStr;

use super::{Cycles, Permutation, PermutationReader};
use crate::Error;

/// A way to write a permutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Where each point goes, in order: `2 3 1`.
    OneLine,
    /// Lists in which each point goes to the next, and the last to the first: `(1,2,3)`.
    Cycles,
}

/// The number that text gives the first point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// As in code.
    Zero,
    /// As in mathematics.
    #[default]
    One,
}

impl Base {
    /// 0 or 1.
    pub const fn first(self) -> u32 {
        self as u32
    }

    pub(super) fn of<'a>(mut points: impl Iterator<Item = &'a u32>) -> Self {
        if points.any(|&point| point == 0) { Self::Zero } else { Self::One }
    }
}

impl Permutation {
    /// Reads one-line notation (`42153`, `4 2 1 5 3`, `[3,1,0,4,2]`) or cycles (`(1,2,3)(4,5)`,
    /// `[[1,2],[3,4]]`, `(123)`) as a [`PermutationReader`] does, and tells the base. Linear.
    ///
    /// # Errors
    /// If the text is malformed, or its numbers are not a permutation.
    pub fn read(text: &str) -> Result<(Self, Base), Error> {
        let reading = PermutationReader::new().read(text)?;
        Ok((reading.permutation, reading.base))
    }

    /// One-line notation, such as `[4,2,1,5,3]`.
    pub fn display(&self, base: Base) -> impl fmt::Display {
        Bracketed { lists: [self.images()].into_iter(), brackets: ['[', ']'], base }
    }
}

impl Cycles {
    /// Cycle notation as GAP writes it, such as `(1,4,5,3)(6,7)`, and `()` for the identity.
    pub fn display(&self, base: Base) -> impl fmt::Display {
        let identity = (self.iter().len() == 0).then_some(&[][..]);
        Bracketed { lists: self.iter().chain(identity), brackets: ['(', ')'], base }
    }
}

struct Bracketed<I> {
    lists: I,
    brackets: [char; 2],
    base: Base,
}

impl<'a, I: Iterator<Item = &'a [u32]> + Clone> fmt::Display for Bracketed<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        for list in self.lists.clone() {
            f.write_char(self.brackets[0])?;
            for (at, point) in list.iter().enumerate() {
                write!(f, "{}{}", if at == 0 { "" } else { "," }, point + self.base.first())?;
            }
            f.write_char(self.brackets[1])?;
        }
        Ok(())
    }
}

/// One-line notation from 1.
impl fmt::Display for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::One).fmt(f)
    }
}

/// Cycle notation from 1.
impl fmt::Display for Cycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::One).fmt(f)
    }
}

/// As [`Permutation::read`].
impl FromStr for Permutation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text)?.0)
    }
}
