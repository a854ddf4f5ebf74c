//! Chooses which tokens share a table.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::symmetry::Symmetry;
use super::table::Ground;
use crate::solve::space::set_bits;

const RESTARTS: usize = 24;

/// Splits the goal's cells, but for the blank's, into patterns of these sizes.
///
/// A table gains over summed distances where its tokens hinder one another, and they do so most
/// near their homes. So this climbs, by swaps, to patterns whose cells lie close together.
pub(super) fn partition(ground: &Ground, symmetries: &[Symmetry], sizes: &[usize]) -> Vec<u64> {
    let closeness = closeness(ground);
    let mut cells: Vec<_> = (0..ground.cells()).filter(|&cell| cell != ground.blank).collect();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let climbs = (0..RESTARTS).map(|_| {
        cells.shuffle(&mut random);
        let mut rest = cells.iter();
        let patterns =
            sizes.iter().map(|&size| rest.by_ref().take(size).map(|cell| 1 << cell).sum());
        climb(patterns.collect(), &closeness)
    });
    let worth = |patterns: &Vec<u64>| {
        let within =
            |cells: u64| set_bits(cells).map(|cell| pull(&closeness, cell, cells)).sum::<i64>();
        let own: i64 = patterns.iter().map(|&pattern| within(pattern)).sum();
        // A look-up through a symmetry helps only as far as it groups the tokens differently.
        let images = symmetries.iter().skip(1).flat_map(|symmetry| {
            patterns.iter().map(|&cells| super::symmetry::image(symmetry, cells))
        });
        let repeated: i64 = images
            .flat_map(|image| patterns.iter().map(move |cells| image & cells))
            .map(within)
            .sum();
        8 * own * symmetries.len() as i64 - repeated
    };
    climbs.max_by_key(worth).unwrap_or_default()
}

/// For each pair of cells, a weight that falls with the distance between them.
fn closeness(ground: &Ground) -> Vec<Vec<i64>> {
    let around = &ground.adjacency.0;
    let from = |cell: usize| {
        let (mut weights, mut seen, mut rim) = (vec![0; around.len()], 0_u64, 1 << cell);
        for weight in [64, 16, 4, 1] {
            seen |= rim;
            rim = set_bits(rim).fold(0, |next, cell| next | around[cell]) & !seen;
            set_bits(rim).for_each(|other| weights[other] = weight);
        }
        weights
    };
    (0..around.len()).map(from).collect()
}

fn pull(closeness: &[Vec<i64>], cell: usize, pattern: u64) -> i64 {
    set_bits(pattern).map(|other| closeness[cell][other]).sum()
}

/// Makes the best swap of two cells between patterns, until none gains.
fn climb(mut patterns: Vec<u64>, closeness: &[Vec<i64>]) -> Vec<u64> {
    loop {
        let members: Vec<_> = (0..patterns.len())
            .flat_map(|at| set_bits(patterns[at]).map(move |cell| (at, cell)))
            .collect();
        let pulls: Vec<Vec<_>> = patterns
            .iter()
            .map(|&pattern| {
                (0..closeness.len()).map(|cell| pull(closeness, cell, pattern)).collect()
            })
            .collect();
        let gain = |&((p, a), (q, b)): &((usize, usize), (usize, usize))| {
            pulls[q][a] - pulls[p][a] + pulls[p][b] - pulls[q][b] - 2 * closeness[a][b]
        };
        let swaps = members.iter().flat_map(|&one| {
            members.iter().filter(move |other| one.0 < other.0).map(move |&other| (one, other))
        });
        let Some(((p, a), (q, b))) = swaps.max_by_key(gain).filter(|swap| gain(swap) > 0) else {
            return patterns;
        };
        patterns[p] ^= 1 << a | 1 << b;
        patterns[q] ^= 1 << a | 1 << b;
    }
}
