//! One pattern's distances, in a bit or two each.
//!
//! A move changes an entry by at most one, so its distance modulo 4 and its neighbour's distance
//! give its own. On a bipartite board every move changes it, and the higher bit is enough.

use std::sync::Arc;
use std::time::Instant;

use memmap2::MmapMut;
use puzzle_graph::{Error, Limits, Reason, Stats};

use super::ground::Ground;
use super::layout::{Layout, Placement};
use crate::solve::space::lehmer;

/// The limits for the next table, in work that began then. Making tables counts no nodes.
pub(super) fn remaining(limits: &Limits, began: Instant) -> Limits {
    let mut spent = Stats::default();
    spent.elapsed = began.elapsed();
    limits.after(&spent).unlimited_nodes()
}

pub(super) fn gave_up(reason: Reason) -> Error {
    Error::GaveUp { reason, stats: Stats::default() }
}

/// Zeroed memory for a table, in huge pages where the system grants them: look-ups are random.
pub(super) fn pages(bytes: usize) -> Result<MmapMut, Error> {
    let pages = MmapMut::map_anon(bytes).map_err(|_| gave_up(Reason::MaxMemory))?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

#[derive(Debug)]
pub(super) struct Table {
    pub(super) layout: Arc<Layout>,
    /// The goal cells of the pattern's tokens, which also name them.
    pub(super) pattern: u64,
    pub(super) entry_bits: u32,
    pub(super) bytes: MmapMut,
}

impl Table {
    /// The distance at `index`, given that one move away it is `near`.
    #[inline(always)]
    pub(super) fn distance_beside(&self, index: u64, near: u16) -> u16 {
        let bit = index * u64::from(self.entry_bits);
        let stored = u16::from(self.bytes[(bit / 8) as usize] >> (bit % 8));
        let (less, implied) = (near.wrapping_sub(1), 2 - self.entry_bits as u16);
        let residue = stored << implied | less & implied;
        less.wrapping_add(residue.wrapping_sub(less) & 3)
    }

    /// The placement of tokens, given as `(cell, goal cell)` in the order of their cells.
    pub(super) fn placement(tokens: &[(usize, usize)]) -> Placement {
        let homes: Vec<_> = tokens.iter().map(|&(_, home)| home).collect();
        Placement {
            cells: tokens.iter().map(|&(cell, _)| 1 << cell).sum(),
            order: lehmer::rank(&homes) as u16,
        }
    }

    /// The distance from nothing, by walking downhill to the goal. The position must be solvable.
    pub(super) fn distance(&self, ground: &Ground, mut at: Placement, blank: usize) -> u16 {
        let layout = &*self.layout;
        let goal = layout.index(Placement { cells: self.pattern, order: 0 }, ground.blank);
        let mut index = layout.index(at, blank);
        // Any number with the distance's residue serves to tell down from up.
        let parity = ground
            .colour
            .map_or(0, |colour| ((at.cells ^ self.pattern) & colour).count_ones() as u16 & 1);
        let top = self.distance_beside(index, 0x4001 + parity);
        let mut level = top;
        while index != goal && level > 4 {
            let cohort = (index % layout.row_len) as u32;
            let below =
                layout.slides(&ground.adjacency, at.cells, cohort).find_map(|(from, to)| {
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
