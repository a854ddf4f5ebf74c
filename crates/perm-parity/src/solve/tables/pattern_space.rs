//! Fills tables by a dense search back from the goal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_graph::{Block, Budget, DistanceTable, Limits, Meter, Ranked, Reason, Search, Space};

use super::facts::BoardFacts;
use super::layout::{Layout, Placement};
use super::pages::Pages;
use super::reorder::ByOrder;
use super::set_rank::sets;
use super::table::Table;
use crate::Error;
use crate::solve::space::set_bits;
use crate::solve::work::gave_up;

/// The space of any one pattern of a layout's size. A state is its cohort times `stride`, plus its
/// order. So the states of a block share their moves, and most moves shift the block as a whole.
pub(super) struct PatternSpace {
    layout: Arc<Layout>,
    stride: u64,
    /// The cohorts that moves which keep the order lead to.
    shifts: Lists<u32>,
    /// For the other moves, also their row of `reorders`.
    reorderings: Lists<(u32, u32)>,
    reorders: ByOrder,
}

/// A list for each cohort.
struct Lists<T> {
    offsets: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    fn new() -> Self {
        Self { offsets: vec![0], items: Vec::new() }
    }

    /// Gives the bytes that the cohort took.
    fn end_cohort(&mut self) -> usize {
        self.offsets.push(self.items.len() as u32);
        size_of::<u32>() + size_of_val(self.of(self.offsets.len() as u64 - 2))
    }

    #[inline]
    fn of(&self, cohort: u64) -> &[T] {
        &self.items
            [self.offsets[cohort as usize] as usize..self.offsets[cohort as usize + 1] as usize]
    }
}

impl PatternSpace {
    /// The space of patterns of this size, with a layout of its own.
    pub(super) fn of_size(
        facts: &BoardFacts,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        Self::new(facts, Layout::new(&facts.adjacency, size, meter)?.into(), meter)
    }

    /// Its lists of moves are claimed from `meter`.
    pub(super) fn new(
        facts: &BoardFacts,
        layout: Arc<Layout>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let (mut shifts, mut reorderings) = (Lists::new(), Lists::new());
        let reorders = ByOrder::new(layout.size, facts.adjacency.most_passed());
        for cells in sets(facts.cells(), layout.size) {
            meter.tick().map_err(gave_up)?;
            for cohort in layout.cohorts_of(cells) {
                for (from, to) in layout.slides(&facts.adjacency, cells, cohort) {
                    let arrival = layout.record(cells ^ 1 << from ^ 1 << to).arrival(from, to);
                    let (cohort, pass) = (arrival.cohort(), arrival.pass());
                    if pass.keeps_order() {
                        shifts.items.push(cohort);
                    } else {
                        reorderings.items.push((cohort, reorders.row(pass)));
                    }
                }
                let bytes = shifts.end_cohort() + reorderings.end_cohort();
                meter.claim(bytes).map_err(gave_up)?;
            }
        }
        Ok(Self {
            stride: Layout::cohort_ranks(layout.size),
            layout,
            shifts,
            reorderings,
            reorders,
        })
    }

