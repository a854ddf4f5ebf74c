//! A partition's tables as a heuristic.

use std::sync::Arc;

use puzzle_graph::{Heuristic, Space};

use super::facts::BoardFacts;
use super::layout::{Layout, Placement};
use super::symmetry::{Symmetry, image};
use super::table::Table;
use crate::solve::space::{Packed, Packed16, Packed25, Packed64, Packing, Slide};

pub(super) const MAX_VIEWS: usize = 4;

/// The nodes whose look-ups are in flight together.
const BATCH: usize = 256;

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
struct View {
    cells: [u8; 64],
    /// By label: the token's goal cell in this view, and the table that has it.
    homes: [u8; 64],
    tables: [u8; 64],
}

/// The tables of one partition, as an admissible and consistent [`Heuristic`] of its puzzle's
/// [`PackedSpace`] and [`PrunedSpace`]. It comes from [`PatternDatabase::builder`], and never
/// changes.
///
/// The estimate is the sum of the tables. Up to four symmetries of the board give further sums from
/// the same tables, and the greatest counts. A step costs one look-up for each symmetry, and
/// [`Heuristic::start`] some hundreds. For states of another puzzle the estimate means nothing.
///
/// [`PackedSpace`]: crate::solve::space::PackedSpace
/// [`PrunedSpace`]: crate::solve::space::PrunedSpace
#[derive(Debug)]
pub struct PatternDatabase {
    facts: Arc<BoardFacts>,
    cells: usize,
    tables: Vec<Table>,
    views: Vec<View>,
}

impl PatternDatabase {
    /// `homes` has the goal cell of each label.
    pub(super) fn new(
        facts: Arc<BoardFacts>,
        tables: Vec<Table>,
        symmetries: &[Symmetry],
        homes: &[usize],
    ) -> Self {
        let (mut views, mut groupings, cells) = (Vec::new(), Vec::new(), facts.cells());
        for symmetry in symmetries {
            let mut inverse = symmetry.clone();
            (0..).zip(symmetry).for_each(|(cell, &image)| inverse[usize::from(image)] = cell);
            let mut grouping: Vec<_> =
                tables.iter().map(|table| image(&inverse, table.pattern)).collect();
            grouping.sort_unstable();
            if groupings.contains(&grouping) || (views.len() + 1) * tables.len() > lanes(cells) {
                continue;
            }
            groupings.push(grouping);
            let mut view = View { cells: [0; 64], homes: [0; 64], tables: [0; 64] };
            view.cells[..symmetry.len()].copy_from_slice(symmetry);
            for (label, &home) in homes.iter().enumerate() {
                let table =
                    tables.iter().position(|table| table.pattern >> symmetry[home] & 1 == 1);
                (view.homes[label], view.tables[label]) =
                    (symmetry[home], table.unwrap_or(0) as u8);
            }
            views.push(view);
        }
        Self { facts, cells, tables, views }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        let groups = self.tables.chunk_by(|a, b| a.layout.size == b.layout.size);
        let layouts: u64 =
            groups.map(|group| Layout::bytes(self.cells, group[0].layout.size)).sum();
        layouts + self.tables.iter().map(|table| table.bytes.len() as u64).sum::<u64>()
    }

    fn is_own<P: Packed>(&self, state: &P) -> bool {
        let labels = (0..self.cells).map(|cell| 1_u128 << state.label(cell).min(64));
        self.cells <= P::CELLS && labels.fold(0, |all, label| all | label) == (1 << self.cells) - 1
    }

    /// The memo with a move noted, whose look-ups are still to be made.
    #[inline(always)]
    fn note<P: Packed>(&self, memo: &Memo<P>, parent: &P, Slide { from, to }: Slide) -> Memo<P> {
        let mut next = *memo;
        if memo.last.is_own && usize::from(from) < self.cells {
            let label = parent.label(from.into()) as u8;
            next.last = LastMove { label, from: from as u8, to: to as u8, is_own: true };
        } else {
            next.last = LastMove::default();
        }
        next
    }

    /// Moves the token in one view. Gives its table, and the index of the entry to read.
    #[inline(always)]
    fn locate<P: Packed>(&self, memo: &mut Memo<P>, nth: usize) -> (u8, u64) {
        let view = &self.views[nth];
        let LastMove { label, from, to, .. } = memo.last;
        let which = view.tables[usize::from(label) % 64];
        let lane = &mut memo.lanes.as_mut()[nth * self.tables.len() + usize::from(which)];
        let [from, to] = [from, to].map(|cell| view.cells[usize::from(cell) % 64].into());
        let before = Placement { cells: lane.cells.into(), order: lane.order };
        let (after, index) = self.tables[usize::from(which)].layout.slide(before, from, to);
        (lane.cells, lane.order) = (P::cells(after.cells), after.order);
        (which, index)
    }

    /// Takes in the entry that was read, and gives the view's new sum.
    #[inline(always)]
    fn add<P: Packed>(&self, memo: &mut Memo<P>, nth: usize, which: u8, entry: u8) -> u16 {
        let lane = &mut memo.lanes.as_mut()[nth * self.tables.len() + usize::from(which)];
        let distance = self.tables[usize::from(which)].decode(entry, lane.distance);
        let sum = &mut memo.sums[nth % MAX_VIEWS];
        *sum = sum.wrapping_add(distance).wrapping_sub(lane.distance);
        lane.distance = distance;
        *sum
    }
}

