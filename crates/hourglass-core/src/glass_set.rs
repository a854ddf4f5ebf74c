use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::{Error, Glasses};

/// Some of the glasses, by index from 0. `|`, `&` and `-` are union, intersection and difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<usize>", into = "Vec<usize>"))]
pub struct GlassSet(pub(crate) u16);

impl GlassSet {
    /// No glass.
    pub const EMPTY: Self = Self(0);

    /// The glasses with these indices.
    ///
    /// # Errors
    /// [`Error::NoSuchGlass`] for an index of [`Glasses::MAX`] or more.
    pub fn new(indices: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        indices.into_iter().try_fold(Self::EMPTY, |set, glass| {
            if glass < Glasses::MAX {
                Ok(set | Self::only(glass))
            } else {
                Err(Error::NoSuchGlass(glass))
            }
        })
    }

    pub(crate) fn only(glass: usize) -> Self {
        Self(1 << glass)
    }

    /// Whether `glass` is one of them.
    #[inline]
    pub fn contains(self, glass: usize) -> bool {
        glass < Glasses::MAX && self.0 >> glass & 1 == 1
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Their indices, in rising order.
    pub fn indices(self) -> impl Iterator<Item = usize> + Clone {
        (0..Glasses::MAX).filter(move |&glass| self.contains(glass))
    }
}

impl BitOr for GlassSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for GlassSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for GlassSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl TryFrom<Vec<usize>> for GlassSet {
    type Error = Error;

    fn try_from(indices: Vec<usize>) -> Result<Self, Error> {
        Self::new(indices)
    }
}

impl From<GlassSet> for Vec<usize> {
    fn from(set: GlassSet) -> Self {
        set.indices().collect()
    }
}

impl fmt::Debug for GlassSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.indices()).finish()
    }
}
