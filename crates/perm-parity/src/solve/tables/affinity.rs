//! How much tokens gain from sharing a table, measured on small tables.
//!
//! The nodes of IDA\* are about proportional to the mean of `b^-h` over all positions, where `b` is
//! the branching factor and `h` the estimate (Korf, Reid and Edelkamp, 2001). A pattern's gain is
//! the logarithm of the factor by which its table lowers that mean, against summed distances. To
//! a good approximation, it is the sum of what its pairs gain and what its triples add to that.

use std::sync::Arc;
use std::time::Instant;

use puzzle_graph::{Limits, Search};

use super::build::PatternSpace;
use super::ground::Ground;
use super::layout::{Layout, choose, sets};
use super::symmetry::{image, symmetries};
use crate::solve::space::set_bits;
use crate::solve::workers::map_shared;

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

    /// Gains that a limit keeps from being measured count as none.
    pub(super) fn measure(ground: &Ground, size: usize, limits: &Limits) -> Self {
        let layout = Arc::new(Layout::new(&ground.adjacency, size));
        let space = PatternSpace::new(ground, Arc::clone(&layout));
        let gauge = Gauge::new(ground, &layout);
        let all: Vec<_> = sets(ground.cells(), size).collect();
        let [any, fixing_blank] = [false, true].map(|fix_blank| symmetries(ground, fix_blank));
        // Where the goal's blank lies matters only to tokens that cut the board apart.
        let twin = |set: u64| {
            let symmetries =
                if ground.adjacency.regions(set).count() == 1 { &any } else { &fixing_blank };
            symmetries.iter().map(|symmetry| image(symmetry, set)).fold(set, u64::min)
        };
        let began = Instant::now();
        let mut gains = map_shared(&all, limits.threads(), |&set| {
            if twin(set) == set && limits.check(began.elapsed()).is_ok() {
                gauge.gain(&space, set)
            } else {
                0.0
            }
        });
        // In ascending order, so that each set's lesser twin is settled before it.
        for (rank, &set) in all.iter().enumerate() {
            gains[rank] = gains[layout.set_rank(twin(set))];
        }
        Self { layout, gains }
    }

    pub(super) fn gain(&self, set: u64) -> f64 {
        self.gains[self.layout.set_rank(set)]
    }
}

struct Gauge<'a> {
    ground: &'a Ground,
    /// `b^-h`, by `h`.
    weights: Vec<f64>,
    /// The cells that the blank may be on, by cohort.
    region_sizes: Vec<f64>,
}

impl<'a> Gauge<'a> {
    fn new(ground: &'a Ground, layout: &Layout) -> Self {
        let mut region_sizes = vec![0.0; layout.cohorts as usize];
        for set in sets(ground.cells(), layout.size) {
            for cell in (0..ground.cells()).filter(|cell| set >> cell & 1 == 0) {
                region_sizes[layout.record(set).cohort(cell) as usize] += 1.0;
            }
        }
        let weights = (0..=255).map(|h| ground.branching.max(1.1).powi(-h)).collect();
        Self { ground, weights, region_sizes }
    }

    fn gain(&self, space: &PatternSpace, set: u64) -> f64 {
        let search =
            Search::new(space, space.goal(self.ground, set)).limits(Limits::new().max_threads(1));
        let Ok(table) = search.dense_distances() else { return 0.0 };
        let (mut sum, mut count) = (0.0, 0.0);
        for (distances, size) in space.by_cohort(&table).zip(&self.region_sizes) {
            for &distance in distances
                .iter()
                .filter(|&&distance| distance != puzzle_graph::DistanceTable::UNREACHED)
            {
                (sum, count) = (sum + size * self.weights[usize::from(distance)], count + size);
            }
        }
        (self.mean_by_distances(set) * count / sum).ln()
    }

    /// Over placements on different cells, by inclusion and exclusion.
    fn mean_by_distances(&self, set: u64) -> f64 {
        let cells = self.ground.cells();
        let weight =
            |home: usize, cell: usize| self.weights[usize::from(self.ground.distances[home][cell])];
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
