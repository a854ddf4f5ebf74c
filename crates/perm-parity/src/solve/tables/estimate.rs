//! A partition's tables as a heuristic.

use std::marker::PhantomData;
use std::sync::Arc;

use puzzle_graph::{Heuristic, Space};

use super::ground::Ground;
use super::layout::Placement;
use super::symmetry::{Symmetry, image};
use super::table::Table;
use crate::solve::space::{Inline, Slide};

pub(super) const MAX_VIEWS: usize = 4;

/// The look-ups that a memo has room for, on a board of this many cells.
pub(super) fn lanes(cells: usize) -> usize {
    match cells {
        ..=16 => 8,
        17..=25 => 12,
        _ => 32,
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

/// The greatest, over the views, of the sum of the tables.
#[derive(Debug)]
pub(crate) struct Database {
    ground: Arc<Ground>,
    tables: Vec<Table>,
    views: Vec<View>,
}

impl Database {
    /// `homes` has the goal cell of each label.
    pub(super) fn new(
        ground: Arc<Ground>,
        tables: Vec<Table>,
        symmetries: &[Symmetry],
        homes: &[usize],
    ) -> Self {
        let (mut views, mut groupings) = (Vec::new(), Vec::new());
        for symmetry in symmetries {
            let mut inverse = symmetry.clone();
            (0..).zip(symmetry).for_each(|(cell, &image)| inverse[usize::from(image)] = cell);
            let mut grouping: Vec<_> =
                tables.iter().map(|table| image(&inverse, table.pattern)).collect();
            grouping.sort_unstable();
            if groupings.contains(&grouping)
                || (views.len() + 1) * tables.len() > lanes(ground.cells())
            {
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
        Self { ground, tables, views }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bytes.len() as u64).sum()
    }

    /// `LANES` must be at least [`lanes`] for the board.
    pub(crate) fn heuristic<P, const LANES: usize>(&self) -> TableSum<'_, P, LANES> {
        assert!(LANES >= self.views.len() * self.tables.len());
        TableSum {
            ground: &self.ground,
            tables: &self.tables,
            views: &self.views,
            is_large: self.bytes() > 16 << 20,
            packing: PhantomData,
        }
    }
}

#[derive(Debug)]
pub(crate) struct TableSum<'a, P, const LANES: usize> {
    ground: &'a Ground,
    tables: &'a [Table],
    views: &'a [View],
    /// Whether look-ups miss the cache, so that it pays to start those of all views at once.
    /// Otherwise a glance takes only the view that is best for the parent.
    is_large: bool,
    packing: PhantomData<P>,
}

/// One table's look-up in one view.
#[derive(Clone, Copy, Debug, Default)]
struct Lane<Cells> {
    cells: Cells,
    order: u16,
    distance: u16,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Memo<Cells, const LANES: usize> {
    lanes: [Lane<Cells>; LANES],
    sums: [u16; MAX_VIEWS],
}

impl<P: Inline, S: Space<State = P, Move = Slide, Cost = u32>, const LANES: usize> Heuristic<S>
    for TableSum<'_, P, LANES>
{
    type Memo = Memo<P::Cells, LANES>;

    const GLANCES: bool = true;

    fn start(&self, state: &P) -> Self::Memo {
        let mut memo = Memo { lanes: [Lane::default(); LANES], sums: [0; MAX_VIEWS] };
        let blank = state.blanks().next().unwrap_or(0);
        for (nth, view) in self.views.iter().enumerate() {
            let seen =
                |cell| (usize::from(view.cells[cell]), usize::from(view.homes[state.label(cell)]));
            let mut tokens: Vec<_> = (0..self.ground.cells()).map(seen).collect();
            tokens.sort_unstable();
            for (lane, table) in memo.lanes[nth * self.tables.len()..].iter_mut().zip(self.tables) {
                let own: Vec<_> = tokens
                    .iter()
                    .copied()
                    .filter(|&(_, home)| table.pattern >> home & 1 == 1)
                    .collect();
                let at = Table::placement(&own);
                let distance = table.distance(self.ground, at, view.cells[blank].into());
                *lane = Lane { cells: P::cells(at.cells), order: at.order, distance };
                memo.sums[nth] += distance;
            }
        }
        memo
    }

    #[inline(always)]
    fn step(&self, memo: &Self::Memo, parent: &P, step: &Slide) -> Option<Self::Memo> {
        let mut next = *memo;
        for nth in 0..self.views.len().min(MAX_VIEWS) {
            let (at, lane, sum) = self.moved(memo, parent, *step, nth);
            (next.lanes[at], next.sums[nth]) = (lane, sum);
        }
        Some(next)
    }

    #[inline(always)]
    fn glance(&self, memo: &Self::Memo, parent: &P, step: &Slide) -> u32 {
        if !self.is_large {
            let best = (0..MAX_VIEWS)
                .map(|nth| usize::from(memo.sums[nth]) * MAX_VIEWS + nth)
                .fold(0, usize::max);
            return self
                .moved(memo, parent, *step, (best % MAX_VIEWS).min(self.views.len() - 1))
                .2
                .into();
        }
        let mut estimate = 0;
        for nth in 0..self.views.len().min(MAX_VIEWS) {
            estimate = estimate.max(self.moved(memo, parent, *step, nth).2);
        }
        estimate.into()
    }

    #[inline]
    fn value(&self, memo: &Self::Memo) -> Option<u32> {
        Some(memo.sums.into_iter().fold(0, u16::max).into())
    }
}

impl<P: Inline, const LANES: usize> TableSum<'_, P, LANES> {
    /// The lane that `step` changes in one view, its new contents, and the view's new sum.
    #[inline(always)]
    fn moved(
        &self,
        memo: &Memo<P::Cells, LANES>,
        parent: &P,
        step: Slide,
        nth: usize,
    ) -> (usize, Lane<P::Cells>, u16) {
        let (view, from, to) =
            (&self.views[nth], usize::from(step.from) % 64, usize::from(step.to) % 64);
        let which = usize::from(view.tables[parent.label(from) % 64]);
        let (table, lane) = (&self.tables[which], nth * self.tables.len() + which);
        let Lane { cells, order, distance: before } = memo.lanes[lane];
        let at = Placement { cells: cells.into(), order };
        let (at, index) = table.layout.slide(at, view.cells[from].into(), view.cells[to].into());
        let distance = table.distance_beside(index, before);
        (
            lane,
            Lane { cells: P::cells(at.cells), order: at.order, distance },
            memo.sums[nth] - before + distance,
        )
    }
}
