//! How much tokens gain from sharing a table, measured on small tables.
//!
//! The nodes of IDA\* are about proportional to the mean of `b^-h` over all positions, where `b` is
//! the branching factor and `h` the estimate (Korf, Reid and Edelkamp, 2001). A pattern's gain is
//! the logarithm of the factor by which its table lowers that mean, against summed distances. To
//! a good approximation, it is the sum of what its pairs gain and what its triples add to that.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_graph::{Limits, Search};

use super::build::PatternSpace;
use super::layout::{Layout, choose, sets};
use super::symmetry::{Symmetry, image};
use super::table::Ground;
use crate::solve::space::set_bits;
use crate::solve::workers::on_workers;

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
    pub(super) fn measure(
        ground: &Ground,
        symmetries: &[Symmetry],
        size: usize,
        limits: &Limits,
    ) -> Self {
        let layout = Arc::new(Layout::new(&ground.adjacency, size));
        let space = PatternSpace::new(ground, Arc::clone(&layout));
        let gauge = Gauge::new(ground, &layout);
        let all: Vec<_> = sets(ground.cells(), size).collect();
        let twin =
            |set: u64| symmetries.iter().map(|symmetry| image(symmetry, set)).min().unwrap_or(set);
        let is_needed = |set: u64| set >> ground.blank & 1 == 0 && twin(set) == set;
        let (cursor, began) = (AtomicUsize::new(0), std::time::Instant::now());
        let measured = on_workers(limits.threads(), || {
            let mine = std::iter::from_fn(|| all.get(cursor.fetch_add(1, Relaxed)).copied());
            let mine = mine.take_while(|_| limits.check(began.elapsed()).is_ok());
            mine.filter(|&set| is_needed(set))
                .map(|set| (set, gauge.gain(&space, set)))
                .collect::<Vec<_>>()
        });
        let mut gains = vec![0.0; all.len()];
        for (set, gain) in measured.into_iter().flatten() {
            gains[layout.set_rank(set)] = gain;
        }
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
    orders: usize,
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
        Self { ground, weights, region_sizes, orders: layout.orders as usize }
    }

    fn gain(&self, space: &PatternSpace, set: u64) -> f64 {
        let search =
            Search::new(space, space.goal(self.ground, set)).limits(Limits::new().max_threads(1));
        let Ok(table) = search.dense_distances() else { return 0.0 };
        let (mut sum, mut count) = (0.0, 0.0);
        for (distances, size) in table.as_bytes().chunks(self.orders).zip(&self.region_sizes) {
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
