//! Chooses which tokens share a table.

use puzzle_graph::Budget;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::affinity::Affinity;
use super::facts::BoardFacts;
use super::symmetry::{Symmetry, image};
use crate::Error;
use crate::solve::space::set_bits;
use crate::solve::work::gave_up;

/// A search takes the greater of two views, not their sum. So a gain that both have is worth this
/// much less than two gains that one each has. The figure is empirical.
const OVERLAP_DISCOUNT: f64 = 0.4;

const STEPS_PER_CELL: usize = 100;

/// Scores partitions of the goal's cells.
pub(super) struct PartitionChooser<'a> {
    facts: &'a BoardFacts,
    symmetries: &'a [Symmetry],
    gains: Gains,
    /// The partitions chosen so far, beside which a further one is to be used.
    chosen: Vec<Vec<u64>>,
    random: ChaCha8Rng,
}

impl<'a> PartitionChooser<'a> {
    pub(super) fn new(
        facts: &'a BoardFacts,
        symmetries: &'a [Symmetry],
        pairs: &Affinity,
        triples: Option<&Affinity>,
    ) -> Self {
        let gains = Gains::new(facts.cells(), pairs, triples);
        Self { facts, symmetries, gains, chosen: Vec::new(), random: ChaCha8Rng::seed_from_u64(0) }
    }

    /// The best patterns of these sizes that `runs` runs of annealing find, and their worth.
    pub(super) fn choose(
        &mut self,
        sizes: &[usize],
        runs: usize,
        budget: &Budget,
    ) -> Result<(f64, Vec<u64>), Error> {
        let mut best = self.anneal(sizes);
        for _ in 1..runs {
            budget.check().map_err(gave_up)?;
            best = std::cmp::max_by(best, self.anneal(sizes), |a, b| a.0.total_cmp(&b.0));
        }
        Ok(best)
    }

    /// Partitions that group the tokens well, and each in another way.
    pub(super) fn choose_several(
        mut self,
        sizes: &[usize],
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<u64>>, Error> {
        self.symmetries = &self.symmetries[..1];
        for _ in 0..count {
            let (_, patterns) = self.choose(sizes, 2, budget)?;
            self.chosen.push(patterns);
        }
        Ok(self.chosen)
    }

    fn anneal(&mut self, sizes: &[usize]) -> (f64, Vec<u64>) {
        let mut cells: Vec<_> =
            (0..self.facts.cells()).filter(|&cell| cell != self.facts.blank).collect();
        cells.shuffle(&mut self.random);
        let owners: Vec<_> =
            sizes.iter().enumerate().flat_map(|(owner, &size)| [owner].repeat(size)).collect();
        let mut patterns = vec![0; sizes.len()];
        cells.iter().zip(&owners).for_each(|(cell, &owner)| patterns[owner] |= 1 << cell);
        let (mut worth, steps) = (self.worth(&patterns), STEPS_PER_CELL * cells.len());
        for step in 0..steps {
            let [a, b] = [(); 2].map(|()| self.random.random_range(0..cells.len() as u32) as usize);
            if owners[a] == owners[b] {
                continue;
            }
            let swap = |patterns: &mut [u64]| {
                [a, b].map(|at| patterns[owners[at]] ^= 1 << cells[a] | 1 << cells[b])
            };
            swap(&mut patterns);
            let tolerance = (0.03 * worth.abs() * (0.8 - step as f64 / steps as f64)).max(0.0);
            match self.worth(&patterns) {
                swapped if swapped >= worth - tolerance => {
                    worth = swapped;
                    cells.swap(a, b);
                }
                _ => _ = swap(&mut patterns),
            }
        }
        (worth, patterns)
    }

    fn worth(&self, patterns: &[u64]) -> f64 {
        let images = self.symmetries[1..]
            .iter()
            .flat_map(|symmetry| patterns.iter().map(|&cells| image(symmetry, cells)));
        let rivals = images.chain(self.chosen.iter().flatten().copied());
        let overlap: f64 = rivals
            .flat_map(|rival| patterns.iter().map(move |cells| self.gains.of(rival & cells)))
            .sum();
        let discount = OVERLAP_DISCOUNT
            / ((self.symmetries.len() - 1 + self.chosen.len()).max(1) as f64).sqrt();
        patterns.iter().map(|&cells| self.gains.of(cells)).sum::<f64>() - discount * overlap
    }
}

/// For cells `a < b < c`: entry `[a][b][b]` is the pair's gain, and `[a][b][c]` what the triple adds.
struct Gains {
    cells: usize,
    entries: Vec<f32>,
}

impl Gains {
    fn new(cells: usize, pairs: &Affinity, triples: Option<&Affinity>) -> Self {
        let pair = |a: usize, b: usize| pairs.gain(1 << a | 1 << b);
        let entry = |at: usize| match (at / cells / cells, at / cells % cells, at % cells, triples)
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
