//! Moves between ranks by table look-up, for the inner loop of a dense search.

use crate::gates::{Gates, Reach};
use crate::space::levels_of;
use crate::{Direction, Table};

/// Few enough for the tables to stay in the cache.
const MOST_ENTRIES: u64 = 4096;

/// The screws in runs, each with its reach and its moves listed for every setting of its levels.
/// A rank then takes one division for each run rather than each screw, and a move is tried only if
/// its own run allows it.
#[derive(Debug)]
pub(crate) struct Blocks {
    blocks: Vec<Vec<Entry>>,
}

#[derive(Debug)]
struct Entry {
    reach: Reach,
    /// The cut of each move, and what it adds to the rank, modulo 2⁶⁴.
    moves: Box<[(u32, u64)]>,
}

impl Blocks {
    /// The table's positions must fit a `u64`.
    pub(crate) fn new(table: &Table, gates: &Gates) -> Self {
        let (screws, radix) = (table.screw_count(), table.level_count() as u64);
        let width = MOST_ENTRIES.checked_ilog(radix).map_or(screws, |width| width as usize);
        let block = |first: usize| {
            let width = width.min(screws - first);
            let entry = |setting| {
                let levels: Vec<_> = levels_of(setting, radix).take(width).collect();
                let moves = gates.moves(first, &levels).map(|(step, cut)| {
                    let weight = radix.wrapping_pow(step.screw().index() as u32);
                    let is_out = step.direction() == Direction::Out;
                    (cut, if is_out { weight } else { weight.wrapping_neg() })
                });
                Entry { reach: gates.reach(first, &levels), moves: moves.collect() }
            };
            (0..radix.pow(width as u32)).map(entry).collect()
        };
        Self { blocks: (0..screws).step_by(width).map(block).collect() }
    }

    #[inline]
    pub(crate) fn successors(&self, rank: u64, mut visit: impl FnMut(u64)) {
        let reach = self.entries(rank).fold(Reach::ALL, |reach, entry| reach.meet(entry.reach));
        for entry in self.entries(rank) {
            for &(cut, change) in &entry.moves {
                if reach.contains(cut) {
                    visit(rank.wrapping_add(change));
                }
            }
        }
    }

    #[inline]
    fn entries(&self, mut rank: u64) -> impl Iterator<Item = &Entry> {
        self.blocks.iter().map(move |block| {
            let size = block.len() as u64;
            let setting;
            (rank, setting) = if rank < size { (0, rank) } else { (rank / size, rank % size) };
            &block[setting as usize]
        })
    }
}
