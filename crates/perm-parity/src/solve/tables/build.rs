//! Fills tables by a dense search back from the goal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_graph::{Error, Limits, Ranked, Reason, Search, Space};

use super::layout::{Layout, Placement, sets};
use super::table::{Ground, Table, gave_up, pages};

/// The space of any one pattern of a layout's size. A state is an index of its table.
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
        self.layout.index(Placement { cells: pattern, order: 0 }, ground.blank)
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
        for (chunk, word) in bytes.chunks_exact_mut(8).zip(words) {
            chunk.copy_from_slice(&word.into_inner().to_le_bytes());
        }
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
