//! What a set of tables would take, before it is built.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::facts::BoardFacts;
use super::layout::Layout;
use super::set_rank::choose;
use crate::solve::space::lehmer::FACTORIALS;
use crate::solve::space::set_bits;
use crate::solve::work::sort_by_number;

/// Costs are in search nodes. By measurement, one takes about as long as following this many moves
/// while a table is built, or as loading this many bytes.
const MOVES_PER_NODE: f64 = 16.0;
const BYTES_PER_NODE: u64 = 128;

/// Past this many sets of cells, a layout's ranks would not fit their fields.
const MAX_SETS: u64 = 1 << 24;

/// A table's goals are listed before it is built.
const MAX_GOALS: u64 = 1 << 22;

/// Patterns of given sizes, the largest first. Its figures are estimates from a sample.
#[derive(Debug)]
pub(crate) struct Tier {
    pub(super) sizes: Vec<usize>,
    pub(crate) bytes: u64,
    /// The most memory in use while it is built.
    pub(crate) peak_bytes: u64,
    /// The moves that building it follows.
    pub(super) moves: f64,
}

impl Tier {
    /// `None` if the patterns are too large for this board.
    pub(super) fn new(facts: &BoardFacts, mut sizes: Vec<usize>) -> Option<Self> {
        sort_by_number(&mut sizes, |&size| !(size as u64));
        let mut tier = Self { sizes, bytes: 0, peak_bytes: 0, moves: 0.0 };
        for group in tier.sizes.chunk_by(|a, b| a == b) {
            let (size, tables) = (group[0], group.len() as f64);
            let sets = Some(choose(facts.cells(), size)).filter(|&sets| sets <= MAX_SETS)? as f64;
            let goals = Some(facts.most_goals(size)).filter(|&goals| goals <= MAX_GOALS)? as f64;
            let (regions, moves) = sample(facts, size);
            let entries = sets * regions * FACTORIALS[size] as f64;
            tier.bytes += (tables * entries * f64::from(facts.entry_bits()) / 8.0) as u64
                + Layout::bytes(facts.cells(), size);
            // Listing a set's moves takes as long as following them for eight orders.
            tier.moves += sets * moves * (tables * FACTORIALS[size] as f64 + 8.0);
            // A dense search takes a little over two bits a rank, and a listed move eight bytes.
            let ranks = sets * regions * Layout::cohort_ranks(size) as f64;
            let search_bytes = (ranks * 0.27 + sets * moves * 8.0 + (goals - 1.0) * 16.0) as u64;
            tier.peak_bytes = tier.peak_bytes.max(tier.bytes + search_bytes);
        }
        Some(tier)
    }

    pub(crate) fn build_cost(&self) -> u64 {
        (self.moves / MOVES_PER_NODE) as u64
    }

    pub(crate) fn load_cost(&self) -> u64 {
        self.bytes / BYTES_PER_NODE
    }

    /// The size of the pattern that a token is in, on average.
    pub(super) fn mean_pattern(&self) -> f64 {
        let squares: usize = self.sizes.iter().map(|size| size * size).sum();
        squares as f64 / self.sizes.iter().sum::<usize>().max(1) as f64
    }

    pub(super) fn largest_pattern(&self) -> usize {
        self.sizes.first().copied().unwrap_or(0)
    }
}

/// The mean numbers of regions and of moves for `size` occupied cells.
fn sample(facts: &BoardFacts, size: usize) -> (f64, f64) {
    const SAMPLES: u32 = 256;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut cells: Vec<_> = (0..facts.cells()).collect();
    let (mut regions, mut moves) = (0, 0);
    for _ in 0..SAMPLES {
        let occupied =
            cells.partial_shuffle(&mut random, size).0.iter().map(|cell| 1 << cell).sum();
        regions += facts.adjacency.regions(occupied).count() as u32;
        moves += set_bits(occupied)
            .map(|cell| (facts.adjacency.0[cell] & !occupied).count_ones())
            .sum::<u32>();
    }
    (f64::from(regions) / f64::from(SAMPLES), f64::from(moves) / f64::from(SAMPLES))
}

/// As many patterns of `size` as there are tokens for, and one of the rest.
pub(super) fn sizes(tokens: usize, size: usize) -> Vec<usize> {
    (0..tokens).step_by(size).map(|done| size.min(tokens - done)).collect()
}
