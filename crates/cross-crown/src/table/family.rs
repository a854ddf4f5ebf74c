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

    /// The ends of each screw's arcs in a generated table, given its odd numbers of `levels`. The
    /// cuts are at 1, 2, … up to their number.
    pub(crate) fn slots(self, levels: &[usize]) -> impl Iterator<Item = Vec<[u32; 2]>> {
        // The high and low cuts of one pair lie equally far from the middle of the table. For a
        // nested table, this is how far the next first pair, second pair and so on are.
        let (mut depths, mut middle) = (Vec::new(), 0);
        for pair in 0..levels.iter().max().map_or(0, |most| most / 2) {
            depths.push(middle);
            middle += levels.iter().filter(|&&count| pair < count / 2).count() as u32;
        }
        let mut pure_depth = 0;
        levels.iter().map(move |&count| {
            let mut low = 0;
            let mut slot = Vec::with_capacity(count);
            for nested_depth in &mut depths[..count / 2] {
                let depth = if self == Self::Pure { &mut pure_depth } else { nested_depth };
                let high = middle + 1 + *depth;
                slot.push([low, high]);
                low = middle - *depth;
                slot.push([low, high]);
                *depth += 1;
            }
            slot.push([low, 2 * middle + 1]);
            slot
        })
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

    /// The table of a `family`, in ordinals, with so many `screws` of one odd number of `levels`.
    /// Takes time linear in the cells.
    ///
    /// ```
    /// use cross_crown::{Family, Table};
    ///
    /// assert_eq!(Table::generate(Family::Nested, 4, 5)?, Table::named("cross-crown")?);
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Empty`], [`Error::TooLarge`] or [`Error::EvenLevels`].
    pub fn generate(family: Family, screws: usize, levels: usize) -> Result<Self, Error> {
        check_size(screws, levels)?;
        Self::generate_mixed(family, &vec![levels; screws])
    }

    /// The table of a `family` with an odd number of `levels` for each screw, from `A` on.
    ///
    /// ```
    /// use cross_crown::{Family, Table};
    ///
    /// let table = Table::generate_mixed(Family::Nested, &[5, 3])?;
    /// assert_eq!(table.goal().to_string(), "24");
    /// # Ok::<(), cross_crown::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Table::generate`].
    pub fn generate_mixed(family: Family, levels: &[usize]) -> Result<Self, Error> {
        for &count in levels {
            check_size(levels.len(), count)?;
            if count.is_multiple_of(2) {
                return Err(Error::EvenLevels(count));
            }
        }
        let arc =
            |[low, high]: [u32; 2]| Span { low: (low as i32).into(), high: (high as i32).into() };
        let slots = family.slots(levels).map(|slot| slot.into_iter().map(arc).collect());
        Self::from_slots_at(slots.collect(), |_, _| unreachable!("neighbouring arcs share a cut"))
    }
}
