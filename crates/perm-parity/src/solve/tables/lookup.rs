//! A pattern database as a heuristic: move by move, and in batches.

use prefetch_index::prefetch_index;
use puzzle_graph::{Heuristic, Space};

use super::database::{MAX_VIEWS, PatternDatabase, View};
use super::layout::Record;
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

/// The byte that has an entry, the entry's lowest bit in it, and the lane that reads it.
#[derive(Clone, Copy)]
struct Entry<'a> {
    byte: &'a u8,
    bit: u8,
    lane: u8,
}

impl<P: Packed, S: Space<State = P, Move = Slide, Cost = u32>> Heuristic<S> for PatternDatabase {
    type Memo = Memo<P>;

    const BATCHES: bool = true;

    fn is_consistent(&self) -> bool {
        true
    }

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
            let record = view.find_record::<P>(&mut next);
            let entry = view.find_entry::<P>(&mut next, record);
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
        let mut records = Vec::with_capacity(memos.len());
        let mut entries = Vec::with_capacity(memos.len());
        for (nth, view) in self.views.iter().enumerate() {
            records.clear();
            records.extend(memos.iter_mut().map(move |memo| view.find_record::<P>(memo)));
            entries.clear();
            let reads = memos.iter_mut().zip(&records);
            entries.extend(reads.map(move |(memo, &record)| view.find_entry::<P>(memo, record)));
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

impl View {
    /// Moves the token among its lane's cells, and gives their record.
    #[inline(always)]
    fn find_record<P: Packed>(&self, memo: &mut Memo<P>) -> Record<'_> {
        let [label, from, to] = [0, 1, 2].map(|at| usize::from(memo.last[at]));
        let Lane { cells, .. } = &mut memo.lanes.as_mut()[usize::from(self.lanes[label])];
        *cells = P::cells((*cells).into() ^ self.bits[from] ^ self.bits[to]);
        let record = self.tables[label].layout.record_within((*cells).into(), P::CELLS);
        record.prefetch();
        record
    }

    /// Moves the token in its lane's order, and gives the entry of that.
    #[inline(always)]
    fn find_entry<P: Packed>(&self, memo: &mut Memo<P>, record: Record<'_>) -> Entry<'_> {
        let [label, from, to] = [0, 1, 2].map(|at| usize::from(memo.last[at]));
        let (table, lane) = (&self.tables[label], self.lanes[label]);
        let Lane { order, .. } = &mut memo.lanes.as_mut()[usize::from(lane)];
        let arrival = record.arrival(self.cells[from].into(), self.cells[to].into());
        let (next, index) = table.layout.entry_after(*order, arrival);
        let (byte, bit) = table.locate(index);
        *order = next;
        prefetch_index(std::slice::from_ref(byte), 0);
        Entry { byte, bit, lane }
    }
}

impl PatternDatabase {
    #[inline(always)]
    fn take_entry<P: Packed>(&self, entry: Entry<'_>, memo: &mut Memo<P>, view: usize) {
        let Lane { distance, .. } = &mut memo.lanes.as_mut()[usize::from(entry.lane)];
        let (bits, sum) = (entry.byte >> entry.bit, &mut memo.sums[view]);
        let change = self.changes[usize::from(*distance % 4)][usize::from(bits % 4)];
        *distance = distance.wrapping_add(change);
        *sum = sum.wrapping_add(change);
    }
}