/// One table's look-up in one view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane<Cells> {
    cells: Cells,
    order: u16,
    distance: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct LastMove {
    label: u8,
    from: u8,
    to: u8,
    /// False in a state of another puzzle, whose moves must not be looked up.
    is_own: bool,
}

/// What a [`PatternDatabase`] keeps of a node.
#[derive(Clone, Copy, Debug)]
pub struct Lookups<Lanes> {
    lanes: Lanes,
    sums: [u16; MAX_VIEWS],
    last: LastMove,
}

type Memo<P> = Lookups<<P as Packing>::Lanes<Lane<<P as Packing>::Cells>>>;

impl<P: Packed, S: Space<State = P, Move = Slide, Cost = u32>> Heuristic<S> for PatternDatabase {
    type Memo = Memo<P>;

    const BATCHES: bool = true;

    fn start(&self, state: &P) -> Memo<P> {
        let last = LastMove { is_own: self.is_own(state), ..LastMove::default() };
        let mut memo = Memo::<P> { lanes: <_>::default(), sums: [0; MAX_VIEWS], last };
        if !last.is_own {
            return memo;
        }
        let labels: Vec<_> = (0..self.cells).map(|cell| state.label(cell)).collect();
        let mut lanes = memo.lanes.as_mut().iter_mut();
        for (view, sum) in self.views.iter().zip(&mut memo.sums) {
            for (table, lane) in self.tables.iter().zip(&mut lanes) {
                let (at, distance) = self.look_up(table, view, &labels);
                *lane = Lane { cells: P::cells(at.cells), order: at.order, distance };
                *sum = sum.wrapping_add(distance);
            }
        }
        memo
    }

    #[inline]
    fn step(&self, memo: &Memo<P>, parent: &P, step: &Slide) -> Option<Memo<P>> {
        let mut next = self.note(memo, parent, *step);
        if next.last.is_own {
            for nth in 0..self.views.len() {
                let (which, index) = self.locate::<P>(&mut next, nth);
                self.add::<P>(&mut next, nth, which, self.tables[usize::from(which)].entry(index));
            }
        }
        Some(next)
    }

    #[inline(always)]
    fn begin_step(&self, memo: &Memo<P>, parent: &P, step: &Slide) -> Option<Memo<P>> {
        Some(self.note(memo, parent, *step))
    }

    fn finish_steps(&self, memos: &mut [Memo<P>], costs: &[u32], bound: u32) {
        for (memos, costs) in memos.chunks_mut(BATCH).zip(costs.chunks(BATCH)) {
            self.finish::<P>(memos, costs, bound);
        }
    }

    #[inline]
    fn value(&self, memo: &Memo<P>) -> Option<u32> {
        Some(memo.sums.into_iter().fold(0, u16::max).into())
    }
}

impl PatternDatabase {
    /// A table's placement and distance from nothing, given the label on each cell.
    fn look_up(&self, table: &Table, view: &View, labels: &[usize]) -> (Placement, u16) {
        let seen =
            |(cell, &label): (usize, &usize)| (view.cells[cell].into(), view.homes[label].into());
        let mut tokens: Vec<(usize, usize)> = labels.iter().enumerate().map(seen).collect();
        let blank = tokens.iter().find(|&&(_, home)| home == self.facts.blank).map_or(0, |at| at.0);
        tokens.retain(|&(_, home)| table.pattern >> home & 1 == 1);
        tokens.sort_unstable();
        let at = Table::placement(&tokens);
        (at, table.distance(&self.facts, at, blank))
    }

    /// Looks up one view of each node at a time, beginning with its parent's best, and leaves the
    /// others once the node is past the bound. The reads that miss the cache have a loop to
    /// themselves, so that many are in flight at once.
    fn finish<P: Packed>(&self, memos: &mut [Memo<P>], costs: &[u32], bound: u32) {
        let (mut reads, mut open) = ([Read::default(); BATCH], 0);
        for (node, memo) in memos.iter().enumerate() {
            let best = (0..).zip(memo.sums).map(|(nth, sum)| u32::from(sum) << 8 | nth);
            let view = (best.fold(0, u32::max) as u8).min(self.views.len() as u8 - 1);
            reads[open % BATCH] = Read { node: node as u8, view, ..Read::default() };
            open += usize::from(memo.last.is_own);
        }
        for _ in 0..self.views.len() {
            for read in &mut reads[..open] {
                let memo = &mut memos[usize::from(read.node)];
                (read.table, read.index) = self.locate::<P>(memo, read.view.into());
            }
            for read in &mut reads[..open] {
                read.entry = self.tables[usize::from(read.table)].entry(read.index);
            }
            for at in 0..std::mem::take(&mut open) {
                let Read { node, view, table, entry, .. } = reads[at % BATCH];
                let sum = self.add::<P>(&mut memos[usize::from(node)], view.into(), table, entry);
                let view = if usize::from(view) + 1 == self.views.len() { 0 } else { view + 1 };
                (reads[open % BATCH].node, reads[open % BATCH].view) = (node, view);
                open += usize::from(costs[usize::from(node)].saturating_add(sum.into()) <= bound);
            }
        }
    }
}

/// One look-up of a batch.
#[derive(Clone, Copy, Default)]
struct Read {
    index: u64,
    node: u8,
    view: u8,
    table: u8,
    entry: u8,
}
