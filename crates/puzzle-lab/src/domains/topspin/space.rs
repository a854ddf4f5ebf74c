use puzzle_graph::{Reversible, Space, Trail};

use super::TopSpin;

/// The token at each place, from 0. Spare places hold their own number, so it is a permutation.
pub(super) type Ring = [u8; TopSpin::MAX];

pub(super) const SORTED: Ring = {
    let (mut ring, mut place) = ([0; TopSpin::MAX], 0);
    while place < TopSpin::MAX {
        ring[place] = place as u8;
        place += 1;
    }
    ring
};

/// Rings turned so that token 0 comes first, which makes all rotations one state. A move is the
/// first of the places that it reverses.
#[derive(Clone, Copy)]
pub(super) struct Reversals {
    pub(super) size: usize,
    pub(super) flip: usize,
}

impl Reversals {
    /// `place` modulo the size, for a place below twice the size.
    #[inline]
    pub(super) fn wrap(self, place: usize) -> usize {
        place.min(place.wrapping_sub(self.size))
    }

    #[inline]
    pub(super) fn reversed(self, mut ring: Ring, first: usize) -> Ring {
        for inset in 0..self.flip / 2 {
            ring.swap(self.wrap(first + inset), self.wrap(first + self.flip - 1 - inset));
        }
        ring
    }

    #[inline]
    pub(super) fn turned(self, mut ring: Ring) -> Ring {
        if ring[0] != 0 {
            let first = place_of(0, &ring);
            ring[..self.size].rotate_left(first);
        }
        ring
    }

    /// A turn and a reversal, which together make every move.
    pub(super) fn generators(self) -> [Ring; 2] {
        let mut turn = SORTED;
        turn[..self.size].rotate_left(1);
        [turn, self.reversed(SORTED, 0)]
    }
}

#[inline]
fn place_of(token: u8, ring: &Ring) -> usize {
    ring.iter().position(|&here| here == token).unwrap_or(0)
}

impl Space for Reversals {
    type State = Ring;
    type Move = u8;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    #[inline]
    fn moves(&self, _: &Ring) -> impl Iterator<Item = u8> {
        0..self.size as u8
    }

    #[inline]
    fn apply(&self, ring: &Ring, first: u8) -> Ring {
        self.turned(self.reversed(*ring, first.into()))
    }

    #[inline]
    fn cost(&self, _: &Ring, _: &u8) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// Drops the move straight back, and one order of two moves that share no token. Places change
    /// as the ring turns, so a trail names the last move by the tokens at its two ends.
    #[inline]
    fn pruned_moves(&self, ring: &Ring, last: Trail) -> impl Iterator<Item = (u8, Trail)> {
        let [was_first, is_first, ..] = last.0.to_le_bytes();
        let last_place = place_of(is_first, ring);
        self.moves(ring).filter_map(move |step| {
            let place = usize::from(step);
            let offset = self.wrap(place + self.size - last_place);
            let commutes = (self.flip..=self.size - self.flip).contains(&offset);
            let is_needless = offset == 0 || commutes && ring[place] < was_first;
            let ends = [ring[place], ring[self.wrap(place + self.flip - 1)], 0, 0];
            (last == Trail::START || !is_needless)
                .then_some((step, Trail(u32::from_le_bytes(ends))))
        })
    }
}

impl Reversible for Reversals {
    #[inline]
    fn predecessors(&self, ring: &Ring) -> impl Iterator<Item = Ring> {
        self.moves(ring).map(|first| self.apply(ring, first))
    }
}
