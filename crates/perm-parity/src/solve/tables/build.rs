//! Fills tables by a dense search back from the goal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_graph::{Error, Limits, Ranked, Reason, Search, Space};

use super::ground::Ground;
use super::layout::{Layout, sets};
use super::table::{Table, gave_up, pages};

/// The space of any one pattern of a layout's size. A state is its cohort times the number of
/// orders, plus its order, so that a sweep follows one cohort's moves for many states in a row.
pub(super) struct PatternSpace {
    layout: Arc<Layout>,
    /// Where each cohort's moves begin, and after them where the last one's end.
    offsets: Vec<u32>,
    /// The cohort that a move leads to, and where its orders begin in the layout's `reorders`.
    moves: Vec<(u32, u32)>,
}

impl PatternSpace {
    pub(super) fn new(ground: &Ground, layout: Arc<Layout>) -> Self {
        let (mut offsets, mut moves) = (vec![0], Vec::new());
        for cells in sets(ground.cells(), layout.size) {
            for cohort in layout.cohorts_of(cells, ground.cells()) {
                moves.extend(layout.slides(&ground.adjacency, cells, cohort).map(|(from, to)| {
                    let (cohort, reorder) = layout.arrival(cells ^ 1 << from ^ 1 << to, from, to);
                    (cohort, reorder as u32)
                }));
                offsets.push(moves.len() as u32);
            }
        }
        Self { layout, offsets, moves }
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(super) fn goal(&self, ground: &Ground, pattern: u64) -> u64 {
        u64::from(self.layout.record(pattern).cohort(ground.blank)) * self.layout.orders
    }

    pub(super) fn build(
        &self,
        ground: &Ground,
        pattern: u64,
        limits: Limits,
    ) -> Result<Table, Error> {
        let (entry_bits, len) = (ground.entry_bits(), ground.table_bytes(&self.layout));
        let mut words = Vec::new();
        words.try_reserve_exact(len / 8).map_err(|_| gave_up(Reason::MaxMemory))?;
        words.resize_with(len / 8, AtomicU64::default);
        Search::new(self, self.goal(ground, pattern)).limits(limits).dense_for_each(
            |index, distance| {
                let (bit, stored) =
                    (index * u64::from(entry_bits), u64::from(distance & 3) >> (2 - entry_bits));
                if stored != 0 {
                    words[(bit / 64) as usize].fetch_or(stored << (bit % 64), Relaxed);
                }
            },
        )?;
        let mut bytes = pages(len)?;
        transpose(&self.layout, entry_bits.into(), &words, &mut bytes);
        Ok(Table { layout: Arc::clone(&self.layout), pattern, entry_bits, bytes })
    }

    #[inline]
    fn neighbours(&self, index: u64) -> impl Iterator<Item = u64> {
        let (orders, reorders) = (self.layout.orders, &self.layout.reorders[..]);
        let (cohort, order) = ((index / orders) as usize, (index % orders) as usize);
        let moves = &self.moves[self.offsets[cohort] as usize..self.offsets[cohort + 1] as usize];
        moves.iter().map(move |&(cohort, reorder)| {
            u64::from(cohort) * orders + u64::from(reorders[reorder as usize + order])
        })
    }
}

/// Copies entries that lie by cohort into rows by order, a word at a time.
fn transpose(layout: &Layout, entry_bits: u64, by_cohort: &[AtomicU64], rows: &mut [u8]) {
    let per_word = 64 / entry_bits;
    for first in (0..layout.row_len).step_by(per_word as usize) {
        for order in 0..layout.orders {
            let word = (0..per_word).fold(0, |word, nth| {
                let bit = ((first + nth) * layout.orders + order) * entry_bits;
                let entry = by_cohort[(bit / 64) as usize].load(Relaxed) >> (bit % 64)
                    & ((1 << entry_bits) - 1);
                word | entry << (nth * entry_bits)
            });
            let at = ((order * layout.row_len + first) * entry_bits / 8) as usize;
            rows[at..at + 8].copy_from_slice(&word.to_le_bytes());
        }
    }
}

impl Space for PatternSpace {
    type State = u64;
    type Move = u64;
    type Cost = u32;

    #[inline]
    fn moves(&self, &index: &u64) -> impl Iterator<Item = u64> {
        self.neighbours(index)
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
        self.layout.entries().into()
    }

    #[inline]
    fn rank(&self, &index: &u64) -> u64 {
        index
    }

    #[inline]
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}
