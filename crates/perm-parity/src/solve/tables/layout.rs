//! The numbering that all patterns of one size share.
//!
//! A *cohort* is a set of occupied cells with one region of the other cells, which has the blank.
//! An entry is a cohort, and the order in which the tokens stand on its cells. A move changes the
//! two parts separately, each by a small table.
//!
//! A finished table has a row for each order. Most moves keep the order, so a search mostly reads
//! near where it has just read.

use prefetch_index::prefetch_index;
use puzzle_graph::{Block, Meter};

use super::pages::Pages;
use super::reorder::{ByWindow, Pass};
use super::set_rank::{SetRanks, choose, sets};
use crate::solve::space::lehmer::FACTORIALS;
use crate::solve::space::set_bits;
use crate::solve::work::gave_up;
use crate::{Board, Error};

/// The most tokens in a pattern, so that an order fits 16 bits.
pub(super) const MAX_PATTERN: usize = 8;

/// Further regions count as this one. Letting the blank jump between them only lowers a table.
const LAST_REGION: u8 = 15;

/// Every record is read as if it had a byte for each `u8`, which spares the bounds checks.
const MAX_RECORD: usize = 4 + 256;

/// Each cell's neighbours, as a set.
#[derive(Clone, Debug)]
pub(super) struct Adjacency(pub(super) Vec<u64>);

impl Adjacency {
    pub(super) fn new(board: &Board) -> Self {
        let around = |cell| board.neighbours(cell).iter().map(|next| 1 << next.index()).sum();
        Self(board.cells().map(around).collect())
    }

    /// The most cells that lie between two neighbours, in the order of all cells.
    pub(super) fn most_passed(&self) -> usize {
        let passed = |(cell, around): (usize, &u64)| (around >> cell >> 1).checked_ilog2();
        self.0.iter().enumerate().filter_map(passed).max().unwrap_or(0) as usize
    }

    /// The connected parts of the cells outside `occupied`, by their least cells.
    pub(super) fn regions(&self, occupied: u64) -> impl Iterator<Item = u64> {
        let mut free = !occupied & (u64::MAX >> (64 - self.0.len()));
        std::iter::from_fn(move || {
            let (mut region, mut rim) = (0, free & free.wrapping_neg());
            while rim != 0 {
                region |= rim;
                free &= !rim;
                rim = set_bits(rim).fold(0, |around, cell| around | self.0[cell]) & free;
            }
            (region != 0).then_some(region)
        })
    }
}

/// Where a pattern's tokens stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) cells: u64,
    pub(super) order: u16,
}

#[derive(Debug)]
pub(super) struct Layout {
    cells: usize,
    pub(super) size: usize,
    pub(super) orders: u64,
    pub(super) cohorts: u32,
    /// The entries in a row: the cohorts, padded to whole words.
    pub(super) row_len: u64,
    set_ranks: SetRanks,
    /// For each set: its first cohort in four bytes, then a byte for each cell, with the number of
    /// occupied cells before it in the high half and its region in the low.
    records: Pages,
    record_len: u32,
    reorders: ByWindow,
}

impl Layout {
    pub(super) fn new(
        adjacency: &Adjacency,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let cells = adjacency.0.len();
        let record_len = record_len(cells);
        let mut records =
            Pages::zeroed(choose(cells, size) * record_len as u64 + MAX_RECORD as u64)?;
        let mut cohorts = 0_u32;
        for (set, record) in sets(cells, size).zip(records.chunks_exact_mut(record_len)) {
            meter.tick().map_err(gave_up)?;
            let (head, body) = record.split_at_mut(4);
            head.copy_from_slice(&cohorts.to_le_bytes());
            let mut before = 0;
            for (cell, byte) in body[..cells].iter_mut().enumerate() {
                *byte = before << 4;
                before += (set >> cell & 1) as u8;
            }
            for (number, region) in (0..).zip(adjacency.regions(set)) {
                set_bits(region).for_each(|cell| body[cell] |= LAST_REGION.min(number));
                cohorts += u32::from(number <= LAST_REGION);
            }
        }
        Ok(Self {
            cells,
            size,
            orders: FACTORIALS[size],
            cohorts,
            row_len: u64::from(cohorts).next_multiple_of(64),
            set_ranks: SetRanks::new(cells, size),
            records,
            record_len: record_len as u32,
            reorders: ByWindow::new(size, adjacency.most_passed()),
        })
    }

