//! How much tokens gain from sharing a table, measured on small tables.
//!
//! The nodes of IDA\* are about proportional to the mean of `b^-h` over all positions, where `b` is
//! the branching factor and `h` the estimate (Korf, Reid and Edelkamp, 2001). A pattern's gain is
//! the logarithm of the factor by which its table lowers that mean, against summed distances. To
//! a good approximation, it is the sum of what its pairs gain and what its triples add to that.

use std::sync::Arc;

use puzzle_graph::{Budget, Limits};

use super::facts::BoardFacts;
use super::layout::Layout;
use super::pattern_space::PatternSpace;
use super::set_rank::{choose, sets};
use super::symmetry::{image, symmetries};
use super::threads::map_on_threads;
use crate::Error;
use crate::solve::space::set_bits;

/// The gains of all sets of two or of three tokens. Tokens are named by their goal cells.
#[derive(Debug)]
pub(super) struct Affinity {
    layout: Arc<Layout>,
    /// By the rank of the set.
    gains: Vec<f64>,
}

impl Affinity {
    /// The entries that measuring all sets of this size would visit.
    pub(super) fn work(cells: usize, size: usize) -> f64 {
        choose(cells, size) as f64 * (cells as f64).powi(size as i32)
    }

    pub(super) fn measure(facts: &BoardFacts, size: usize, budget: &Budget) -> Result<Self, Error> {
        let space = PatternSpace::of_size(facts, size, &mut budget.meter())?;
        let layout = Arc::clone(space.layout());
        let measure = GainMeasure::new(facts, &layout);
        let all: Vec<_> = sets(facts.cells(), size).collect();
        let [any, fixing_blank] = [false, true].map(|fix_blank| symmetries(facts, fix_blank));
        // Where the goal's blank lies matters only to tokens that cut the board apart.
        let twin = |set: u64| {
            let symmetries =
                if facts.adjacency.regions(set).count() == 1 { &any } else { &fixing_blank };
            symmetries.iter().map(|symmetry| image(symmetry, set)).fold(set, u64::min)
        };
        let mut gains = map_on_threads(&all, &budget.limits(), |&set| {
            if twin(set) == set { measure.gain(&space, set, budget.limits()) } else { Ok(0.0) }
        })?;
        // In ascending order, so that each set's lesser twin is settled before it.
        for (rank, &set) in all.iter().enumerate() {
            gains[rank] = gains[layout.rank(twin(set))];
        }
        Ok(Self { layout, gains })
    }

    pub(super) fn gain(&self, set: u64) -> f64 {
        self.gains[self.layout.rank(set)]
    }
}

struct GainMeasure<'a> {
    facts: &'a BoardFacts,
    /// `b^-h`, by `h`.
    weights: Vec<f64>,
    /// The cells that the blank may be on, by cohort.
    region_sizes: Vec<f64>,
}

impl<'a> GainMeasure<'a> {
    fn new(facts: &'a BoardFacts, layout: &Layout) -> Self {
        let mut region_sizes = vec![0.0; layout.cohorts as usize];
        for set in sets(facts.cells(), layout.size) {
            for cell in (0..facts.cells()).filter(|cell| set >> cell & 1 == 0) {
                region_sizes[layout.record(set).cohort(cell) as usize] += 1.0;
            }
        }
        let weights = (0..=255).map(|h| facts.branching.max(1.1).powi(-h)).collect();
        Self { facts, weights, region_sizes }
    }

    fn gain(&self, space: &PatternSpace, set: u64, limits: Limits) -> Result<f64, Error> {
        let search = space.search(self.facts, set).limits(limits.max_threads(1));
        let table = match search.dense_distances() {
            Err(puzzle_graph::Error::TooDeep(_)) => return Ok(0.0),
            table => table?,
        };
        let (mut sum, mut count) = (0.0, 0.0);
        for (distances, size) in space.by_cohort(&table).zip(&self.region_sizes) {
            for &distance in distances
                .iter()
                .filter(|&&distance| distance != puzzle_graph::DistanceTable::UNREACHED)
            {
                (sum, count) = (sum + size * self.weights[usize::from(distance)], count + size);
            }
        }
        // Tokens that are only measured together may have no goal in common.
        Ok(if count > 0.0 { (self.mean_by_distances(set) * count / sum).ln() } else { 0.0 })
    }

    /// Over placements on different cells, by inclusion and exclusion.
    fn mean_by_distances(&self, set: u64) -> f64 {
        let cells = self.facts.cells();
        let weight =
            |home: usize, cell: usize| self.weights[usize::from(self.facts.distances[home][cell])];
        let together = |homes: &[usize]| {
            (0..cells)
                .map(|cell| homes.iter().map(|&home| weight(home, cell)).product::<f64>())
                .sum::<f64>()
        };
        let homes: Vec<_> = set_bits(set).collect();
        let apart: f64 = homes.iter().map(|&home| together(&[home])).product();
        let sum = match homes[..] {
            [a, b, c] => {
                let two_meet = together(&[a, b]) * together(&[c])
                    + together(&[a, c]) * together(&[b])
                    + together(&[b, c]) * together(&[a]);
                apart - two_meet + 2.0 * together(&homes)
            }
            _ => apart - together(&homes),
        };
        sum / (0..homes.len()).map(|taken| (cells - taken) as f64).product::<f64>()
    }
}
