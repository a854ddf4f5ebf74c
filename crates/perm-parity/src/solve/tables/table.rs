//! One pattern's distances, in a bit or two each: Breyer and Korf's compression (2010).
//!
//! A move changes an entry by at most one, so its distance modulo 4 and its neighbour's distance
//! give its own. On a bipartite board every move changes it, and the higher bit is enough.

use std::sync::Arc;

use super::facts::BoardFacts;
use super::layout::{Layout, Placement};
use super::pages::Pages;
use crate::solve::space::lehmer;

#[derive(Debug)]
pub(super) struct Table {
    pub(super) layout: Arc<Layout>,
    /// The goal cells of the pattern's tokens, which also name them.
    pub(super) pattern: u64,
    pub(super) entry_bits: u32,
    pub(super) bytes: Pages,
}

impl Table {
    /// The byte that has the entry at `index`, and the entry's lowest bit in it.
    #[inline(always)]
    pub(super) fn locate(&self, index: u64) -> (&u8, u8) {
        let bit = index * u64::from(self.entry_bits);
        (&self.bytes[(bit / 8) as usize], (bit % 8) as u8)
    }

    /// The distance at `index`, given that one move away it is `near`.
    #[inline(always)]
    pub(super) fn distance_beside(&self, index: u64, near: u16) -> u16 {
        let (byte, bit) = self.locate(index);
        decode(byte >> bit, self.entry_bits, near)
    }

    /// The placement of tokens, given as `(cell, goal cell)` in the order of their cells.
    pub(super) fn placement(tokens: &[(usize, usize)]) -> Placement {
        let homes: Vec<_> = tokens.iter().map(|&(_, home)| home).collect();
        Placement {
            cells: tokens.iter().map(|&(cell, _)| 1 << cell).sum(),
            order: lehmer::rank(&homes) as u16,
        }
    }

    /// The distance from nothing, by walking downhill to a goal. The position must be solvable.
    pub(super) fn distance(&self, facts: &BoardFacts, mut at: Placement, blank: usize) -> u16 {
        let layout = &*self.layout;
        let mut index = layout.index(at, blank);
        // Any number with the distance's residue serves to tell down from up.
        let parity = facts
            .colour
            .map_or(0, |colour| ((at.cells ^ self.pattern) & colour).count_ones() as u16 & 1);
        let top = self.distance_beside(index, 0x4001 + parity);
        let mut level = top;
        while level > 4 {
            let cohort = (index % layout.row_len) as u32;
            let below = layout.slides(&facts.adjacency, at.cells, cohort).find_map(|(from, to)| {
                let (next, index) = layout.slide(at, from, to);
                (self.distance_beside(index, level) < level).then_some((next, index))
            });
            let Some(step) = below else { break };
            (at, index) = step;
            level -= 1;
        }
        top - level
    }
}

/// The distance that an entry stands for, given that one move away it is `near`.
pub(super) fn decode(entry: u8, entry_bits: u32, near: u16) -> u16 {
    let (less, implied) = (near.wrapping_sub(1), 2 - entry_bits as u16);
    let residue = u16::from(entry) << implied | less & implied;
    less.wrapping_add(residue.wrapping_sub(less) & 3)
}
