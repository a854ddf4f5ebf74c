//! Many partitions into small patterns, for boards on which large patterns gain little.
//!
//! Where cells have many neighbours, tokens hinder one another seldom and in twos and threes. Which
//! ones do differs from position to position, so the best of several groupings beats any single
//! one. The tables are small enough to index directly, in a byte an entry.

use std::sync::Arc;
use std::time::Instant;

use memmap2::MmapMut;
use puzzle_graph::{Error, Heuristic, Limits, Search, Space};

use super::build::PatternSpace;
use super::ground::Ground;
use super::layout::{Layout, sets};
use super::table::{pages, remaining};
use crate::solve::space::lehmer::Code;
use crate::solve::space::{Packed, Quintets, Slide, set_bits};
use crate::solve::workers::map_shared;

pub(super) const PARTITIONS: usize = 6;
pub(super) const PATTERN_SIZE: usize = 4;
const PATTERNS: usize = (Quintets::CELLS - 1) / PATTERN_SIZE;

/// A lane has an entry's index in its low bits, and the entry above them.
const INDEX_BITS: u32 = 24;
const _: () = assert!(Ensemble::bytes_for(Quintets::CELLS) <= 1 << INDEX_BITS);

type Lanes = [[u32; PATTERNS]; PARTITIONS];

/// A token's part in one partition.
#[derive(Clone, Copy, Debug, Default)]
struct Seat {
    pattern: u16,
    /// What its cell is multiplied by in the index.
    stride: u16,
}

#[derive(Debug)]
pub(crate) struct Ensemble {
    cells: usize,
    entries: MmapMut,
    /// By label and partition.
    seats: [[Seat; PARTITIONS]; 32],
    /// Where each lane's table begins. A lane without a pattern rests on an entry of zero.
    origins: Lanes,
}

impl Ensemble {
    pub(super) const fn bytes_for(cells: usize) -> usize {
        1 + PARTITIONS * PATTERNS * cells.pow(PATTERN_SIZE as u32)
    }

    /// `homes` has the goal cell of each label.
    pub(super) fn build(
        ground: &Ground,
        homes: &[usize],
        partitions: &[Vec<u64>],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (cells, began) = (ground.cells(), Instant::now());
        let mut patterns = partitions.concat();
        patterns.sort_unstable();
        patterns.dedup();
        let space =
            |size| PatternSpace::new(ground, Arc::new(Layout::new(&ground.adjacency, size)));
        let spaces: Vec<_> = (1..=PATTERN_SIZE).map(space).collect();
        let tables = map_shared(&patterns, limits.threads(), |&pattern| {
            let left = remaining(limits, began).max_threads(1);
            direct_table(ground, &spaces[pattern.count_ones() as usize - 1], pattern, left)
        });
        let mut entries = pages(1 << INDEX_BITS)?;
        let (mut end, mut begins) = (1, Vec::new());
        for table in tables {
            let table = table?;
            entries[end..end + table.len()].copy_from_slice(&table);
            begins.push(end as u32);
            end += table.len();
        }
        let mut ensemble =
            Self { cells, entries, seats: Default::default(), origins: Lanes::default() };
        for (nth, partition) in partitions.iter().enumerate() {
            for (lane, &pattern) in partition.iter().enumerate() {
                ensemble.origins[nth][lane] =
                    begins[patterns.partition_point(|&other| other < pattern)];
                for (label, &home) in
                    homes.iter().enumerate().filter(|&(_, home)| pattern >> home & 1 == 1)
                {
                    let stride = cells.pow((pattern % (1 << home)).count_ones()) as u16;
                    ensemble.seats[label][nth] = Seat { pattern: lane as u16, stride };
                }
            }
        }
        Ok(ensemble)
    }

    pub(crate) fn bytes(&self) -> u64 {
        Self::bytes_for(self.cells) as u64
    }

    /// The lane that `index` makes.
    #[inline]
    fn look_up(&self, index: u32) -> u32 {
        let index = index % (1 << INDEX_BITS);
        u32::from(self.entries[..1 << INDEX_BITS][index as usize]) << INDEX_BITS | index
    }

