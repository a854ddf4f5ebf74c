//! Positions in as few bytes as their board allows. A cell holds a label: 0 for a blank, else the
//! rank of its token among the goal's.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

/// A position in few bytes, made by [`PackedSpace::pack`](super::PackedSpace::pack). The trait is
/// sealed.
pub trait Packed: Packing + Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// The most cells that it holds.
    const CELLS: usize;
}

mod sealed {
    #[cfg(feature = "tables")]
    use std::fmt::Debug;

    pub trait Packing {
        /// A set of cells, on a board that has tables.
        #[cfg(feature = "tables")]
        type Cells: Copy + Debug + Default + Into<u64> + Send + Sync;
        /// One item for each table look-up that a node of this size may carry.
        #[cfg(feature = "tables")]
        type Lanes<T: Copy + Debug + Default + Send + Sync>: Copy
            + Debug
            + Default
            + AsRef<[T]>
            + AsMut<[T]>
            + Send
            + Sync;

        #[cfg(feature = "tables")]
        fn cells(bits: u64) -> Self::Cells;

        /// Cells past the board's get a label that is not blank.
        fn pack(labels: &[u16]) -> Self;

        fn label(&self, cell: usize) -> usize;

        /// The position after the token on `from` moves to the blank on `to`.
        #[must_use]
        fn slide(&self, from: usize, to: usize) -> Self;

        fn blanks(&self) -> impl Iterator<Item = usize>;
    }
}
pub(crate) use sealed::Packing;

#[cfg(feature = "tables")]
macro_rules! table_room {
    ($cells:ty, $lanes:literal) => {
        type Cells = $cells;
        type Lanes<T: Copy + Debug + Default + Send + Sync> = [T; $lanes];

        #[inline]
        fn cells(bits: u64) -> $cells {
            bits as $cells
        }
    };
}

/// Up to 16 cells, in 8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed16(u64);

impl Packed for Packed16 {
    const CELLS: usize = 16;
}

impl Packing for Packed16 {
    #[cfg(feature = "tables")]
    table_room!(u32, 8);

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

/// Up to 25 cells, in 16 bytes.
// Two words, as a `u128` would pad every node to its alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed25([u64; 2]);

impl Packed25 {
    #[inline]
    fn new(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    #[inline]
    fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }
}

impl Hash for Packed25 {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.bits());
    }
}

impl Packed for Packed25 {
    const CELLS: usize = 25;
}

impl Packing for Packed25 {
    #[cfg(feature = "tables")]
    table_room!(u32, 12);

    fn pack(labels: &[u16]) -> Self {
        Self::new(labels.iter().rfold(u128::MAX, |bits, &label| bits << 5 | u128::from(label)))
    }

    #[inline]
    fn label(&self, cell: usize) -> usize {
        (self.bits().wrapping_shr(5 * cell as u32) & 31) as usize
    }

    #[inline]
    fn slide(&self, from: usize, to: usize) -> Self {
        /// Each cell's lowest bit. A product is cheaper than shifts of two words.
        const UNITS: [u128; 32] = {
            let (mut units, mut cell) = ([0; 32], 0);
            while cell < 25 {
                units[cell] = 1 << (5 * cell);
                cell += 1;
            }
            units
        };
        let both = UNITS[from % 32] | UNITS[to % 32];
        Self::new(self.bits() ^ both.wrapping_mul(self.label(from) as u128))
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

/// Up to 64 cells, in 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed64([u8; 64]);

impl Packed for Packed64 {
    const CELLS: usize = 64;
}

impl Packing for Packed64 {
    #[cfg(feature = "tables")]
    table_room!(u64, 32);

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

/// Up to 16,384 cells, in two bytes each on the heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PackedHeap(Box<[u16]>);

impl Packed for PackedHeap {
    const CELLS: usize = 1 << 14;
}

impl Packing for PackedHeap {
    #[cfg(feature = "tables")]
    table_room!(u64, 32);

    fn pack(labels: &[u16]) -> Self {
        Self(labels.into())
    }

    #[inline]
    fn label(&self, cell: usize) -> usize {
        self.0.get(cell).map_or(usize::MAX, |&label| label.into())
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

/// The indices of the set bits, from the lowest.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}
