//! One-line and cycle notation.

use std::fmt;
use std::str::FromStr;

use super::{Cycles, Permutation};
use crate::{Error, text};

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

    fn of<'a>(mut points: impl Iterator<Item = &'a u32>) -> Self {
        if points.any(|&point| point == 0) { Self::Zero } else { Self::One }
    }
}

impl Permutation {
    /// Reads one-line notation (`42153`, `4 2 1 5 3`, `[3,1,0,4,2]`) or cycles (`(1,2,3)(4,5)`,
    /// `(1 2)(2 3)`, `(123)`), and tells its base: 0 if it holds a 0. Cycles multiply from left to
    /// right, on the points up to the greatest that they name. Linear.
    ///
    /// # Errors
    /// If the text is malformed, or its numbers are not a permutation.
    pub fn read(text: &str) -> Result<(Self, Base), Error> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'".contains(c));
        if text.is_empty() {
            return Err(Error::Empty("permutation"));
        }
        if !text.contains('(') && !text.contains(')') {
            let images = points(text, text::words(text).nth(1).is_none())?;
            let base = Base::of(images.iter());
            return Ok((Self::from_one_line(images, base)?, base));
        }
        let bodies = cycle_bodies(text)?;
        // `(12)(34)` is two swaps, but beside `(1,2)` the 12 is a fixed point.
        let run_together = bodies.iter().all(|body| text::words(body).nth(1).is_none());
        let cycles: Vec<_> =
            bodies.iter().map(|body| points(body, run_together)).collect::<Result<_, _>>()?;
        let base = Base::of(cycles.iter().flatten());
        let greatest = cycles.iter().flatten().max();
        let len = greatest.map_or(0, |&point| ((point - base.first()) as usize).saturating_add(1));
        Ok((Self::from_cycles_in(base, len, &cycles)?, base))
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

fn points(text: &str, run_together: bool) -> Result<Vec<u32>, Error> {
    let fault = |word| Error::syntax(word, "a point's number");
    if run_together {
        let word = text::words(text).next().unwrap_or_default();
        return word.chars().map(|c| c.to_digit(10).ok_or_else(|| fault(word))).collect();
    }
    text::words(text).map(|word| text::whole(word).ok_or_else(|| fault(word))).collect()
}

fn cycle_bodies(text: &str) -> Result<Vec<&str>, Error> {
    let body = |cycle| {
        let opened = str::trim_start_matches(cycle, |c: char| c.is_whitespace() || c == '*');
        let body = opened.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        body.filter(|body| !body.contains('(')).ok_or_else(|| Error::syntax(cycle, "a cycle"))
    };
    text.trim_end_matches(';').split_inclusive(')').map(body).collect()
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
