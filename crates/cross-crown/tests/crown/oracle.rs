//! The mechanism, modelled naively in whole numbers, and random tables for it.

use std::collections::{BTreeMap, VecDeque};

use cross_crown::Table;
use quickcheck::{Arbitrary, Gen};

/// Screws from `A`, each with its arcs from level 0. Neighbouring arcs share exactly one end.
#[derive(Clone, Debug)]
pub(crate) struct Model(pub(crate) Vec<Vec<(i32, i32)>>);

pub(crate) type Levels = Vec<u16>;

impl Model {
    pub(crate) const WIDTH: i32 = 40;

    pub(crate) fn table(&self) -> Table {
        let row = |level: usize| {
            let cell = |arc: Option<&(i32, i32)>| {
                arc.map_or("- ".into(), |(low, high)| format!("{low}-{high} "))
            };
            let cells = self.0.iter().rev().map(|slot| cell(slot.get(level)));
            cells.collect::<Vec<_>>().concat()
        };
        (0..self.levels()).map(row).collect::<Vec<_>>().join("\n").parse().unwrap()
    }

    pub(crate) fn levels(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap()
    }

    pub(crate) fn start(&self) -> Levels {
        vec![0; self.0.len()]
    }

    pub(crate) fn goal(&self) -> Levels {
        self.0.iter().map(|slot| slot.len() as u16 - 1).collect()
    }

    pub(crate) fn holds(&self, at: &Levels, angle: i32, slack: i32) -> bool {
        let mut arcs = self.0.iter().zip(at).map(|(slot, &level)| slot[usize::from(level)]);
        arcs.all(|(low, high)| low - slack <= angle && angle <= high + slack)
    }

    pub(crate) fn angles(&self, at: &Levels, slack: i32) -> Vec<i32> {
        (-slack..=Self::WIDTH + slack).filter(|&angle| self.holds(at, angle, slack)).collect()
    }

    /// Each position one move away, with the angle of its cut.
    pub(crate) fn neighbours(&self, at: &Levels, slack: i32) -> Vec<(Levels, i32)> {
        let mut found = Vec::new();
        for (screw, slot) in self.0.iter().enumerate() {
            for (level, there) in (0_u16..).zip(slot).filter(|(l, _)| l.abs_diff(at[screw]) == 1) {
                let here = slot[usize::from(at[screw])];
                let cut = if here.0 == there.0 { here.0 } else { here.1 };
                if self.holds(at, cut, slack) {
                    let mut next = at.clone();
                    next[screw] = level;
                    found.push((next, cut));
                }
            }
        }
        found
    }

    pub(crate) fn distances(&self, from: &Levels, slack: i32) -> BTreeMap<Levels, usize> {
        let mut distances = BTreeMap::from([(from.clone(), 0)]);
        let mut queue = VecDeque::from([(from.clone(), 0)]);
        while let Some((at, distance)) = queue.pop_front() {
            for (next, _) in self.neighbours(&at, slack) {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    pub(crate) fn length(&self, from: &Levels, slack: i32) -> Option<usize> {
        self.distances(from, slack).get(&self.goal()).copied()
    }

    pub(crate) fn position(&self, seed: usize) -> Levels {
        (0..)
            .zip(&self.0)
            .map(|(screw, slot)| (seed / 61_usize.pow(screw) % slot.len()) as u16)
            .collect()
    }
}

impl Arbitrary for Model {
    /// Narrow tables have ties, overlapping ones have positions that cannot exist, and some have
    /// first cuts on both sides or slots of different lengths.
    fn arbitrary(random: &mut Gen) -> Self {
        let mut pick = |count: i32| (u32::arbitrary(random) % 1009) as i32 % count;
        let (screws, levels) = (1 + pick(3), 1 + pick(5) as usize);
        let spread = [3, 8, 18][pick(3) as usize];
        let overlap = pick(2) * spread / 3;
        let (is_mirrored, is_mixed) = (pick(2) == 0, pick(6) == 0);
        let is_uneven = pick(3) == 0;
        let slot = |_| loop {
            let levels = if is_uneven { 1 + pick(5) as usize } else { levels };
            let flip = if is_mixed { pick(2) == 0 } else { is_mirrored };
            let side = |at: usize| if at.is_multiple_of(2) == flip { 1 } else { -1 };
            let ends: Vec<_> =
                (0..=levels).map(|at| 20 + side(at) * (1 + pick(spread) - overlap)).collect();
            let zigzags = (1..=levels).all(|at| (ends[at] - ends[at - 1]) * side(at) >= 0);
            if zigzags && ends.windows(3).all(|ends| ends[0] != ends[2]) {
                return ends.windows(2).map(|e| (e[0].min(e[1]), e[0].max(e[1]))).collect();
            }
        };
        Self((0..screws).map(slot).collect())
    }
}
