use num_bigint::BigUint;
use num_integer::Integer;

use super::Error;
use super::tally::Bits;
use super::{Base, Parity, Permutation};

/// A permutation's disjoint cycles, without its fixed points. Each begins with its least point,
/// and they are in the order of those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cycles {
    points: Vec<u32>,
    /// Where each cycle begins, and after them where the last ends.
    bounds: Vec<u32>,
}

impl Cycles {
    /// Each cycle's points, every one followed by its image.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + DoubleEndedIterator + Clone {
        self.bounds.windows(2).map(|bounds| &self.points[bounds[0] as usize..bounds[1] as usize])
    }

    /// The permutation's parity, in constant time.
    pub fn parity(&self) -> Parity {
        Parity::of((self.points.len() - self.iter().len()) as u64)
    }

    /// The permutation's order: the least common multiple of the cycles' lengths.
    pub fn order(&self) -> BigUint {
        let mut lengths: Vec<_> = self.iter().map(<[_]>::len).collect();
        lengths.sort_unstable();
        lengths.dedup();
        lengths.into_iter().fold(BigUint::from(1_u8), |order, length| {
            let shared = (&order % length).gcd(&length.into());
            order * (length / shared)
        })
    }
}

impl Permutation {
    /// The product of `cycles` on `len` points. They may overlap, and the first acts first.
    /// Linear.
    ///
    /// ```
    /// let p = perm_parity::Permutation::from_cycles(4, &[[0, 1], [1, 2]])?;
    /// assert_eq!(p.images(), [2, 0, 1, 3]);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cycle repeats a point or has one from `len` up, or `len` passes
    /// [`Permutation::MAX_LEN`].
    pub fn from_cycles(len: usize, cycles: &[impl AsRef<[u32]>]) -> Result<Self, Error> {
        Self::from_cycles_in(Base::Zero, len, cycles)
    }

    pub(super) fn from_cycles_in(
        base: Base,
        len: usize,
        cycles: &[impl AsRef<[u32]>],
    ) -> Result<Self, Error> {
        let Self { mut images } = Self::identity(len)?;
        let (first, mut seen) = (base.first(), Bits::new(len));
        // From the right, since putting a cycle first only rotates the images of its own points.
        for cycle in cycles.iter().rev().map(AsRef::as_ref) {
            let index = |point: u32| (point - first) as usize;
            for &point in cycle {
                if index(point) >= len {
                    return Err(Error::PointOutOfRange { point, first, count: len });
                }
                if !seen.insert(index(point)) {
                    return Err(Error::RepeatedPoint(point));
                }
            }
            for &point in cycle {
                seen.remove(index(point));
            }
            cycle.windows(2).for_each(|pair| images.swap(index(pair[0]), index(pair[1])));
        }
        Ok(Self { images })
    }

    /// Its cycles. Linear.
    pub fn cycles(&self) -> Cycles {
        let mut cycles = Cycles { points: Vec::new(), bounds: vec![0] };
        let mut seen = Bits::new(self.len());
        for least in (0..self.len()).filter(|&point| self.image(point) != point) {
            let (mut point, before) = (least, cycles.points.len());
            while seen.insert(point) {
                cycles.points.push(point as u32);
                point = self.image(point);
            }
            if cycles.points.len() > before {
                cycles.bounds.push(cycles.points.len() as u32);
            }
        }
        cycles
    }

    /// Its parity, which is that of its inversions. Linear.
    pub fn parity(&self) -> Parity {
        self.cycles().parity()
    }

    /// How often it must be applied to give the identity. Linear.
    pub fn order(&self) -> BigUint {
        self.cycles().order()
    }
}
