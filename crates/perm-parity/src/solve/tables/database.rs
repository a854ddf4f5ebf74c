//! A partition's tables, and the symmetries through which they are read.

use std::array::from_fn;
use std::fmt;
use std::sync::Arc;

use super::facts::BoardFacts;
use super::layout::{Layout, Placement};
use super::symmetry::{Symmetry, image};
use super::table::{Table, decode};
use crate::solve::space::{Packed, Packed16, Packed25, Packed64, Packing};
use crate::solve::work::sort_by_number;

pub(super) const MAX_VIEWS: usize = 4;

/// The look-ups that a memo has room for, on a board of this many cells.
pub(super) fn lanes(cells: usize) -> usize {
    match cells {
        _ if cells <= Packed16::CELLS => size_of::<<Packed16 as Packing>::Lanes<u8>>(),
        _ if cells <= Packed25::CELLS => size_of::<<Packed25 as Packing>::Lanes<u8>>(),
        _ => size_of::<<Packed64 as Packing>::Lanes<u8>>(),
    }
}

/// The position as seen through one symmetry, which is as far from the goal as the position is.
/// Its arrays have an item for each `u8`, which spares the bounds checks.
pub(super) struct View {
    pub(super) cells: [u8; 256],
    /// The same cells, each as a set.
    pub(super) bits: [u64; 256],
    /// By label: the token's goal cell in this view, the table that has it, and its lane.
    homes: [u8; 256],
    pub(super) tables: [Arc<Table>; 256],
    pub(super) lanes: [u8; 256],
}

impl View {
    /// `homes` has the goal cell of each label. There is at least one table.
    fn new(symmetry: &Symmetry, homes: &[usize], tables: &[Arc<Table>], first_lane: usize) -> Self {
        let cells: [u8; 256] = from_fn(|cell| symmetry.get(cell).copied().unwrap_or(0));
        let homes: [u8; 256] = from_fn(|label| homes.get(label).map_or(0, |&home| cells[home]));
        let owners =
            homes.map(|home| tables.iter().position(|table| table.pattern >> home & 1 == 1));
        Self {
            cells,
            bits: cells.map(|cell| 1 << cell),
            homes,
            tables: owners.map(|owner| Arc::clone(&tables[owner.unwrap_or(0)])),
            lanes: owners.map(|owner| (first_lane + owner.unwrap_or(0)) as u8),
        }
    }
}

// Derived, it would print a table for each label.
impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").finish_non_exhaustive()
    }
}

/// The tables of one partition, as an admissible and consistent [`Heuristic`] of its puzzle's
/// [`PackedSpace`] and [`PrunedSpace`]. It comes from [`PatternDatabase::builder`], and never
/// changes.
///
/// The estimate is the sum of the tables. Up to four symmetries of the board give further sums from
/// the same tables, and the greatest counts. A step costs one look-up for each symmetry, and
/// [`Heuristic::start`] some hundreds. For states of another puzzle the estimate means nothing.
///
/// [`Heuristic`]: puzzle_graph::Heuristic
/// [`Heuristic::start`]: puzzle_graph::Heuristic::start
/// [`PackedSpace`]: crate::solve::space::PackedSpace
/// [`PrunedSpace`]: crate::solve::space::PrunedSpace
#[derive(Debug)]
pub struct PatternDatabase {
    facts: Arc<BoardFacts>,
    pub(super) cells: usize,
    pub(super) tables: Vec<Arc<Table>>,
    /// At most `MAX_VIEWS`, and none without tables.
    pub(super) views: Vec<View>,
    /// What a move adds to a distance, wrapping: by its two low bits, and those of the entry read.
    pub(super) changes: [[u16; 4]; 4],
}

impl PatternDatabase {
    /// `homes` has the goal cell of each label.
    pub(super) fn new(
        facts: Arc<BoardFacts>,
        tables: Vec<Table>,
        symmetries: &[Symmetry],
        homes: &[usize],
    ) -> Self {
        let tables: Vec<_> = tables.into_iter().map(Arc::new).collect();
        let (mut views, mut groupings, cells) = (Vec::new(), Vec::new(), facts.cells());
        for symmetry in symmetries.iter().filter(|_| !tables.is_empty()) {
            let mut inverse = symmetry.clone();
            (0..).zip(symmetry).for_each(|(cell, &image)| inverse[usize::from(image)] = cell);
            let mut grouping: Vec<_> =
                tables.iter().map(|table| image(&inverse, table.pattern)).collect();
            grouping.sort_unstable();
            let first_lane = groupings.len() * tables.len();
            if groupings.contains(&grouping) || first_lane + tables.len() > lanes(cells) {
                continue;
            }
            groupings.push(grouping);
            views.push(View::new(symmetry, homes, &tables, first_lane));
        }
        let change = |near, entry| decode(entry, facts.entry_bits(), near).wrapping_sub(near);
        let changes = [0, 1, 2, 3].map(|near| [0, 1, 2, 3].map(|entry| change(near, entry)));
        Self { facts, cells, tables, views, changes }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        let groups = self.tables.chunk_by(|a, b| a.layout.size == b.layout.size);
        let layouts: u64 =
            groups.map(|group| Layout::bytes(self.cells, group[0].layout.size)).sum();
        layouts + self.tables.iter().map(|table| table.bytes.len() as u64).sum::<u64>()
    }

    /// Whether the state has this puzzle's labels, on its cells.
    pub(super) fn is_own<P: Packed>(&self, state: &P) -> bool {
        let labels = (0..self.cells).map(|cell| 1_u128 << state.label(cell).min(64));
        self.cells <= P::CELLS && labels.fold(0, |all, label| all | label) == (1 << self.cells) - 1
    }

    /// A table's placement and distance from nothing, given the label on each cell.
    pub(super) fn look_up(&self, table: &Table, view: &View, labels: &[usize]) -> (Placement, u16) {
        let seen =
            |(cell, &label): (usize, &usize)| (view.cells[cell].into(), view.homes[label].into());
        let mut tokens: Vec<(usize, usize)> = labels.iter().enumerate().map(seen).collect();
        let blank = tokens.iter().find(|&&(_, home)| home == self.facts.blank).map_or(0, |at| at.0);
        tokens.retain(|&(_, home)| table.pattern >> home & 1 == 1);
        sort_by_number(&mut tokens, |&(cell, _)| cell as u64);
        let at = Table::placement(&tokens);
        (at, table.distance(&self.facts, at, blank))
    }
}
