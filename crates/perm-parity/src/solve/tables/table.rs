//! One pattern's distances, in a bit or two each.
//!
//! A move changes an entry by at most one, so its distance modulo 4 and its neighbour's distance
//! give its own. On a bipartite board every move changes it, and the higher bit is enough.

use std::sync::Arc;
use std::time::Instant;

use memmap2::MmapMut;
use puzzle_graph::{Error, Limits, Reason, Stats};

use super::layout::{Adjacency, Layout, Placement};
use crate::Board;
use crate::solve::space::{branching, lehmer};

/// What a board and the goal's blank contribute to every table.
#[derive(Debug)]
pub(super) struct Ground {
    pub(super) adjacency: Adjacency,
    pub(super) blank: usize,
    /// The cells of one colour, if the board is bipartite.
    pub(super) colour: Option<u64>,
    /// Between any two cells; `u8::MAX` where there is no path.
    pub(super) distances: Vec<Vec<u8>>,
    pub(super) branching: f64,
}

impl Ground {
    pub(super) fn new(board: &Board, blank: usize) -> Self {
        let from = |cell| board.distances_from([cell]).into_iter().map(|far| far as u8).collect();
        let distances: Vec<Vec<u8>> = board.cells().map(from).collect();
        // A cell's colour is the parity of its distance from the first cell that it can reach.
        let is_odd =
            |row: &[u8]| row.iter().find(|&&far| far != u8::MAX).is_some_and(|far| far % 2 == 1);
        let odd = distances.iter().rfold(0, |odd, row| odd << 1 | u64::from(is_odd(row)));
        let bipartite = board.edges().all(|(a, b)| (odd >> a.index() ^ odd >> b.index()) & 1 == 1);
        Self {
            adjacency: Adjacency::new(board),
            blank,
            colour: bipartite.then_some(odd),
            distances,
            branching: branching(board),
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.adjacency.0.len()
    }

    pub(super) fn entry_bits(&self) -> u32 {
        if self.colour.is_some() { 1 } else { 2 }
    }

    pub(super) fn table_bytes(&self, layout: &Layout) -> usize {
        (layout.orders * layout.row_len * u64::from(self.entry_bits()) / 8) as usize
    }
}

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