    /// At most the bytes that [`Layout::new`] would hold.
    pub(super) fn bytes(cells: usize, size: usize) -> u64 {
        choose(cells, size) * record_len(cells) as u64 + (2 * size * size) as u64 * FACTORIALS[size]
    }

    /// The ranks that a cohort takes while a table is built: its orders, padded to whole blocks.
    pub(super) fn cohort_ranks(size: usize) -> u64 {
        FACTORIALS[size].next_multiple_of(Block::LEN)
    }

    pub(super) fn rank(&self, set: u64) -> usize {
        self.set_ranks.of(set, self.cells) as usize
    }

    #[inline(always)]
    pub(super) fn record(&self, set: u64) -> Record<'_> {
        self.record_within(set, self.cells)
    }

    /// The record of a set, given a bound on the board's cells. A wrong bound or a set of the wrong
    /// size, which only a foreign puzzle's moves make, gets some other record.
    #[inline(always)]
    pub(super) fn record_within(&self, set: u64, cells: usize) -> Record<'_> {
        let offset = self.set_ranks.of(set, cells).wrapping_mul(self.record_len) as usize;
        let bytes =
            self.records.get(offset..offset.wrapping_add(MAX_RECORD)).and_then(<[u8]>::first_chunk);
        Record(bytes.unwrap_or(&[0; MAX_RECORD]))
    }

    pub(super) fn cohorts_of(&self, set: u64) -> std::ops::RangeInclusive<u32> {
        let record = self.record(set);
        record.first_cohort()..=(0..self.cells).map(|cell| record.cohort(cell)).max().unwrap_or(0)
    }

    pub(super) fn index(&self, placement: Placement, blank: usize) -> u64 {
        u64::from(placement.order) * self.row_len
            + u64::from(self.record(placement.cells).cohort(blank))
    }

    /// The order and the index of the entry after a move.
    #[inline(always)]
    pub(super) fn entry_after(&self, order: u16, arrival: Arrival) -> (u16, u64) {
        let order = self.reorders.after(arrival.pass(), order);
        (order, u64::from(order) * self.row_len + u64::from(arrival.cohort()))
    }

    /// The placement and the index after the token on `from` slides to `to`.
    #[inline(always)]
    pub(super) fn slide(&self, placement: Placement, from: usize, to: usize) -> (Placement, u64) {
        let cells = placement.cells ^ 1 << from ^ 1 << to;
        let (order, index) =
            self.entry_after(placement.order, self.record(cells).arrival(from, to));
        (Placement { cells, order }, index)
    }

    /// The moves, as `(from, to)`, of tokens on `cells` into the blank's region, which is `cohort`.
    pub(super) fn slides(
        &self,
        adjacency: &Adjacency,
        cells: u64,
        cohort: u32,
    ) -> impl Iterator<Item = (usize, usize)> {
        let record = self.record(cells);
        let of_token =
            move |from: usize| set_bits(adjacency.0[from] & !cells).map(move |to| (from, to));
        set_bits(cells).flat_map(of_token).filter(move |&(_, to)| record.cohort(to) == cohort)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a>(&'a [u8; MAX_RECORD]);

impl Record<'_> {
    #[inline(always)]
    pub(super) fn prefetch(self) {
        prefetch_index(self.0, 0);
    }

    /// What concerns the move that led to this set.
    #[inline(always)]
    pub(super) fn arrival(self, from: usize, to: usize) -> Arrival {
        Arrival { first_cohort: self.first_cohort(), from: self.byte(from), to: self.byte(to) }
    }

    #[inline(always)]
    fn first_cohort(self) -> u32 {
        self.0.first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub(super) fn cohort(self, blank: usize) -> u32 {
        self.first_cohort() + u32::from(self.byte(blank) & 15)
    }

    #[inline(always)]
    fn byte(self, cell: usize) -> u8 {
        self.0[4 + cell % 256]
    }
}

/// The bytes of a record that concern one move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    first_cohort: u32,
    from: u8,
    to: u8,
}

impl Arrival {
    /// The blank is now on the cell that the token left.
    #[inline(always)]
    pub(super) fn cohort(self) -> u32 {
        self.first_cohort + u32::from(self.from & 15)
    }

    #[inline(always)]
    pub(super) fn pass(self) -> Pass {
        Pass(self.from & !15 | self.to >> 4)
    }
}

fn record_len(cells: usize) -> usize {
    (cells + 4).next_multiple_of(4)
}
