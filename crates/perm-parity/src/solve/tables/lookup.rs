//! A pattern database as a heuristic: move by move, and in batches.

use prefetch_index::prefetch_index;
use puzzle_graph::{Heuristic, Space};

use super::database::{MAX_VIEWS, PatternDatabase, View};
use super::layout::Record;
use super::table::Table;
use crate::solve::space::{Packed, Packing, Slide};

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
    /// All ones, or 0 in a state of another puzzle, whose sums mean nothing.
    mask: u32,
    /// The move whose look-ups are still to be made: its label and its two cells.
    last: [u8; 4],
}

type Memo<P> = Lookups<<P as Packing>::Lanes<Lane<<P as Packing>::Cells>>>;

impl<Lanes: Copy> Lookups<Lanes> {
    #[inline(always)]
    fn noting(&self, parent: &impl Packed, Slide { from, to }: Slide) -> Self {
        let last = [parent.label(from.into()) as u8, from as u8, to as u8, 0];
        Self { last, ..*self }
    }
}

/// A move in one view, and the layout's record of the cells that it leads to.
#[derive(Clone, Copy)]
struct RecordRead<'a> {
    table: &'a Table,
    record: Record<'a>,
    order: u16,
    from: u8,
    to: u8,
    lane: u8,
}

/// The order after a move, and where its entry is.
#[derive(Clone, Copy)]
struct EntryRead<'a> {
    byte: &'a u8,
    bit: u8,
    order: u16,
    lane: u8,
}

impl<P: Packed, S: Space<State = P, Move = Slide, Cost = u32>> Heuristic<S> for PatternDatabase {
    type Memo = Memo<P>;

    const BATCHES: bool = true;

    fn start(&self, state: &P) -> Memo<P> {
        let mut memo = Memo::<P>::default();
        if self.is_own(state) {
            memo.mask = u32::MAX;
            let labels: Vec<_> = (0..self.cells).map(|cell| state.label(cell)).collect();
            let mut lanes = memo.lanes.as_mut().iter_mut();
            for (view, sum) in self.views.iter().zip(&mut memo.sums) {
                for (table, lane) in self.tables.iter().zip(&mut lanes) {
                    let (at, distance) = self.look_up(table, view, &labels);
                    *lane = Lane { cells: P::cells(at.cells), order: at.order, distance };
                    *sum = sum.wrapping_add(distance);
                }
            }
        }
        memo
    }

    #[inline]
    fn step(&self, memo: &Memo<P>, parent: &P, step: &Slide) -> Option<Memo<P>> {
        let mut next = memo.noting(parent, *step);
        for (nth, view) in self.views.iter().enumerate() {
            let entry = self.find_record::<P>(&mut next, view).find_entry();
            self.take_entry::<P>(entry, &mut next, nth);
        }
        Some(next)
    }

    #[inline(always)]
    fn begin_step(&self, memo: &Memo<P>, parent: &P, step: &Slide) -> Option<Memo<P>> {
        Some(memo.noting(parent, *step))
    }

    /// Each loop prefetches what the next one reads.
    fn finish_steps(&self, memos: &mut [Memo<P>]) {
        let (mut records, mut entries) = (Vec::new(), Vec::new());
        for (nth, view) in self.views.iter().enumerate() {
            records.clear();
            records.extend(memos.iter_mut().map(|memo| self.find_record::<P>(memo, view)));
            entries.clear();
            entries.extend(records.iter().map(|record| record.find_entry()));
            for (memo, &entry) in memos.iter_mut().zip(&entries) {
                self.take_entry::<P>(entry, memo, nth);
            }
        }
    }

    #[inline]
    fn value(&self, memo: &Memo<P>) -> Option<u32> {
        Some(u32::from(memo.sums.into_iter().fold(0, u16::max)) & memo.mask)
    }
}

impl PatternDatabase {
    /// Moves the token among its lane's cells.
    #[inline(always)]
    fn find_record<P: Packed>(&self, memo: &mut Memo<P>, view: &View) -> RecordRead<'_> {
        let [label, from, to] = [0, 1, 2].map(|at| usize::from(memo.last[at]));
        let [from, to] = [from, to].map(|cell| view.cells[cell]);
        let (table, lane) = (&self.tables[usize::from(view.tables[label])], view.lanes[label]);
        let Lane { cells, order, .. } = &mut memo.lanes.as_mut()[usize::from(lane)];
        *cells = P::cells((*cells).into() ^ 1 << from ^ 1 << to);
        let record = table.layout.record((*cells).into());
        record.prefetch();
        RecordRead { table, record, order: *order, from, to, lane }
    }

    #[inline(always)]
    fn take_entry<P: Packed>(&self, read: EntryRead<'_>, memo: &mut Memo<P>, view: usize) {
        let (lane, sum) = (&mut memo.lanes.as_mut()[usize::from(read.lane)], &mut memo.sums[view]);
        let entry = read.byte >> read.bit;
        let change = self.changes[usize::from(lane.distance % 4)][usize::from(entry % 4)];
        (lane.order, lane.distance) = (read.order, lane.distance.wrapping_add(change));
        *sum = sum.wrapping_add(change);
    }
}

impl<'a> RecordRead<'a> {
    #[inline(always)]
    fn find_entry(self) -> EntryRead<'a> {
        let arrival = self.record.arrival(self.from.into(), self.to.into());
        let (order, index) = self.table.layout.entry_after(self.order, arrival);
        let (byte, bit) = self.table.locate(index);
        prefetch_index(std::slice::from_ref(byte), 0);
        EntryRead { byte, bit, order, lane: self.lane }
    }
}
