//! A pattern database as a heuristic: move by move, and in batches.

use puzzle_graph::{Heuristic, Space};

use super::database::{MAX_VIEWS, PatternDatabase};
use super::layout::{Arrival, Placement};
use super::table::Table;
use crate::solve::space::{Packed, Packing, Slide};

/// The most nodes whose look-ups are in flight together. A byte numbers them.
const BATCH: usize = 256;

/// One table's look-up in one view.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane<Cells> {
    cells: Cells,
    order: u16,
    distance: u16,
}

/// What a [`PatternDatabase`] keeps of a node.
// A search copies it whole. A `bool`, or another order, would split that into unaligned parts.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Lookups<Lanes> {
    lanes: Lanes,
    sums: [u16; MAX_VIEWS],
    /// The greatest sum times `MAX_VIEWS`, plus the view that has it.
    best: u32,
    /// The move whose look-ups are still to be made: its label, its two cells, and a 1. It is all
    /// zero in a state of another puzzle, whose moves must not be looked up.
    last: [u8; 4],
}

type Memo<P> = Lookups<<P as Packing>::Lanes<Lane<<P as Packing>::Cells>>>;

impl<Lanes> Lookups<Lanes> {
    #[inline(always)]
    fn is_own(&self) -> bool {
        self.last[3] != 0
    }

    #[inline(always)]
    fn set_sum(&mut self, view: usize, sum: u16) {
        self.sums[view % MAX_VIEWS] = sum;
        self.best = self.best.max(u32::from(sum) * MAX_VIEWS as u32 + view as u32);
    }

    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.best / MAX_VIEWS as u32
    }
}

/// A node's last move in one view.
#[derive(Clone, Copy)]
struct Read<'a> {
    table: &'a Table,
    node: u8,
    view: u8,
    lane: u8,
    from: u8,
    to: u8,
}

/// What each stage of a batch hands to the next, for each read.
struct Stages {
    /// Of the set's record at first, and then of the entry.
    indices: [u64; BATCH],
    orders: [u16; BATCH],
    arrivals: [Arrival; BATCH],
    entries: [u8; BATCH],
}

impl<P: Packed, S: Space<State = P, Move = Slide, Cost = u32>> Heuristic<S> for PatternDatabase {
    type Memo = Memo<P>;

    const BATCHES: bool = true;

    fn start(&self, state: &P) -> Memo<P> {
        let mut memo = Memo::<P> { last: [0, 0, 0, self.is_own(state).into()], ..<_>::default() };
        if memo.is_own() {
            let labels: Vec<_> = (0..self.cells).map(|cell| state.label(cell)).collect();
            for view in 0..self.view_count {
                let (lanes, mut sum) =
                    (&mut memo.lanes.as_mut()[view * self.tables.len()..], 0_u16);
                for (table, lane) in self.tables.iter().zip(lanes) {
                    let (at, distance) = self.look_up(table, &self.views[view], &labels);
                    *lane = Lane { cells: P::cells(at.cells), order: at.order, distance };
                    sum = sum.wrapping_add(distance);
                }
                memo.set_sum(view, sum);
            }
        }
        memo
    }

    #[inline]
    fn step(&self, memo: &Memo<P>, parent: &P, step: &Slide) -> Option<Memo<P>> {
        let mut next = Memo::<P> { best: 0, ..self.note(memo, parent, *step) };
        for view in 0..if next.is_own() { self.view_count } else { 0 } {
            let read = self.locate::<P>(&next, 0, view);
            let lane = &mut next.lanes.as_mut()[usize::from(read.lane)];
            let before = Placement { cells: lane.cells.into(), order: lane.order };
            let (after, index) = read.table.layout.slide(before, read.from.into(), read.to.into());
            lane.cells = P::cells(after.cells);
            read.complete::<P>(&mut next, after.order, read.table.entry(index));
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
        Some(memo.estimate())
    }
}

impl PatternDatabase {
    #[inline(always)]
    fn note<P: Packed>(&self, memo: &Memo<P>, parent: &P, Slide { from, to }: Slide) -> Memo<P> {
        let step = u32::from_le_bytes([parent.label(from.into()) as u8, from as u8, to as u8, 1]);
        let is_own = memo.is_own() & (usize::from(from) < self.cells);
        Lookups { last: (step * u32::from(is_own)).to_le_bytes(), ..*memo }
    }

