//! One-line and cycle notation.

use std::fmt;

use super::{Cycles, Permutation};
use crate::names::named;

/// A way to write a permutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Where each point goes, in order: `2 3 1`.
    OneLine,
    /// Lists in which each point goes to the next, and the last to the first: `(1,2,3)`.
    Cycles,
}

named!(Notation, OneLine "one-line", Cycles "cycles");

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
    /// One-line notation, such as `[4,2,1,5,3]`.
    pub fn display(&self, base: Base) -> impl fmt::Display {
        Bracketed { lists: [self.images()].into_iter(), marks: ['[', ',', ']'], base }
    }
}

impl Cycles {
    /// Cycle notation as GAP writes it, such as `(1,4,5,3)(6,7)`, and `()` for the identity. A
    /// cycle of all the points up to its greatest has spaces, as `(1 3 2)`, since with commas it
    /// could be a tuple.
    pub fn display(&self, base: Base) -> impl fmt::Display {
        let identity = (self.iter().len() == 0).then_some(&[][..]);
        let is_whole = |cycle: &[u32]| {
            let least = cycle[0] as usize;
            least + base.first() as usize <= 1
                && cycle.iter().all(|&point| (point as usize) < least + cycle.len())
        };
        let between = if self.iter().len() == 1 && self.iter().all(is_whole) { ' ' } else { ',' };
        Bracketed { lists: self.iter().chain(identity), marks: ['(', between, ')'], base }
    }
}

struct Bracketed<I> {
    lists: I,
    /// Before, between and after the points.
    marks: [char; 3],
    base: Base,
}

impl<'a, I: Iterator<Item = &'a [u32]> + Clone> fmt::Display for Bracketed<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        for list in self.lists.clone() {
            f.write_char(self.marks[0])?;
            for (at, point) in list.iter().enumerate() {
                if at > 0 {
                    f.write_char(self.marks[1])?;
                }
                write!(f, "{}", point + self.base.first())?;
            }
            f.write_char(self.marks[2])?;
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
