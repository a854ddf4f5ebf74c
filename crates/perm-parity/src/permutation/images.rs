use std::ops::Mul;

use super::Base;
use super::Error;
use super::tally::Bits;

/// A one-to-one map of the points `0..len` onto themselves.
///
/// Permutations of one length are ordered as their [ranks](Permutation::rank) are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Vec<u32>", into = "Vec<u32>"))]
pub struct Permutation {
    pub(super) images: Vec<u32>,
}

impl Permutation {
    /// The most points that a permutation may have.
    pub const MAX_LEN: usize = super::error::MAX_LEN;

    /// The permutation that sends each point `i` to `images[i]`. Linear.
    ///
    /// ```
    /// let p = perm_parity::Permutation::new([2, 0, 1])?;
    /// assert_eq!((p.image(0), p.inversions()), (2, 2));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the images are `0..len`, once each, and at most [`Permutation::MAX_LEN`].
    pub fn new(images: impl Into<Vec<u32>>) -> Result<Self, Error> {
        Self::from_one_line(images.into(), Base::Zero)
    }

    /// Checks images that count from `base`, and names a faulty one as it was given.
    pub(super) fn from_one_line(mut images: Vec<u32>, base: Base) -> Result<Self, Error> {
        let (len, first) = (checked_len(images.len())?, base.first());
        let mut seen = Bits::new(len);
        for image in &mut images {
            let point = std::mem::replace(image, image.wrapping_sub(first));
            if *image as usize >= len {
                return Err(Error::PointOutOfRange { point, first, count: len });
            }
            if !seen.insert(*image as usize) {
                return Err(Error::RepeatedPoint(point));
            }
        }
        Ok(Self { images })
    }

    /// The permutation that moves none of `len` points.
    ///
    /// # Errors
    /// If `len` passes [`Permutation::MAX_LEN`].
    pub fn identity(len: usize) -> Result<Self, Error> {
        Ok(Self { images: (0..checked_len(len)? as u32).collect() })
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.images.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.images.is_empty()
    }

    /// Where each point is sent.
    pub fn images(&self) -> &[u32] {
        &self.images
    }

    /// Where `point` is sent. Points past the last stay where they are.
    pub fn image(&self, point: usize) -> usize {
        self.images.get(point).map_or(point, |&image| image as usize)
    }

    /// The permutation that undoes this one. Linear.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut images = vec![0; self.len()];
        for (point, &image) in self.images.iter().enumerate() {
            images[image as usize] = point as u32;
        }
        Self { images }
    }

    /// This permutation and then `next`, also written `&self * &next`, on the points of the longer
    /// one. Linear.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        let points = 0..self.len().max(next.len());
        Self { images: points.map(|point| next.image(self.image(point)) as u32).collect() }
    }

    /// Sends each item to its image: `items[i]` ends at index `self.image(i)`. Linear. To fetch
    /// instead, apply the [inverse](Permutation::inverse).
    ///
    /// # Errors
    /// Unless there is one item for each point.
    pub fn apply<T: Clone>(&self, items: &[T]) -> Result<Vec<T>, Error> {
        self.check_items(items.len())?;
        Ok(self.inverse().images.iter().map(|&source| items[source as usize].clone()).collect())
    }

    /// As [`Permutation::apply`], by swaps within the slice.
    ///
    /// # Errors
    /// Unless there is one item for each point.
    pub fn apply_in_place<T>(&self, items: &mut [T]) -> Result<(), Error> {
        self.check_items(items.len())?;
        for cycle in self.cycles().iter() {
            for &point in &cycle[1..] {
                items.swap(cycle[0] as usize, point as usize);
            }
        }
        Ok(())
    }

    fn check_items(&self, items: usize) -> Result<(), Error> {
        let points = self.len();
        if items == points { Ok(()) } else { Err(Error::WrongItemCount { items, points }) }
    }
}

pub(super) fn checked_len(len: usize) -> Result<usize, Error> {
    if len <= Permutation::MAX_LEN { Ok(len) } else { Err(Error::TooManyPoints(len)) }
}

/// The left factor acts first, as in GAP.
impl Mul for &Permutation {
    type Output = Permutation;

    fn mul(self, next: Self) -> Permutation {
        self.then(next)
    }
}

impl TryFrom<Vec<u32>> for Permutation {
    type Error = Error;

    fn try_from(images: Vec<u32>) -> Result<Self, Error> {
        Self::new(images)
    }
}

impl From<Permutation> for Vec<u32> {
    fn from(permutation: Permutation) -> Self {
        permutation.images
    }
}
