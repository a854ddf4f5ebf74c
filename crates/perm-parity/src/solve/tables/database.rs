//! A partition's tables, and the symmetries through which they are read.

use std::sync::Arc;

use super::facts::BoardFacts;
use super::layout::{Layout, Placement};
use super::symmetry::{Symmetry, image};
use super::table::Table;
use crate::solve::space::{Packed, Packed16, Packed25, Packed64, Packing};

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
#[derive(Debug)]
pub(super) struct View {
    pub(super) cells: [u8; 64],
    /// By label: the token's goal cell in this view, the table that has it, and its lane.
    homes: [u8; 64],
    pub(super) tables: [u8; 64],
    pub(super) lanes: [u8; 64],
}

impl View {
    const EMPTY: Self = Self { cells: [0; 64], homes: [0; 64], tables: [0; 64], lanes: [0; 64] };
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
    pub(super) tables: Vec<Table>,
    /// Of a fixed size, which spares the inner loops a bounds check. `view_count` are in use.
    pub(super) views: [View; MAX_VIEWS],
    pub(super) view_count: usize,
}

impl PatternDatabase {
    /// `homes` has the goal cell of each label.
    pub(super) fn new(
        facts: Arc<BoardFacts>,
        tables: Vec<Table>,
        symmetries: &[Symmetry],
        homes: &[usize],
    ) -> Self {
        let (mut views, mut groupings, cells) =
            ([View::EMPTY; MAX_VIEWS], Vec::new(), facts.cells());
        for symmetry in symmetries {
            let mut inverse = symmetry.clone();
            (0..).zip(symmetry).for_each(|(cell, &image)| inverse[usize::from(image)] = cell);
            let mut grouping: Vec<_> =
                tables.iter().map(|table| image(&inverse, table.pattern)).collect();
            grouping.sort_unstable();
            let first_lane = groupings.len() * tables.len();
            if groupings.contains(&grouping) || first_lane + tables.len() > lanes(cells) {
                continue;
            }
            let view = &mut views[groupings.len()];
            groupings.push(grouping);
            view.cells[..symmetry.len()].copy_from_slice(symmetry);
            for (label, &home) in homes.iter().enumerate() {
                let has_token = |table: &Table| table.pattern >> symmetry[home] & 1 == 1;
                let table = tables.iter().position(has_token).unwrap_or(0);
                (view.homes[label], view.tables[label]) = (symmetry[home], table as u8);
                view.lanes[label] = (first_lane + table) as u8;
            }
        }
        Self { facts, cells, tables, views, view_count: groupings.len() }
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
        tokens.sort_unstable();
        let at = Table::placement(&tokens);
        (at, table.distance(&self.facts, at, blank))
    }
}