    pub(super) fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// A search back from every state of `pattern` that the goal allows.
    pub(super) fn search(&self, facts: &BoardFacts, pattern: u64) -> Search<'_, Self> {
        let mut goals = Vec::new();
        self.list_goals(facts, pattern, &mut Vec::new(), &mut goals);
        Search::from_starts(self, goals)
    }

    /// Adds the goals in which the tokens of `rest` join those `placed`, as `(cell, goal cell)`.
    fn list_goals(
        &self,
        facts: &BoardFacts,
        rest: u64,
        placed: &mut Vec<(usize, usize)>,
        goals: &mut Vec<u64>,
    ) {
        let Some(home) = set_bits(rest).next() else {
            let Placement { cells, order } = Table::placement(placed);
            // A pattern that is only measured may have the blank's goal cell for one of its own.
            let is_blank_placed = placed.iter().any(|&(_, home)| home == facts.blank);
            let blanks = facts.ends[facts.blank] & if is_blank_placed { u64::MAX } else { !cells };
            let (record, first) = (self.layout.record(cells), goals.len());
            for blank in set_bits(blanks) {
                let goal = u64::from(record.cohort(blank)) * self.stride + u64::from(order);
                if !goals[first..].contains(&goal) {
                    goals.push(goal);
                }
            }
            return;
        };
        for cell in set_bits(facts.ends[home]) {
            if let Err(at) = placed.binary_search_by_key(&cell, |&(cell, _)| cell) {
                placed.insert(at, (cell, home));
                self.list_goals(facts, rest & (rest - 1), placed, goals);
                placed.remove(at);
            }
        }
    }

    /// Each cohort's distances, by order.
    pub(super) fn by_cohort<'a>(&self, table: &'a DistanceTable) -> impl Iterator<Item = &'a [u8]> {
        let cohorts = table.as_bytes().chunks(self.stride as usize);
        cohorts.map(|ranks| &ranks[..self.layout.orders as usize])
    }

    /// The caller has claimed the finished table. Its copy takes the room that the search has left.
    pub(super) fn build(
        &self,
        facts: &BoardFacts,
        pattern: u64,
        limits: &Limits,
    ) -> Result<Table, Error> {
        let budget = Budget::new(limits);
        let (entry_bits, len) = (facts.entry_bits(), facts.table_bytes(&self.layout));
        let word_count = self.layout.row_len * self.stride * u64::from(entry_bits) / 64;
        let word_count = usize::try_from(word_count).unwrap_or(usize::MAX);
        let mut words = Vec::new();
        words.try_reserve_exact(word_count).map_err(|_| gave_up(Reason::MaxMemory))?;
        words.resize_with(word_count, AtomicU64::default);
        // A plain store is several times as fast as an atomic change.
        let is_alone = limits.threads() == 1;
        self.search(facts, pattern).limits(budget.limits()).dense_for_each(|index, distance| {
            let (bit, stored) =
                (index * u64::from(entry_bits), u64::from(distance & 3) >> (2 - entry_bits));
            let (word, stored) = (&words[(bit / 64) as usize], stored << (bit % 64));
            if is_alone {
                word.store(word.load(Relaxed) | stored, Relaxed);
            } else if stored != 0 {
                word.fetch_or(stored, Relaxed);
            }
        })?;
        let mut bytes = Pages::zeroed(len)?;
        transpose(&self.layout, entry_bits.into(), &words, &mut bytes, &mut budget.meter())
            .map_err(gave_up)?;
        Ok(Table { layout: Arc::clone(&self.layout), pattern, entry_bits, bytes })
    }

    #[inline]
    fn reordered(&self, (cohort, row): (u32, u32), order: u64) -> u64 {
        u64::from(cohort) * self.stride + u64::from(self.reorders.after(row, order))
    }
}

/// Copies entries that lie by cohort into rows by order, a word at a time.
fn transpose(
    layout: &Layout,
    entry_bits: u64,
    by_cohort: &[AtomicU64],
    rows: &mut [u8],
    meter: &mut Meter,
) -> Result<(), Reason> {
    let (per_word, stride) = (64 / entry_bits, Layout::cohort_ranks(layout.size));
    for first in (0..layout.row_len).step_by(per_word as usize) {
        for order in 0..layout.orders {
            meter.tick()?;
            let word = (0..per_word).fold(0, |word, nth| {
                let bit = ((first + nth) * stride + order) * entry_bits;
                let entry = by_cohort[(bit / 64) as usize].load(Relaxed) >> (bit % 64)
                    & ((1 << entry_bits) - 1);
                word | entry << (nth * entry_bits)
            });
            let at = ((order * layout.row_len + first) * entry_bits / 8) as usize;
            rows[at..at + 8].copy_from_slice(&word.to_le_bytes());
        }
    }
    Ok(())
}

impl Space for PatternSpace {
    type State = u64;
    type Move = u64;
    type Cost = u32;

    #[inline]
    fn moves(&self, &index: &u64) -> impl Iterator<Item = u64> {
        let (cohort, order) = (index / self.stride, index % self.stride);
        let shifted =
            self.shifts.of(cohort).iter().map(move |&next| u64::from(next) * self.stride + order);
        shifted
            .chain(self.reorderings.of(cohort).iter().map(move |&step| self.reordered(step, order)))
    }

    #[inline]
    fn apply(&self, _: &u64, next: u64) -> u64 {
        next
    }

    #[inline]
    fn cost(&self, _: &u64, _: &u64) -> u32 {
        1
    }
}

impl Ranked for PatternSpace {
    fn count(&self) -> u128 {
        (u64::from(self.layout.cohorts) * self.stride).into()
    }

    #[inline]
    fn rank(&self, &index: &u64) -> u64 {
        index
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }

    #[inline(always)]
    fn successor_blocks(&self, block: Block, mut visit: impl FnMut(Block, u32)) {
        let blocks = self.stride / Block::LEN;
        let (cohort, index) = (block.index / blocks, block.index % blocks);
        for &next in self.shifts.of(cohort) {
            visit(Block { index: u64::from(next) * blocks + index, ..block }, 1);
        }
        let reorderings = self.reorderings.of(cohort);
        for order in (Block { index, ..block }).ranks() {
            for &step in reorderings {
                visit(Block::of(self.reordered(step, order)), 1);
            }
        }
    }
}
