//! The two families of tables, and the puzzles that have been made from them.

use super::check_size;
use crate::error::excerpt;
use crate::{Error, Span, Table};

/// A way to lay out cuts so that the only solution passes through every position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Family {
    /// Each screw's cuts lie together, outside those of the screw before. The solution is the
    /// reflected Gray code.
    Pure,
    /// The screws' cuts are interleaved, as in Burbank's puzzle. The solution is the nested Gray
    /// code.
    Nested,
}

impl Family {
    /// The name of the Gray code that solves the family's tables: `reflected` or `nested`.
    pub fn code_name(self) -> &'static str {
        match self {
            Self::Pure => "reflected",
            Self::Nested => "nested",
        }
    }

    /// The ends of one arc in a generated table. Its cuts are at 1, 2, … up to their number.
    pub(crate) fn arc(self, screws: usize, levels: usize, screw: usize, level: usize) -> [u32; 2] {
        let pairs = levels / 2;
        let middle = pairs * screws;
        // The high and low cuts of one pair lie equally far from the middle of the table.
        let depth = |pair| match self {
            Self::Pure => screw * pairs + pair,
            Self::Nested => pair * screws + screw,
        };
        let low = if level == 0 { 0 } else { middle - depth((level - 1) / 2) };
        let high = middle + 1 + if level == levels - 1 { middle } else { depth(level / 2) };
        [low as u32, high as u32]
    }
}

impl Table {
    /// The names that [`Table::named`] knows.
    pub const NAMES: &[&str] =
        &["cross-crown", "pure-quinary", "cross-crown-7", "kugellager", "kugellager-7"];

    /// A known puzzle's table, by one of [`Table::NAMES`] in any letter case.
    ///
    /// # Errors
    /// [`Error::UnknownTable`].
    pub fn named(name: &str) -> Result<Self, Error> {
        let four_screws = |family, levels| Self::generate(family, 4, levels);
        match name.trim().to_ascii_lowercase().as_str() {
            "cross-crown" => four_screws(Family::Nested, 5),
            "pure-quinary" => four_screws(Family::Pure, 5),
            "cross-crown-7" => four_screws(Family::Nested, 7),
            "kugellager" => Ok(four_screws(Family::Nested, 5)?.mirrored()),
            "kugellager-7" => Ok(four_screws(Family::Nested, 7)?.mirrored()),
            _ => Err(Error::UnknownTable(excerpt(name))),
        }
    }

    /// A family's table of this size, in ordinals. Takes time linear in the cells.
    ///
    /// # Errors
    /// [`Error::Empty`], [`Error::TooLarge`] or [`Error::EvenLevels`].
    pub fn generate(family: Family, screws: usize, levels: usize) -> Result<Self, Error> {
        check_size(screws, levels)?;
        if levels.is_multiple_of(2) {
            return Err(Error::EvenLevels(levels));
        }
        let arc = |screw, level| {
            let [low, high] = family.arc(screws, levels, screw, level).map(|end| end as i32);
            Span { low: low.into(), high: high.into() }
        };
        Self::from_fn(screws, levels, arc, |_, _| unreachable!("neighbouring arcs share a cut"))
    }
}
