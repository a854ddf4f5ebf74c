//! Moves between ranks by table look-up, for the inner loop of a dense search.

use crate::gates::{Gates, Reach};
use crate::{Direction, Table};

/// Few enough for the tables to stay in the cache.
const MOST_ENTRIES: usize = 4096;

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
        let radices: Vec<_> = table.level_counts().collect();
        let weight =
            |screw| radices[..screw].iter().fold(1, |all: u64, &r| all.wrapping_mul(r as u64));
        let weights: Vec<_> = (0..radices.len()).map(weight).collect();
        let (mut blocks, mut first) = (Vec::new(), 0);
        while first < radices.len() {
            let (mut end, mut size) = (first, 1);
            while let Some(radix) = radices.get(end).filter(|&radix| size * radix <= MOST_ENTRIES) {
                (end, size) = (end + 1, size * radix);
            }
            let entry = |setting| {
                let levels: Vec<_> =
                    levels_of(setting, radices[first..end].iter().copied()).collect();
                let moves = gates.moves(first, &levels).map(|(step, cut)| {
                    let weight = weights[step.screw().index()];
                    let is_out = step.direction() == Direction::Out;
                    (cut, if is_out { weight } else { weight.wrapping_neg() })
                });
                Entry { reach: gates.reach(first, &levels), moves: moves.collect() }
            };
            blocks.push((0..size as u64).map(entry).collect());
            first = end;
        }
        Self { blocks }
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

/// The digits of a rank, from the least.
pub(crate) fn levels_of(
    mut rank: u64,
    radices: impl Iterator<Item = usize>,
) -> impl Iterator<Item = u16> {
    radices.map(move |radix| {
        let level;
        (rank, level) = (rank / radix as u64, rank % radix as u64);
        level as u16
    })
}
