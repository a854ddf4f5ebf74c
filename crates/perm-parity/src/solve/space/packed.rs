//! Positions in as few bytes as their board allows. A cell holds a label: 0 for a blank, else the
//! rank of its token among the goal's.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

pub(crate) trait Packed: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// The most cells that it holds.
    const CELLS: usize;

    /// Cells past the board's get a label that is not blank.
    fn pack(labels: &[u16]) -> Self;

    fn label(&self, cell: usize) -> usize;

    /// The position after the token on `from` moves to the blank on `to`.
    #[must_use]
    fn slide(&self, from: usize, to: usize) -> Self;

    fn blanks(&self) -> impl Iterator<Item = usize>;
}

/// A packing without allocation, whose cells fit the bits of a word.
pub(crate) trait Inline: Packed + Copy {
    /// A set of cells.
    type Cells: Copy + Debug + Default + Into<u64> + Send + Sync;

    fn cells(bits: u64) -> Self::Cells;
}

/// Up to 16 cells of four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Nibbles(u64);

impl Packed for Nibbles {
    const CELLS: usize = 16;

    fn pack(labels: &[u16]) -> Self {
        Self(labels.iter().rfold(u64::MAX, |word, &label| word << 4 | u64::from(label)))
    }

    #[inline]
    fn label(&self, cell: usize) -> usize {
        (self.0.wrapping_shr(4 * cell as u32) & 15) as usize
    }

    #[inline]
    fn slide(&self, from: usize, to: usize) -> Self {
        let label = self.label(from) as u64;
        Self(self.0 ^ label.wrapping_shl(4 * from as u32) ^ label.wrapping_shl(4 * to as u32))
    }

    #[inline]
    fn blanks(&self) -> impl Iterator<Item = usize> {
        let pairs = self.0 | self.0 >> 2;
        set_bits(!(pairs | pairs >> 1) & 0x1111_1111_1111_1111).map(|bit| bit / 4)
    }
}

/// Up to 25 cells of five bits. Two words, as a `u128` would pad every node to its alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quintets([u64; 2]);

impl Quintets {
    #[inline]
    fn new(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline]
    fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }
}

impl Hash for Quintets {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.bits());
    }
}

impl Packed for Quintets {
    const CELLS: usize = 25;

    fn pack(labels: &[u16]) -> Self {
        Self::new(labels.iter().rfold(u128::MAX, |bits, &label| bits << 5 | u128::from(label)))
    }

    #[inline]
    fn label(&self, cell: usize) -> usize {
        (self.bits().wrapping_shr(5 * cell as u32) & 31) as usize
    }

    #[inline]
    fn slide(&self, from: usize, to: usize) -> Self {
        let label = self.label(from) as u128;
        Self::new(
            self.bits() ^ label.wrapping_shl(5 * from as u32) ^ label.wrapping_shl(5 * to as u32),
        )
    }

    #[inline]
    fn blanks(&self) -> impl Iterator<Item = usize> {
        const LOWEST_BITS: u128 = ((1 << 125) - 1) / 31;
        let bits = self.bits();
        let pairs = bits | bits >> 1;
        let Self([low, high]) = Self::new(!(pairs | pairs >> 2 | bits >> 4) & LOWEST_BITS);
        // Cell 13 begins at bit 65, so the halves interleave without meeting.
        set_bits(low | high).map(|bit| if bit % 5 == 0 { bit / 5 } else { (bit + 64) / 5 })
    }
}

/// Up to 64 cells of a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bytes([u8; 64]);

impl Packed for Bytes {
    const CELLS: usize = 64;

    fn pack(labels: &[u16]) -> Self {
        Self(std::array::from_fn(|cell| labels.get(cell).map_or(u8::MAX, |&label| label as u8)))
    }

    #[inline]
    fn label(&self, cell: usize) -> usize {
        self.0[cell % 64].into()
    }

    #[inline]
    fn slide(&self, from: usize, to: usize) -> Self {
        let mut next = *self;
        next.0.swap(from % 64, to % 64);
        next
    }

    #[inline]
    fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..64).filter(|&cell| self.0[cell] == 0)
    }
}

/// Any board that is searched at all.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heap(Box<[u16]>);

impl Packed for Heap {
    const CELLS: usize = 1 << 14;

    fn pack(labels: &[u16]) -> Self {
        Self(labels.into())
    }

    #[inline]
    fn label(&self, cell: usize) -> usize {
        self.0[cell].into()
    }

    fn slide(&self, from: usize, to: usize) -> Self {
        let mut next = self.clone();
        next.0.swap(from, to);
        next
    }

    fn blanks(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().filter(|&(_, &label)| label == 0).map(|(cell, _)| cell)
    }
}

macro_rules! inline_packings {
    ($($packing:ty: $cells:ty),*) => {$(
        impl Inline for $packing {
            type Cells = $cells;

            #[inline]
            fn cells(bits: u64) -> $cells {
                bits as $cells
            }
        }
    )*};
}
inline_packings!(Nibbles: u32, Quintets: u32, Bytes: u64);

/// The indices of the set bits, from the lowest.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}