    #[inline(always)]
    fn locate<P: Packed>(&self, memo: &Memo<P>, node: u8, nth: usize) -> Read<'_> {
        let view = &self.views[nth % MAX_VIEWS];
        let [label, from, to] = [0, 1, 2].map(|at| usize::from(memo.last[at]) % 64);
        let (table, lane) = (&self.tables[usize::from(view.tables[label])], view.lanes[label]);
        Read { table, node, view: nth as u8, lane, from: view.cells[from], to: view.cells[to] }
    }

    /// Looks up one view of each node at a time, beginning with its parent's best, and leaves the
    /// others once the node is past the bound.
    fn finish<P: Packed>(&self, memos: &mut [Memo<P>], costs: &[u32], bound: u32) {
        let Some(table) = self.tables.first() else { return };
        let mut reads = [Read { table, node: 0, view: 0, lane: 0, from: 0, to: 0 }; BATCH];
        let mut stages = Stages::EMPTY;
        let mut open = 0;
        for (node, memo) in memos.iter_mut().enumerate() {
            let view = std::mem::take(&mut memo.best) as usize % MAX_VIEWS;
            reads[open % BATCH] = self.locate::<P>(memo, node as u8, view);
            open += usize::from(memo.is_own());
        }
        for views_left in (0..self.view_count).rev() {
            stages.read_entries::<P>(memos, &reads[..open]);
            for at in (0..std::mem::take(&mut open)).map(|at| at % BATCH) {
                let (read, node) = (&reads[at], usize::from(reads[at].node));
                read.complete::<P>(&mut memos[node], stages.orders[at], stages.entries[at]);
                if views_left > 0 {
                    (reads[open % BATCH].node, reads[open % BATCH].view) = (read.node, read.view);
                    let total = u64::from(costs[node]) + u64::from(memos[node].estimate());
                    open += usize::from(total <= bound.into());
                }
            }
            for read in &mut reads[..open] {
                let next = usize::from(read.view) + 1;
                let view = if next == self.view_count { 0 } else { next };
                *read = self.locate::<P>(&memos[usize::from(read.node)], read.node, view);
            }
        }
    }
}

impl Read<'_> {
    /// Takes in the lane's new order, and the entry that was read.
    #[inline(always)]
    fn complete<P: Packed>(&self, memo: &mut Memo<P>, order: u16, entry: u8) {
        let (lane, view) =
            (&mut memo.lanes.as_mut()[usize::from(self.lane)], usize::from(self.view));
        let (before, after) = (lane.distance, self.table.decode(entry, lane.distance));
        (lane.order, lane.distance) = (order, after);
        memo.set_sum(view, memo.sums[view % MAX_VIEWS].wrapping_add(after).wrapping_sub(before));
    }
}

impl Stages {
    const EMPTY: Self = Self {
        indices: [0; BATCH],
        orders: [0; BATCH],
        arrivals: [Arrival::NONE; BATCH],
        entries: [0; BATCH],
    };

    /// Both reads that miss the cache, of the layout's record and of the entry, have a short loop to
    /// themselves, so that many are in flight at once.
    #[inline(never)]
    fn read_entries<P: Packed>(&mut self, memos: &mut [Memo<P>], reads: &[Read<'_>]) {
        let all = || (0..BATCH).zip(reads);
        for (at, read) in all() {
            let lane = &mut memos[usize::from(read.node)].lanes.as_mut()[usize::from(read.lane)];
            let cells = lane.cells.into() ^ 1 << read.from ^ 1 << read.to;
            (lane.cells, self.orders[at]) = (P::cells(cells), lane.order);
            self.indices[at] = read.table.layout.record_offset(cells) as u64;
        }
        for (at, read) in all() {
            let offset = self.indices[at] as usize;
            self.arrivals[at] = read.table.layout.arrival(offset, read.from.into(), read.to.into());
        }
        for (at, read) in all() {
            let (layout, backwards) = (&read.table.layout, read.to < read.from);
            (self.orders[at], self.indices[at]) =
                layout.entry_after(self.orders[at], self.arrivals[at], backwards);
        }
        for (at, read) in all() {
            self.entries[at] = read.table.entry(self.indices[at]);
        }
    }
}
