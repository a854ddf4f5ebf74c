//! A naive oracle that shares no code with the crate, and seeded property tests.
#![allow(dead_code, reason = "each test file uses a part")]

use std::collections::{BTreeSet, HashSet};

use hourglass_core::{Move, Objective, Plan, Puzzle};
use quickcheck::{Gen, QuickCheck, Testable};

pub(crate) const OBJECTIVES: [Objective; 3] = [Objective::Steps, Objective::Flips, Objective::Time];

pub(crate) fn for_all(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(8, 4)).tests(cases).quickcheck(property);
}

/// The least cost of measuring each time up to `limit`, by trying everything.
pub(crate) fn oracle(
    capacities: &[u64],
    limit: u64,
    prepare: bool,
    objective: Objective,
) -> Vec<Option<u128>> {
    let mut best = vec![None; limit as usize + 1];
    let empty = vec![0; capacities.len()];
    let mut open = BTreeSet::from([(0, (!prepare).then_some(0), empty)]);
    let mut closed = HashSet::new();
    while let Some((cost, measured, sand)) = open.pop_first() {
        if !closed.insert((measured, sand.clone())) {
            continue;
        }
        if let Some(time) = measured {
            best[time as usize].get_or_insert(cost);
        } else {
            open.insert((cost, Some(0), sand.clone()));
        }
        for mask in 0..1u32 << sand.len() {
            let turn =
                |i: usize| if mask >> i & 1 == 1 { capacities[i] - sand[i] } else { sand[i] };
            let turned: Vec<u64> = (0..sand.len()).map(turn).collect();
            let Some(&wait) = turned.iter().filter(|&&left| left > 0).min() else { continue };
            let price = match objective {
                Objective::Steps => 1,
                Objective::Flips => mask.count_ones().into(),
                _ => u128::from(wait),
            };
            let measured = measured.map(|time| time + wait);
            if measured.is_none_or(|time| time <= limit) {
                let after = turned.iter().map(|left| left.saturating_sub(wait)).collect();
                open.insert((cost + price, measured, after));
            }
        }
    }
    best
}

pub(crate) fn puzzle(capacities: &[u64], target: u64, prepare: bool) -> Puzzle {
    Puzzle::new(capacities, target).unwrap().with_preparation(prepare)
}

/// Replays a plan, checks its own counts, and returns them in the order of [`OBJECTIVES`].
pub(crate) fn replay(puzzle: &Puzzle, plan: &Plan) -> [u128; 3] {
    let table = puzzle.verify(plan.moves()).unwrap_or_else(|error| panic!("{error}: {plan:?}"));
    let counts = [table.steps().into(), table.flips().into(), table.elapsed()];
    assert_eq!([plan.steps(), plan.flips(), plan.total_time()], counts, "{plan:?}");
    assert_eq!(plan.moves().filter(|&next| next == Move::Start).count(), 1);
    counts
}
