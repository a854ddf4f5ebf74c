//! Which of an experiment's instances are run.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::within;

/// One of several parts of an experiment, which together have each instance once. As text, `I/N`.
///
/// ```
/// use puzzle_lab::Shard;
///
/// assert_eq!("2/8".parse::<Shard>()?, Shard::new(2, 8)?);
/// assert!(Shard::new(0, 8).is_err());
/// # Ok::<(), puzzle_lab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Every `count`th instance of the list, beginning with the one at `index`, from 1.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless `index` is from 1 to `count`.
    pub fn new(index: usize, count: usize) -> Result<Self, Error> {
        let count = within("the number of shards", count, 1, u32::MAX as usize)?;
        Ok(Self { index: within("the shard", index, 1, count)?, count })
    }
}

/// The whole experiment.
impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |part: &str| part.trim().parse().ok();
        let parts =
            text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        let (index, count) =
            parts.ok_or_else(|| Error::unknown(text, "a shard", ["I/N, as in 2/8"]))?;
        Self::new(index, count)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Selection {
    pub(super) only: Option<BTreeSet<u64>>,
    pub(super) shard: Shard,
}

impl Selection {
    /// It takes no more of `all` than it needs.
    pub(super) fn apply<T>(
        &self,
        all: impl Iterator<Item = T>,
        number: impl Fn(&T) -> u64,
    ) -> impl Iterator<Item = T> {
        let only = self.only.as_ref();
        all.filter(move |item| only.is_none_or(|only| only.contains(&number(item))))
            .take(only.map_or(usize::MAX, BTreeSet::len))
            .skip(self.shard.index - 1)
            .step_by(self.shard.count)
    }

    /// A number that is asked for, and is not among `numbers`.
    pub(super) fn missing(&self, numbers: impl Iterator<Item = u64>) -> Option<u64> {
        let mut wanted = self.only.clone()?;
        for number in numbers {
            wanted.remove(&number);
            if wanted.is_empty() {
                break;
            }
        }
        wanted.first().copied()
    }
}
