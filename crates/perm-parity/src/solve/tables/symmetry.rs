//! The symmetries of a board.

use super::facts::BoardFacts;
use crate::solve::work::sort_by_number;

/// Where each cell goes.
pub(super) type Symmetry = Vec<u8>;

/// A symmetry that is missed costs only speed, so the search for them is bounded.
const MAX_STEPS: usize = 100_000;

/// Some symmetries, the identity first and then those that move the most cells.
pub(super) fn symmetries(facts: &BoardFacts, fix_blank: bool) -> Vec<Symmetry> {
    const CANDIDATES: usize = 48;
    let around = &facts.adjacency.0;
    // Each cell follows a neighbour where it can, which leaves it few images.
    let mut order = vec![facts.blank];
    while let Some(next) =
        (0..around.len()).filter(|cell| !order.contains(cell)).min_by_key(|&cell| {
            order.iter().position(|&earlier| around[earlier] >> cell & 1 == 1).unwrap_or(usize::MAX)
        })
    {
        order.push(next);
    }
    let fits = |images: &[usize], image: usize| {
        let cell = order[images.len()];
        let same_edge = |(&a, &b): (&usize, &usize)| {
            b != image && around[cell] >> a & 1 == around[image] >> b & 1
        };
        (!fix_blank || (cell == facts.blank) == (image == facts.blank))
            && around[cell].count_ones() == around[image].count_ones()
            && order.iter().zip(images).all(same_edge)
    };
    let (mut found, mut images, mut from) = (Vec::new(), Vec::new(), 0);
    for _ in 0..MAX_STEPS {
        if images.len() == order.len() {
            let mut symmetry = vec![0; order.len()];
            order.iter().zip(&images).for_each(|(&cell, &image)| symmetry[cell] = image as u8);
            found.push(symmetry);
        } else if let Some(image) = (from..order.len()).find(|&image| fits(&images, image)) {
            images.push(image);
            from = 0;
            continue;
        }
        match images.pop() {
            Some(last) if found.len() < CANDIDATES => from = last + 1,
            _ => break,
        }
    }
    let identity: Symmetry = (0..order.len() as u8).collect();
    let keeps_ends = |symmetry: &Symmetry| {
        let mut ends = facts.ends.iter().zip(symmetry);
        ends.all(|(&ends, &cell)| image(symmetry, ends) == facts.ends[usize::from(cell)])
    };
    found.retain(|symmetry| *symmetry != identity && keeps_ends(symmetry));
    sort_by_number(&mut found, |symmetry| {
        symmetry.iter().zip(&identity).filter(|(a, b)| a == b).count() as u64
    });
    std::iter::once(identity).chain(found).collect()
}

pub(super) fn image(symmetry: &Symmetry, cells: u64) -> u64 {
    crate::solve::space::set_bits(cells).map(|cell| 1 << symmetry[cell]).sum()
}