    /// One partition's changed lane and its sum, after a token moves by `shift` cells.
    #[inline]
    fn moved(&self, memo: &Memo, seat: Seat, nth: usize, shift: i32) -> (u32, u16) {
        let before = memo.lanes[nth][usize::from(seat.pattern)];
        let after = self.look_up(before.wrapping_add_signed(shift * i32::from(seat.stride)));
        (after, memo.sums[nth] + (after >> INDEX_BITS) as u16 - (before >> INDEX_BITS) as u16)
    }
}

/// A pattern's distances by its tokens' cells, wherever the blank is.
fn direct_table(
    ground: &Ground,
    space: &PatternSpace,
    pattern: u64,
    limits: Limits,
) -> Result<Vec<u8>, Error> {
    let (layout, cells) = (space.layout(), ground.cells());
    let distances =
        Search::new(space, space.goal(ground, pattern)).limits(limits).dense_distances()?;
    let strides = |order| {
        Code::new(order, layout.size).items().into_iter().map(|token| cells.pow(token as u32))
    };
    let strides: Vec<Vec<_>> = (0..layout.orders).map(|order| strides(order).collect()).collect();
    let mut table = vec![u8::MAX; cells.pow(layout.size as u32)];
    let mut rows = space.by_cohort(&distances);
    for set in sets(cells, layout.size) {
        for (_, row) in layout.cohorts_of(set, cells).zip(&mut rows) {
            for (strides, &distance) in strides.iter().zip(row) {
                let entry = &mut table
                    [set_bits(set).zip(strides).map(|(cell, stride)| cell * stride).sum::<usize>()];
                *entry = distance.min(*entry);
            }
        }
    }
    Ok(table)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memo {
    lanes: Lanes,
    sums: [u16; PARTITIONS],
    /// The greatest sum times eight, plus the partition that has it.
    best: u32,
}

#[inline]
fn best(sums: [u16; PARTITIONS]) -> u32 {
    (0..).zip(sums).map(|(nth, sum)| u32::from(sum) << 3 | nth).fold(0, u32::max)
}

impl<S: Space<State = Quintets, Move = Slide, Cost = u32>> Heuristic<S> for Ensemble {
    type Memo = Memo;

    const GLANCES: bool = true;

    fn start(&self, state: &Quintets) -> Memo {
        let mut indices = self.origins;
        for cell in 0..self.cells {
            for (indices, seat) in indices.iter_mut().zip(self.seats[state.label(cell)]) {
                indices[usize::from(seat.pattern)] += cell as u32 * u32::from(seat.stride);
            }
        }
        let lanes = indices.map(|indices| indices.map(|index| self.look_up(index)));
        let sums = lanes.map(|lanes| lanes.iter().map(|lane| (lane >> INDEX_BITS) as u16).sum());
        Memo { lanes, sums, best: best(sums) }
    }

    #[inline(always)]
    fn step(&self, memo: &Memo, parent: &Quintets, step: &Slide) -> Option<Memo> {
        let (seats, shift) = (
            &self.seats[parent.label(step.from.into())],
            i32::from(step.to) - i32::from(step.from),
        );
        // Filled where it lies and a partition at a time, as a copy of the whole would be a call.
        let mut next = Some(Memo::default());
        if let Some(next) = &mut next {
            for (nth, &seat) in seats.iter().enumerate() {
                let (lane, sum) = self.moved(memo, seat, nth, shift);
                next.lanes[nth] = memo.lanes[nth];
                (next.lanes[nth][usize::from(seat.pattern)], next.sums[nth]) = (lane, sum);
            }
            next.best = best(next.sums);
        }
        next
    }

    /// The partition that is best for the parent rules out most children by itself.
    #[inline]
    fn glance(&self, memo: &Memo, parent: &Quintets, step: &Slide) -> u32 {
        let (nth, shift) = (memo.best as usize % 8, i32::from(step.to) - i32::from(step.from));
        let seat = self.seats[parent.label(step.from.into())][nth];
        self.moved(memo, seat, nth, shift).1.into()
    }

    #[inline]
    fn value(&self, memo: &Memo) -> Option<u32> {
        Some(memo.best >> 3)
    }
}
