//! Many partitions into small patterns, for boards on which large patterns gain little.
//!
//! Where cells have many neighbours, tokens hinder one another seldom and in twos and threes. Which
//! ones do differs from position to position, so the best of several groupings beats any single
//! one. The tables are small enough to index directly, in a byte an entry.

use puzzle_graph::{Budget, Heuristic, Limits, Space};

use super::facts::BoardFacts;
use super::pages::Pages;
use super::pattern_space::PatternSpace;
use super::set_rank::sets;
use super::threads::map_on_threads;
use crate::Error;
use crate::solve::space::lehmer::Code;
use crate::solve::space::{Packed, Packed25, Packing, Slide, set_bits};

pub(super) const PARTITIONS: usize = 6;
pub(super) const PATTERN_SIZE: usize = 4;
const PATTERNS: usize = (Packed25::CELLS - 1) / PATTERN_SIZE;

/// A lane has an entry's index in its low bits, and the entry above them.
const INDEX_BITS: u32 = 24;
const _: () = assert!(MaxOfPartitions::bytes_for(Packed25::CELLS) <= 1 << INDEX_BITS);

type Lanes = [[u32; PATTERNS]; PARTITIONS];

/// A token's part in one partition.
#[derive(Clone, Copy, Debug, Default)]
struct Term {
    pattern: u16,
    /// What its cell is multiplied by in the index.
    stride: u16,
}

#[derive(Debug)]
pub(crate) struct MaxOfPartitions {
    cells: usize,
    entries: Pages,
    /// By label and partition.
    terms: [[Term; PARTITIONS]; 32],
    /// Where each lane's table begins. A lane without a pattern rests on an entry of zero.
    origins: Lanes,
}

impl MaxOfPartitions {
    pub(super) const fn bytes_for(cells: usize) -> usize {
        1 + PARTITIONS * PATTERNS * cells.pow(PATTERN_SIZE as u32)
    }

    /// `homes` has the goal cell of each label.
    pub(super) fn build(
        facts: &BoardFacts,
        homes: &[usize],
        partitions: &[Vec<u64>],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (cells, mut meter) = (facts.cells(), budget.meter());
        let mut patterns = partitions.concat();
        patterns.sort_unstable();
        patterns.dedup();
        let spaces = (1..=PATTERN_SIZE).map(|size| PatternSpace::of_size(facts, size, &mut meter));
        let spaces = spaces.collect::<Result<Vec<_>, _>>()?;
        let tables = map_on_threads(&patterns, &budget.limits(), |&pattern| {
            let space = &spaces[pattern.count_ones() as usize - 1];
            direct_table(facts, space, pattern, budget.limits().max_threads(1))
        })?;
        let mut entries = Pages::zeroed(1 << INDEX_BITS)?;
        let (mut end, mut begins) = (1, Vec::new());
        for table in tables {
            entries[end..end + table.len()].copy_from_slice(&table);
            begins.push(end as u32);
            end += table.len();
        }
        let mut estimate =
            Self { cells, entries, terms: Default::default(), origins: Lanes::default() };
        for (nth, partition) in partitions.iter().enumerate() {
            for (lane, &pattern) in partition.iter().enumerate() {
                estimate.origins[nth][lane] =
                    begins[patterns.partition_point(|&other| other < pattern)];
                for (label, &home) in
                    homes.iter().enumerate().filter(|&(_, home)| pattern >> home & 1 == 1)
                {
                    let stride = cells.pow((pattern % (1 << home)).count_ones()) as u16;
                    estimate.terms[label][nth] = Term { pattern: lane as u16, stride };
                }
            }
        }
        Ok(estimate)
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
    fn moved(&self, memo: &Memo, term: Term, nth: usize, shift: i32) -> (u32, u16) {
        let before = memo.lanes[nth][usize::from(term.pattern)];
        let after = self.look_up(before.wrapping_add_signed(shift * i32::from(term.stride)));
        (after, memo.sums[nth] + (after >> INDEX_BITS) as u16 - (before >> INDEX_BITS) as u16)
    }
}

/// A pattern's distances by its tokens' cells, wherever the blank is.
fn direct_table(
    facts: &BoardFacts,
    space: &PatternSpace,
    pattern: u64,
    limits: Limits,
) -> Result<Vec<u8>, Error> {
    let (layout, cells) = (space.layout(), facts.cells());
    let distances = space.search(facts, pattern).limits(limits).dense_distances()?;
    let strides = |order| {
        Code::new(order, layout.size).items().into_iter().map(|token| cells.pow(token as u32))
    };
    let strides: Vec<Vec<_>> = (0..layout.orders).map(|order| strides(order).collect()).collect();
    let mut table = vec![u8::MAX; cells.pow(layout.size as u32)];
    let mut rows = space.by_cohort(&distances);
    for set in sets(cells, layout.size) {
        for (_, row) in layout.cohorts_of(set).zip(&mut rows) {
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

impl<S: Space<State = Packed25, Move = Slide, Cost = u32>> Heuristic<S> for MaxOfPartitions {
    type Memo = Memo;

    const GLANCES: bool = true;

    fn start(&self, state: &Packed25) -> Memo {
        let mut indices = self.origins;
        for cell in 0..self.cells {
            for (indices, term) in indices.iter_mut().zip(self.terms[state.label(cell)]) {
                indices[usize::from(term.pattern)] += cell as u32 * u32::from(term.stride);
            }
        }
        let lanes = indices.map(|indices| indices.map(|index| self.look_up(index)));
        let sums = lanes.map(|lanes| lanes.iter().map(|lane| (lane >> INDEX_BITS) as u16).sum());
        Memo { lanes, sums, best: best(sums) }
    }

    #[inline(always)]
    fn step(&self, memo: &Memo, parent: &Packed25, step: &Slide) -> Option<Memo> {
        let (terms, shift) = (
            &self.terms[parent.label(step.from.into())],
            i32::from(step.to) - i32::from(step.from),
        );
        // Filled where it lies and a partition at a time, as a copy of the whole would be a call.
        let mut next = Some(Memo::default());
        if let Some(next) = &mut next {
            for (nth, &term) in terms.iter().enumerate() {
                let (lane, sum) = self.moved(memo, term, nth, shift);
                next.lanes[nth] = memo.lanes[nth];
                (next.lanes[nth][usize::from(term.pattern)], next.sums[nth]) = (lane, sum);
            }
            next.best = best(next.sums);
        }
        next
    }

    /// The partition that is best for the parent rules out most children by itself.
    #[inline]
    fn glance(&self, memo: &Memo, parent: &Packed25, step: &Slide) -> u32 {
        let (nth, shift) = (memo.best as usize % 8, i32::from(step.to) - i32::from(step.from));
        let term = self.terms[parent.label(step.from.into())][nth];
        self.moved(memo, term, nth, shift).1.into()
    }

    #[inline]
    fn value(&self, memo: &Memo) -> Option<u32> {
        Some(memo.best >> 3)
    }
}
