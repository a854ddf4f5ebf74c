//! Chooses which tokens share a table.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::affinity::Affinity;
use super::symmetry::{Symmetry, image};
use super::table::Ground;
use crate::solve::space::set_bits;

/// A search takes the greater of two views, not their sum. So a gain that both have is worth this
/// much less than two gains that one each has.
const OVERLAP_DISCOUNT: f64 = 0.375;

const STEPS_PER_CELL: usize = 100;

/// Scores partitions of the goal's cells.
pub(super) struct Chooser<'a> {
    pub(super) ground: &'a Ground,
    pub(super) symmetries: &'a [Symmetry],
    pub(super) pairs: &'a Affinity,
    pub(super) triples: Option<&'a Affinity>,
}

impl Chooser<'_> {
    /// The best patterns of these sizes that `runs` runs of annealing find.
    pub(super) fn choose(&self, sizes: &[usize], runs: usize) -> Vec<u64> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let gains = Gains::new(self);
        let results = (0..runs).map(|_| self.anneal(&gains, sizes, &mut random));
        results.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, patterns)| patterns).unwrap_or_default()
    }

    fn anneal(&self, gains: &Gains, sizes: &[usize], random: &mut ChaCha8Rng) -> (f64, Vec<u64>) {
        let mut cells: Vec<_> =
            (0..self.ground.cells()).filter(|&cell| cell != self.ground.blank).collect();
        cells.shuffle(random);
        let owners: Vec<_> =
            sizes.iter().enumerate().flat_map(|(owner, &size)| [owner].repeat(size)).collect();
        let mut patterns = vec![0; sizes.len()];
        cells.iter().zip(&owners).for_each(|(cell, &owner)| patterns[owner] |= 1 << cell);
        let (mut worth, steps) = (self.worth(gains, &patterns), STEPS_PER_CELL * cells.len());
        for step in 0..steps {
            let [a, b] = [(); 2].map(|()| random.random_range(0..cells.len() as u32) as usize);
            if owners[a] == owners[b] {
                continue;
            }
            let swap = |patterns: &mut [u64]| {
                [a, b].map(|at| patterns[owners[at]] ^= 1 << cells[a] | 1 << cells[b])
            };
            swap(&mut patterns);
            let tolerance = (0.03 * worth.abs() * (0.8 - step as f64 / steps as f64)).max(0.0);
            match self.worth(gains, &patterns) {
                swapped if swapped >= worth - tolerance => {
                    worth = swapped;
                    cells.swap(a, b);
                }
                _ => _ = swap(&mut patterns),
            }
        }
        (worth, patterns)
    }

    fn worth(&self, gains: &Gains, patterns: &[u64]) -> f64 {
        let others = &self.symmetries[1..];
        let images =
            others.iter().flat_map(|symmetry| patterns.iter().map(|&cells| image(symmetry, cells)));
        let overlap: f64 = images
            .flat_map(|image| patterns.iter().map(move |cells| gains.of(image & cells)))
            .sum();
        patterns.iter().map(|&cells| gains.of(cells)).sum::<f64>()
            - OVERLAP_DISCOUNT * overlap / others.len().max(1) as f64
    }
}

/// For cells `a < b < c`: entry `[a][b][b]` is the pair's gain, and `[a][b][c]` what the triple adds.
struct Gains {
    cells: usize,
    entries: Vec<f32>,
}

impl Gains {
    fn new(chooser: &Chooser<'_>) -> Self {
        let cells = chooser.ground.cells();
        let pair = |a: usize, b: usize| chooser.pairs.gain(1 << a | 1 << b);
        let entry =
            |at: usize| match (at / cells / cells, at / cells % cells, at % cells, chooser.triples)
            {
                (a, b, c, _) if a < b && b == c => pair(a, b),
                (a, b, c, Some(triples)) if a < b && b < c => {
                    triples.gain(1 << a | 1 << b | 1 << c) - pair(a, b) - pair(a, c) - pair(b, c)
                }
                _ => 0.0,
            };
        Self { cells, entries: (0..cells.pow(3)).map(|at| entry(at) as f32).collect() }
    }

    fn of(&self, pattern: u64) -> f64 {
        let mut sum = 0.0;
        for a in set_bits(pattern) {
            for b in set_bits(pattern >> a >> 1 << a << 1) {
                let row = &self.entries[(a * self.cells + b) * self.cells..];
                sum += set_bits(pattern >> b << b).map(|c| row[c]).sum::<f32>();
            }
        }
        sum.into()
    }
}
