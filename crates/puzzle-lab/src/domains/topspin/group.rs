//! The rings that moves can reach, as a permutation group: Schreier and Sims's method, in Knuth's
//! form. Parity and colouring decide most sizes, but this has no exceptions.

use super::space::{Ring, SORTED};
use crate::random::Random;

pub(super) struct Group {
    levels: Vec<Level>,
}

/// Level `k` is the subgroup that fixes every point above `k`.
#[derive(Clone)]
struct Level {
    generators: Vec<Ring>,
    /// For each point, a member that takes `k` there.
    transversal: Vec<Option<Ring>>,
}

impl Group {
    pub(super) fn new(size: usize, generators: impl IntoIterator<Item = Ring>) -> Self {
        let level = |k| Level {
            generators: Vec::new(),
            transversal: (0..size).map(|point| (point == k).then_some(SORTED)).collect(),
        };
        let mut group = Self { levels: (0..size).map(level).collect() };
        generators.into_iter().for_each(|generator| group.add(size - 1, generator));
        group
    }

    pub(super) fn contains(&self, ring: Ring) -> bool {
        self.is_in_level(self.levels.len() - 1, ring)
    }

    fn is_in_level(&self, top: usize, ring: Ring) -> bool {
        let sift = |rest: Ring, (k, level): (usize, &Level)| {
            Some(then(rest, inverse(level.transversal[usize::from(rest[k])]?)))
        };
        self.levels[..=top].iter().enumerate().try_rfold(ring, sift).is_some()
    }

    /// Every member is one product of a choice from each level, so all are equally likely. Each
    /// choice is of where a point goes, so a seed's ring does not depend on the transversals.
    pub(super) fn random(&self, random: &mut Random) -> Ring {
        self.levels.iter().enumerate().rfold(SORTED, |above, (k, level)| {
            let members = level.transversal.iter().flatten();
            let mut choices: Vec<_> = members.map(|&member| then(member, above)).collect();
            choices.sort_unstable_by_key(|choice| choice[k]);
            choices[random.below(choices.len())]
        })
    }

    fn add(&mut self, k: usize, generator: Ring) {
        if self.is_in_level(k, generator) {
            return;
        }
        self.levels[k].generators.push(generator);
        for member in self.levels[k].transversal.clone().into_iter().flatten() {
            self.extend(k, then(member, generator));
        }
    }

    fn extend(&mut self, k: usize, member: Ring) {
        let entry = &mut self.levels[k].transversal[usize::from(member[k])];
        if let Some(known) = *entry {
            return self.add(k - 1, then(member, inverse(known)));
        }
        *entry = Some(member);
        for generator in self.levels[k].generators.clone() {
            self.extend(k, then(member, generator));
        }
    }
}

fn then(first: Ring, second: Ring) -> Ring {
    first.map(|point| second[usize::from(point)])
}

#[inline]
pub(super) fn inverse(ring: Ring) -> Ring {
    let mut inverse = SORTED;
    SORTED.into_iter().zip(ring).for_each(|(place, token)| inverse[usize::from(token)] = place);
    inverse
}
