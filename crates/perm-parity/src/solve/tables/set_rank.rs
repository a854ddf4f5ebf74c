//! Numbers the sets of cells of one size, in ascending order.

use crate::solve::space::set_bits;

/// The cells in each half of a narrow board.
const HALF: usize = 13;

/// A set's rank is the sum of "cell choose n" over its cells, for n = 1, 2, ….
#[derive(Debug)]
pub(super) struct SetRanks {
    /// By n - 1 and cell.
    terms: Vec<[u32; 64]>,
    /// On a board of up to two halves, the sum for the lower by its members, and then for the upper.
    halves: Box<[u32; 2 << HALF]>,
}

impl SetRanks {
    /// The number of sets must fit a `u32`.
    pub(super) fn new(cells: usize, size: usize) -> Self {
        let row = |n| std::array::from_fn(|cell| choose(cell.min(cells), n) as u32);
        let terms: Vec<[u32; 64]> = (1..=size).map(row).collect();
        let mut halves = vec![0; 2 << HALF];
        if cells <= 2 * HALF {
            for members in 0..1 << cells.min(HALF) {
                halves[members as usize] = sum(members, &terms);
            }
            for members in 0..1_u64 << cells.saturating_sub(HALF) {
                let below = size.saturating_sub(members.count_ones() as usize);
                halves[(1 << HALF) + members as usize] = sum(members << HALF, &terms[below..]);
            }
        }
        Self { terms, halves: halves.try_into().expect("it has that length") }
    }

    /// The board has at most `cells` cells. A constant spares a search the branch.
    #[inline(always)]
    pub(super) fn of(&self, set: u64, cells: usize) -> u32 {
        let half =
            |nth: usize| self.halves[(nth << HALF) + (set >> (nth * HALF)) as usize % (1 << HALF)];
        if cells <= 2 * HALF { half(0) + half(1) } else { sum(set, &self.terms) }
    }
}

#[inline(always)]
fn sum(set: u64, terms: &[[u32; 64]]) -> u32 {
    set_bits(set).zip(terms).map(|(cell, terms)| terms[cell]).sum()
}

pub(super) fn choose(n: usize, k: usize) -> u64 {
    if k > n { 0 } else { num_integer::binomial(n as u64, k as u64) }
}

/// Every set of `size` cells, in the order of their ranks.
pub(super) fn sets(cells: usize, size: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set.checked_add(set & set.wrapping_neg())?;
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take(choose(cells, size) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_through_the_sets() {
        for (cells, size) in [(1, 1), (9, 8), (13, 6), (16, 8), (26, 4), (27, 4), (64, 3)] {
            let ranks = SetRanks::new(cells, size);
            assert!(
                sets(cells, size)
                    .map(|set| u64::from(ranks.of(set, cells)))
                    .eq(0..choose(cells, size))
            );
        }
    }
}
