use std::fmt;
use std::ops::{Index, IndexMut};

/// A cell of a board. Its index counts from 0; it prints as its number, which counts from 1.
///
/// A cell indexes slices and vectors directly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Cell(u32);

impl Cell {
    /// The cell with this index, from 0. An index too large for any board stays too large.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index < u32::MAX as usize { index as u32 } else { u32::MAX - 1 })
    }

    /// Its index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its number in text, from 1.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

/// From its index.
impl From<usize> for Cell {
    fn from(index: usize) -> Self {
        Self::new(index)
    }
}

/// Its index.
impl From<Cell> for usize {
    fn from(cell: Cell) -> Self {
        cell.index()
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            index if (index as usize) < crate::Board::MAX_CELLS => Ok(Self(index)),
            index => Err(serde::de::Error::custom(format_args!("no board has the cell {index}"))),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

macro_rules! indexed_by_cell {
    ($($list:ty),*) => {$(
        impl<T> Index<Cell> for $list {
            type Output = T;

            #[inline]
            fn index(&self, cell: Cell) -> &T {
                &self[cell.index()]
            }
        }

        impl<T> IndexMut<Cell> for $list {
            #[inline]
            fn index_mut(&mut self, cell: Cell) -> &mut T {
                &mut self[cell.index()]
            }
        }
    )*};
}
indexed_by_cell!([T], Vec<T>);
