//! One pattern database, read under several renamings of the tokens.

use puzzle_graph::{DistanceTable, Heuristic, Limits, Ranked, Search, Space};

use super::group::inverse;
use super::space::{Reversals, Ring, SORTED};
use crate::Error;

pub(super) struct PatternTable {
    space: Reversals,
    pattern: usize,
    distances: Option<DistanceTable>,
}

impl PatternTable {
    pub(super) fn new(space: Reversals, pattern: usize, limits: &Limits) -> Result<Self, Error> {
        if pattern == 0 {
            return Ok(Self { space, pattern, distances: None });
        }
        let images = (0..space.size).map(|first| space.reversed(SORTED, first)).collect();
        let placements = Placements { space, pattern, images };
        let goal = rank(space, SORTED[..pattern].iter().copied());
        let distances = Search::new(&placements, goal).limits(limits.clone()).dense_distances()?;
        Ok(Self { space, pattern, distances: Some(distances) })
    }

    pub(super) fn pattern(&self) -> usize {
        self.pattern
    }

    pub(super) fn bytes(&self) -> u64 {
        self.entries().len() as u64
    }

    /// Moves do not depend on the tokens' names, so any neighbours in `target` can be the pattern.
    /// Patterns that overlap by half are read.
    pub(super) fn towards(&self, target: &Ring) -> Lookups<'_> {
        let firsts = (0..self.space.size).step_by((self.pattern / 2).max(1));
        let tokens = |first| (0..self.pattern).map(move |nth| target[self.space.wrap(first + nth)]);
        Lookups {
            space: self.space,
            entries: self.entries(),
            pattern: self.pattern.max(1),
            tokens: firsts.flat_map(tokens).collect(),
        }
    }

    fn entries(&self) -> &[u8] {
        self.distances.as_ref().map_or(&[], DistanceTable::as_bytes)
    }
}

pub(super) struct Lookups<'a> {
    space: Reversals,
    entries: &'a [u8],
    pattern: usize,
    /// The patterns, one after another.
    tokens: Vec<u8>,
}

impl Lookups<'_> {
    #[inline]
    fn read(&self, ring: &Ring) -> impl Iterator<Item = u8> {
        let places = inverse(*ring);
        self.tokens.chunks_exact(self.pattern).map(move |tokens| {
            let places = tokens.iter().map(|&token| places[usize::from(token) % places.len()]);
            self.entries[rank(self.space, places) as usize]
        })
    }
}

impl Heuristic<Reversals> for Lookups<'_> {
    type Memo = u8;

    #[inline]
    fn start(&self, ring: &Ring) -> u8 {
        self.read(ring).fold(0, u8::max)
    }

    #[inline]
    fn value(&self, &entry: &u8) -> Option<u32> {
        (entry != DistanceTable::UNREACHED).then_some(entry.into())
    }

    fn is_consistent(&self) -> bool {
        true
    }

    fn distance_to_go(&self, &entry: &u8, _: &Ring) -> Option<f64> {
        Some(entry.into())
    }

    /// As if no move served two patterns. They overlap, so each counts for its share of the ring.
    fn best_guess(&self, &entry: &u8, ring: &Ring) -> Option<f64> {
        let share = self.space.size as f64 / self.tokens.len().max(1) as f64;
        Some((share * self.read(ring).map(f64::from).sum::<f64>()).max(entry.into()))
    }
}

/// Each later place's offset from the first, as digits with the ring's size as the base. Some ranks
/// are wasted on places that coincide, but a look-up takes one multiplication a token. A rank that
/// overflows is of a table that is refused as too large.
#[inline]
fn rank(space: Reversals, mut places: impl Iterator<Item = u8>) -> u64 {
    let back = space.size - places.next().map_or(0, usize::from);
    places.fold(0, |rank: u64, place| {
        let offset = space.wrap(usize::from(place) + back);
        rank.wrapping_mul(space.size as u64).wrapping_add(offset as u64)
    })
}

/// Where the pattern's tokens are, with the others forgotten. A state is its own rank.
struct Placements {
    space: Reversals,
    pattern: usize,
    /// For each move, where it takes each place.
    images: Vec<Ring>,
}

impl Placements {
    fn places(&self, mut rank: u64) -> Ring {
        let (mut places, size) = (SORTED, self.space.size as u64);
        for place in places[1..self.pattern].iter_mut().rev() {
            (*place, rank) = ((rank % size) as u8, rank / size);
        }
        places
    }

    #[inline]
    fn moved(&self, places: &Ring, image: &Ring) -> u64 {
        rank(self.space, places[..self.pattern].iter().map(|&place| image[usize::from(place)]))
    }
}

impl Space for Placements {
    type State = u64;
    type Move = usize;
    type Cost = u32;

    fn moves(&self, _: &u64) -> impl Iterator<Item = usize> {
        0..self.space.size
    }

    fn apply(&self, &rank: &u64, first: usize) -> u64 {
        self.moved(&self.places(rank), &self.images[first])
    }

    fn cost(&self, _: &u64, _: &usize) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

impl Ranked for Placements {
    fn count(&self) -> u128 {
        (self.space.size as u128).saturating_pow(self.pattern as u32 - 1)
    }

    fn rank(&self, &rank: &u64) -> u64 {
        rank
    }

    fn unrank(&self, rank: u64) -> u64 {
        rank
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64, u32)) {
        let places = self.places(rank);
        self.images.iter().for_each(|image| visit(self.moved(&places, image), 1));
    }
}
