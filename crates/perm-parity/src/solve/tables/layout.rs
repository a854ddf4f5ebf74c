//! The numbering that all patterns of one size share.
//!
//! A *cohort* is a set of occupied cells with one region of the other cells, which has the blank.
//! An entry is a cohort, and the order in which the tokens stand on its cells. A move changes the
//! two parts separately, each by a small table.
//!
//! A finished table has a row for each order. Most moves keep the order, so a search mostly reads
//! near where it has just read.

use puzzle_graph::{Block, Meter};

use super::pages::Pages;
use super::reorder::{Pass, Reorders};
use crate::solve::space::lehmer::FACTORIALS;
use crate::solve::space::set_bits;
use crate::solve::work::gave_up;
use crate::{Board, Error};

/// The most tokens in a pattern, so that an order fits 16 bits.
pub(super) const MAX_PATTERN: usize = 8;

/// Further regions count as this one. Letting the blank jump between them only lowers a table.
const LAST_REGION: u8 = 15;

/// The widest part of a set of cells that is ranked by one look-up.
const CHUNK_BITS: usize = 13;

/// Each cell's neighbours, as a set.
#[derive(Clone, Debug)]
pub(super) struct Adjacency(pub(super) Vec<u64>);

impl Adjacency {
    pub(super) fn new(board: &Board) -> Self {
        let around = |cell| board.neighbours(cell).iter().map(|next| 1 << next.index()).sum();
        Self(board.cells().map(around).collect())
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
    pub(super) size: usize,
    pub(super) orders: u64,
    pub(super) cohorts: u32,
    /// The entries in a row: the cohorts, padded to whole words.
    pub(super) row_len: u64,
    chunks: usize,
    chunk_bits: usize,
    /// By chunk, cells in earlier chunks and the chunk's bits: its share of the set's rank times
    /// 16, plus the cells so far. Row 1, which no set needs, has the last chunk by its bits alone.
    chunk_ranks: Vec<u32>,
    /// For each set: its first cohort in four bytes, then a byte for each cell, with the number of
    /// occupied cells before it in the high half and its region in the low.
    records: Pages,
    record_len: usize,
    reorders: Reorders,
}

impl Layout {
    pub(super) fn new(
        adjacency: &Adjacency,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let cells = adjacency.0.len();
        let chunks = cells.div_ceil(CHUNK_BITS).max(2);
        let (chunk_bits, record_len) = (cells.div_ceil(chunks), record_len(cells));
        let mut records = Pages::zeroed(choose(cells, size) * record_len as u64)?;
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
        let (orders, chunk_ranks) = (FACTORIALS[size], chunk_ranks(chunks, chunk_bits, size));
        Ok(Self {
            size,
            orders,
            cohorts,
            row_len: u64::from(cohorts).next_multiple_of(64),
            chunks,
            chunk_bits,
            chunk_ranks,
            records,
            record_len,
            reorders: Reorders::new(size),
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

    #[inline(always)]
    pub(super) fn set_rank(&self, cells: u64) -> usize {
        // Nearly every board has two chunks, and the second need not wait for the first.
        if self.chunks > 2 {
            return self.set_rank_by_chunks(cells);
        }
        let (row_len, high) = (1 << self.chunk_bits, cells as usize >> self.chunk_bits);
        let shares =
            [self.chunk_ranks[cells as usize & (row_len - 1)], self.chunk_ranks[row_len + high]];
        (shares[0] as usize >> 4) + (shares[1] as usize >> 4)
    }

    #[inline(never)]
    fn set_rank_by_chunks(&self, cells: u64) -> usize {
        let bits = self.chunk_bits;
        let add_chunk = |sum: u32, chunk: usize| {
            let row = chunk * (self.size + 1) + sum as usize % 16;
            let members = (cells >> (chunk * bits)) as usize & ((1 << bits) - 1);
            (sum & !15) + self.chunk_ranks[row << bits | members]
        };
        (0..self.chunks).fold(0, add_chunk) as usize >> 4
    }

    #[inline(always)]
    pub(super) fn record(&self, cells: u64) -> Record<'_> {
        Record(&self.records[self.record_offset(cells)..][..self.record_len])
    }

    pub(super) fn cohorts_of(&self, set: u64, cells: usize) -> std::ops::RangeInclusive<u32> {
        let record = self.record(set);
        record.first_cohort()..=(0..cells).map(|cell| record.cohort(cell)).max().unwrap_or(0)
    }

    pub(super) fn index(&self, placement: Placement, blank: usize) -> u64 {
        u64::from(placement.order) * self.row_len
            + u64::from(self.record(placement.cells).cohort(blank))
    }

    /// Where the record of a set begins.
    #[inline(always)]
    pub(super) fn record_offset(&self, cells: u64) -> usize {
        self.set_rank(cells) * self.record_len
    }

    /// What the record at `offset` says of a move that leaves its cells occupied. On a large board
    /// this read misses the cache.
    #[inline(always)]
    pub(super) fn arrival(&self, offset: usize, from: usize, to: usize) -> Arrival {
        let record = &self.records[offset..];
        Arrival {
            first_cohort: Record(record).first_cohort(),
            from: record[4 + from],
            to: record[4 + to],
        }
    }

    /// The order and the index of the entry after a move. It is `backwards` if to a lower cell.
    #[inline(always)]
    pub(super) fn entry_after(&self, order: u16, arrival: Arrival, backwards: bool) -> (u16, u64) {
        let order = self.reorders.after(arrival.pass(backwards), order);
        (order, u64::from(order) * self.row_len + u64::from(arrival.cohort()))
    }

    /// The placement and the index after the token on `from` slides to `to`.
    #[inline(always)]
    pub(super) fn slide(&self, placement: Placement, from: usize, to: usize) -> (Placement, u64) {
        let cells = placement.cells ^ 1 << from ^ 1 << to;
        let arrival = self.arrival(self.record_offset(cells), from, to);
        let (order, index) = self.entry_after(placement.order, arrival, to < from);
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
pub(super) struct Record<'a>(&'a [u8]);

impl Record<'_> {
    #[inline(always)]
    fn first_cohort(self) -> u32 {
        self.0.first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub(super) fn cohort(self, blank: usize) -> u32 {
        self.first_cohort() + u32::from(self.0[4 + blank] & 15)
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
    pub(super) const NONE: Self = Self { first_cohort: 0, from: 0, to: 0 };

    /// The blank is now on the cell that the token left.
    #[inline(always)]
    pub(super) fn cohort(self) -> u32 {
        self.first_cohort + u32::from(self.from & 15)
    }

    #[inline(always)]
    pub(super) fn pass(self, backwards: bool) -> Pass {
        Pass::new(usize::from(self.from >> 4) - usize::from(backwards), usize::from(self.to >> 4))
    }
}

fn record_len(cells: usize) -> usize {
    (cells + 4).next_multiple_of(4)
}

pub(super) fn choose(n: usize, k: usize) -> u64 {
    if k > n { 0 } else { num_integer::binomial(n as u64, k as u64) }
}

/// Every set of `size` cells, in ascending order, which is that of their ranks.
pub(super) fn sets(cells: usize, size: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take(choose(cells, size) as usize)
}

fn chunk_ranks(chunks: usize, chunk_bits: usize, size: usize) -> Vec<u32> {
    let mut table = vec![0; (chunks * (size + 1)) << chunk_bits];
    for (row, entries) in table.chunks_exact_mut(1 << chunk_bits).enumerate() {
        entries[0] = (row % (size + 1)) as u32;
        for top in 0..chunk_bits {
            // Entries for more cells than a pattern has are never read.
            let cell = row / (size + 1) * chunk_bits + top;
            let shares: Vec<_> =
                (1..=size).map(|nth| (choose(cell, nth) as u32) << 4 | 1).collect();
            for bits in 0..1 << top {
                let below = entries[bits];
                entries[bits | 1 << top] =
                    below.wrapping_add(*shares.get(below as usize & 15).unwrap_or(&0));
            }
        }
    }
    for bits in 0..1_usize << chunk_bits {
        let row = (chunks - 1) * (size + 1) + size.saturating_sub(bits.count_ones() as usize);
        table[1 << chunk_bits | bits] = table[row << chunk_bits | bits];
    }
    table
}
