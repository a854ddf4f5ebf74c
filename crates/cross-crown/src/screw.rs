use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::excerpt;

/// One screw. Screws are named like a spreadsheet's columns: `A` to `Z`, then `AA`, `AB` and so on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Screw(u16);

impl Screw {
    /// The screw with this index: 0 is `A`.
    pub const fn new(index: u16) -> Self {
        Self(index)
    }

    /// Its index: `A` is 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl FromStr for Screw {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = text.trim().bytes().try_fold(0_u32, |number, letter| {
            let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase() - b'A')?;
            number.checked_mul(26)?.checked_add(u32::from(digit) + 1)
        });
        let index = number.and_then(|number| u16::try_from(number.checked_sub(1)?).ok());
        index.map(Self).ok_or_else(|| Error::InvalidScrew(excerpt(text)))
    }
}

impl fmt::Display for Screw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indices = std::iter::successors(Some(self.0), |index| (index / 26).checked_sub(1));
        let letters: Vec<_> = indices.map(|index| char::from(b'A' + (index % 26) as u8)).collect();
        f.pad(&letters.iter().rev().collect::<String>())
    }
}

impl fmt::Debug for Screw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Which way a screw passes through a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Direction {
    /// One level towards the centre.
    In,
    /// One level towards the rim.
    Out,
}

/// One screw taken through one cut. As text it is `B out` or `A in`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    screw: Screw,
    direction: Direction,
}

impl Move {
    /// The move of `screw` by one level.
    pub const fn new(screw: Screw, direction: Direction) -> Self {
        Self { screw, direction }
    }

    /// The screw that moves.
    pub const fn screw(self) -> Screw {
        self.screw
    }

    /// The way it moves.
    pub const fn direction(self) -> Direction {
        self.direction
    }

    /// The move that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        let direction = match self.direction {
            Direction::In => Direction::Out,
            Direction::Out => Direction::In,
        };
        Self { direction, ..self }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [screw, "in"] => Ok(Self::new(screw.parse()?, Direction::In)),
            [screw, "out"] => Ok(Self::new(screw.parse()?, Direction::Out)),
            _ => Err(Error::InvalidMove(excerpt(text))),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.screw, self.direction))
    }
}
