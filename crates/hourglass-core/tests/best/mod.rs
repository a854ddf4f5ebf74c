//! The best plans, against trying every sequence of steps.

use std::collections::BTreeSet;

use hourglass_core::{BestPlans, BigUint, Limits, Objective, Plan};

use crate::common::{OBJECTIVES, for_all, puzzle, replay};

/// For each step, the capacity and the sand of each glass that it turns, in order.
type Turns = Vec<Vec<(u64, u64)>>;

fn best(capacities: &[u64], target: u64, prepare: bool, objective: Objective) -> BestPlans {
    puzzle(capacities, target, prepare).best_plans(objective, &Limits::new()).unwrap()
}

fn turned(capacities: &[u64], sand: &[u64], is_turned: impl Fn(usize) -> bool) -> Vec<(u64, u64)> {
    let glasses = (0..sand.len()).filter(|&glass| is_turned(glass));
    let mut turned: Vec<_> = glasses.map(|glass| (capacities[glass], sand[glass])).collect();
    turned.sort_unstable();
    turned
}

fn turns(plan: &Plan) -> Turns {
    let steps = plan.timeline().filter(|moment| !moment.is_end());
    let capacities = plan.glasses().capacities();
    steps
        .map(|at| turned(capacities, at.remaining(), |glass| at.turned().contains(glass)))
        .collect()
}

/// Every sequence of up to `depth` steps, with the times at which they end.
fn sequences(capacities: &[u64], depth: usize) -> Vec<(Turns, Vec<u64>)> {
    let (mut all, mut open) =
        (Vec::new(), vec![(Turns::new(), vec![0], vec![0; capacities.len()])]);
    while let Some((turns, times, sand)) = open.pop() {
        for mask in (0..1_u32 << sand.len()).filter(|_| turns.len() < depth) {
            let is_turned = |glass: usize| mask >> glass & 1 == 1;
            let upper =
                |at: usize| if is_turned(at) { capacities[at] - sand[at] } else { sand[at] };
            let Some(wait) = (0..sand.len()).map(upper).filter(|&left| left > 0).min() else {
                continue;
            };
            open.push((
                [&turns[..], &[turned(capacities, &sand, is_turned)]].concat(),
                [&times[..], &[times[times.len() - 1] + wait]].concat(),
                (0..sand.len()).map(|glass| upper(glass).saturating_sub(wait)).collect(),
            ));
        }
        all.push((turns, times));
    }
    all
}

/// Gives the number of puzzles whose best plans were short enough to compare.
fn agrees_with_brute_force(capacities: &[u64], depth: usize) -> usize {
    let (all, mut compared) = (sequences(capacities, depth), 0);
    for (target, prepare) in (0..4 * capacities[0]).flat_map(|at| [(at, false), (at, true)]) {
        let measures = |(_, times): &&(Turns, Vec<u64>)| {
            let starts = &times[..if prepare { times.len() } else { 1 }];
            starts.iter().any(|start| start + target == times[times.len() - 1])
        };
        let plans: Vec<_> = all.iter().filter(measures).collect();
        for objective in OBJECTIVES {
            let key = |[steps, flips, time]: [u128; 3]| match objective {
                Objective::Steps => [steps, flips, 0],
                Objective::Flips => [flips, steps, 0],
                _ => [time, steps, flips],
            };
            let cost = |(turns, times): &(Turns, Vec<u64>)| {
                let flips = turns.iter().map(Vec::len).sum::<usize>();
                key([turns.len() as u128, flips as u128, times[times.len() - 1].into()])
            };
            let (case, found) = (
                (capacities, target, prepare, objective),
                best(capacities, target, prepare, objective),
            );
            let listed: Vec<_> = found.plans().collect();
            let puzzle = puzzle(capacities, target, prepare);
            let costs: BTreeSet<_> = listed.iter().map(|plan| key(replay(&puzzle, plan))).collect();
            assert_eq!(*found.count(), listed.len().into(), "{case:?}");
            assert_eq!((costs.len(), found.answer().plan()), (listed.len().min(1), listed.first()));
            let least = plans.iter().map(|plan| cost(plan)).min();
            if listed.first().is_some_and(|plan| plan.steps() > depth as u128) {
                assert!(least.is_none_or(|least| costs.first() < Some(&least)), "{case:?}");
                continue;
            }
            let expected = plans.iter().filter(|plan| Some(cost(plan)) == least);
            let expected: BTreeSet<_> = expected.map(|(turns, _)| turns.clone()).collect();
            let mut listed: Vec<_> = listed.iter().map(turns).collect();
            listed.sort();
            assert!(listed.iter().eq(&expected), "{case:?}");
            compared += usize::from(listed.len() > 1);
        }
    }
    compared
}

#[test]
fn known_counts() {
    for (capacities, target, count) in [
        (&[4, 7][..], 9, 1_u32),
        (&[4, 7], 11, 2),
        (&[4, 7], 15, 3),
        (&[7, 11], 15, 1),
        (&[6, 10, 15], 17, 4),
        (&[5, 5], 10, 1),
        (&[4, 7], 0, 1),
        (&[4, 7], 1, 0),
        (&[6, 10], 3, 0),
    ] {
        assert_eq!(*best(capacities, target, false, Objective::Steps).count(), count.into());
    }
}

#[test]
fn the_plans_are_those_that_brute_force_finds() {
    fn property(a: u8, b: u8) {
        agrees_with_brute_force(&[u64::from(a % 8) + 4, u64::from(b % 7) + 1], 6);
    }
    for (capacities, depth) in
        [(&[7, 4][..], 7), (&[6, 10, 4], 4), (&[5, 3, 5], 5), (&[4, 3, 3, 3], 3)]
    {
        assert!(agrees_with_brute_force(capacities, depth) > 10, "{capacities:?}");
    }
    for_all(12, property as fn(_, _));
}

#[test]
fn a_huge_target_is_counted_and_listed_lazily() {
    // The best plans are whole runs: those of the 7, and two of the 4 among them.
    let runs = 10_u64.pow(18);
    let found = best(&[4, 7], 7 * runs + 8, false, Objective::Flips);
    assert_eq!(*found.count(), BigUint::from(runs + 2) * (runs + 1) / 2_u32);
    let first: Vec<_> = found.plans().take(50).collect();
    assert!(first.iter().all(|plan| plan.flips() == u128::from(runs) + 2));
    assert_eq!(first.iter().map(Plan::summary).collect::<BTreeSet<_>>().len(), 50);
}
