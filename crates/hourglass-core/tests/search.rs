//! Verdicts, optima and gaps against known answers and a naive oracle.

mod best;
mod common;

use common::{OBJECTIVES, for_all, oracle, puzzle, replay};
use hourglass_core::{Error, Glasses, MAX_TICKS, Objective, Obstacle, StateSpace, Verdict};
use puzzle_graph::{Heuristic, Laws, Limits, Reason, Search};

const LIMITS: &Limits = &Limits::new();

fn optima(capacities: &[u64], target: u64, prepare: bool) -> Option<Vec<u128>> {
    let puzzle = puzzle(capacities, target, prepare);
    let optimum = |(at, objective): (usize, Objective)| {
        let answer = puzzle.minimize(objective, LIMITS).unwrap();
        assert_eq!(answer.is_optimal(), answer.plan().is_some());
        answer.plan().map(|plan| replay(&puzzle, plan)[at])
    };
    OBJECTIVES.into_iter().enumerate().map(optimum).collect()
}

fn agrees_with_the_oracle(capacities: &[u64], limit: u64, prepare: bool) {
    let best =
        OBJECTIVES.map(|objective| oracle(capacities, limit + capacities[0], prepare, objective));
    let measurable = |time: &u64| best[0][*time as usize].is_some();
    for target in 0..=limit {
        let case = (capacities, target, prepare);
        let expected = best.iter().map(|costs| costs[target as usize]).collect();
        assert_eq!(optima(capacities, target, prepare), expected, "{case:?}");
        let puzzle = puzzle(capacities, target, prepare);
        match puzzle.any_plan(LIMITS).unwrap().outcome() {
            Ok(plan) => drop(replay(&puzzle, plan)),
            Err(why) => {
                assert!(!measurable(&target), "{case:?}");
                let nearest = (0..target)
                    .rfind(measurable)
                    .zip((target..=limit + capacities[0]).find(measurable));
                assert_eq!(why.nearest(), nearest, "{case:?}");
            }
        }
    }
}

fn small(seeds: &[u8], most: u8) -> Vec<u64> {
    seeds.iter().map(|seed| (seed % most + 1).into()).collect()
}

#[test]
fn known_optima() {
    assert_eq!(optima(&[4, 7], 9, false).unwrap(), [4, 5, 9]);
    assert_eq!(optima(&[4, 7], 1, true).unwrap(), [3, 3, 8]);
    assert_eq!(optima(&[4, 7], 0, false).unwrap(), [0, 0, 0]);
    assert_eq!(optima(&[5, 5], 10, false).unwrap(), [2, 2, 10]);
    assert_eq!(optima(&[7, 11], 15, false).unwrap(), [3, 4, 15]);
    assert_eq!(optima(&[7, 11], 15, true).unwrap(), [3, 3, 15]);
    assert_eq!(optima(&[7, 11], 16, true).unwrap(), [5, 7, 23]);
    assert_eq!(optima(&[6, 10, 15], 17, false).unwrap(), [4, 5, 17]);
    assert_eq!(optima(&[6, 10, 15], 1, true).unwrap(), [3, 3, 15]);
    assert_eq!(optima(&[4, 7], 1, false), None);
    assert_eq!(optima(&[6, 10], 3, true), None);
    assert_eq!(optima(&[23, 29], 108, false), None);
}

#[test]
fn two_glasses_match_the_oracle_into_the_periodic_range() {
    fn property(a: u8, b: u8, prepare: bool) {
        let capacities = small(&[a, b], 13);
        agrees_with_the_oracle(&capacities, 14 * capacities[0].max(capacities[1]), prepare);
    }
    for_all(30, property as fn(_, _, _));
}

#[test]
fn more_glasses_match_the_oracle() {
    fn property(a: u8, b: u8, c: u8, prepare: bool) {
        agrees_with_the_oracle(&small(&[a, b, c], 12), 24, prepare);
    }
    for_all(12, property as fn(_, _, _, _));
    for prepare in [false, true] {
        agrees_with_the_oracle(&[3], 40, prepare);
        agrees_with_the_oracle(&[4, 4, 7], 92, prepare);
        agrees_with_the_oracle(&[4, 4, 4, 5, 5], 9, prepare);
    }
}

#[test]
fn gaps_and_residue_plans_match_the_oracle() {
    fn property(seeds: [u8; 4], count: u8) {
        let (count, most) = [(2, 60), (3, 24), (4, 14)][usize::from(count % 3)];
        let capacities = small(&seeds[..count], most);
        let glasses = Glasses::new(&capacities).unwrap();
        let gaps = glasses.gaps(LIMITS).unwrap();
        let limit = gaps.largest().unwrap_or(0) as u64 + capacities[0];
        let best = oracle(&capacities, limit, false, Objective::Time);
        let multiples = (0..=limit).filter(|time| time % glasses.gcd() == 0);
        let (missing, found): (Vec<_>, _) =
            multiples.partition(|&time| best[time as usize].is_none());
        assert!(gaps.times().eq(missing.iter().map(|&time| time.into())));
        assert_eq!(gaps.count(), missing.len() as u128);
        for time in missing {
            assert!(gaps.contains(time.into()));
            assert!(!puzzle(&capacities, time, false).check(LIMITS).unwrap().is_measurable());
        }
        for puzzle in found.into_iter().map(|time| puzzle(&capacities, time, false)) {
            replay(&puzzle, puzzle.any_plan(LIMITS).unwrap().plan().unwrap());
        }
    }
    for_all(150, property as fn(_, _));
}

#[test]
fn early_times_of_evenly_spaced_glasses_match_the_oracle() {
    for (smallest, step) in (3..14).flat_map(|smallest| (2..5).map(move |step| (smallest, step))) {
        let capacities = [smallest + step, smallest, smallest + 3 * step];
        for (time, best) in (0..).zip(oracle(&capacities, 2 * smallest + 2, false, Objective::Time))
        {
            let verdict = puzzle(&capacities, time, false).check(LIMITS).unwrap();
            assert_eq!(verdict.is_measurable(), best.is_some(), "{time} by {capacities:?}");
        }
    }
    let without_search = Limits::new().max_nodes(0);
    let verdict = puzzle(&[997, 991, 983, 977], 1500, false).check(&without_search);
    assert!(!verdict.unwrap().is_measurable());
}

#[test]
fn known_gaps() {
    let gaps = |sizes: &str| {
        sizes.parse::<Glasses>().unwrap().gaps(LIMITS).unwrap().times().collect::<Vec<_>>()
    };
    assert_eq!(gaps("7 11"), [1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 13, 16]);
    assert_eq!(gaps("6 10 15"), [1, 2, 3, 4, 5, 7, 8, 9, 11, 13]);
    assert_eq!(gaps("7 11 13 17 19 23 29 31"), [1, 2, 3, 4, 5, 6, 8, 9, 10, 12]);
    assert_eq!(gaps("8 14"), [2, 4, 6, 10, 12]);
}

#[test]
fn a_huge_glass_beside_a_small_one_costs_nothing() {
    let (huge, limits) = (MAX_TICKS - 1, Limits::new().max_nodes(1000));
    let gaps = Glasses::new(&[2, huge]).unwrap().gaps(&limits).unwrap();
    assert_eq!((gaps.count(), gaps.largest()), ((huge / 2).into(), Some((huge - 2).into())));
    let answer = puzzle(&[10, huge - 4], huge - 3, false).solve(&limits).unwrap();
    assert_eq!(answer.outcome().unwrap_err().nearest(), Some((huge - 4, huge - 1)));
}

#[test]
fn a_huge_target_is_minimised_exactly() {
    // Each further run of the 7 adds one step and one flip.
    let (base, runs) = (100, 10u64.pow(18));
    for prepare in [false, true] {
        for (at, objective) in OBJECTIVES[..2].iter().copied().enumerate() {
            let small = oracle(&[4, 7], base, prepare, objective)[base as usize].unwrap();
            let answer =
                puzzle(&[4, 7], base + 7 * runs, prepare).minimize(objective, LIMITS).unwrap();
            let plan = answer.plan().unwrap();
            assert_eq!([plan.steps(), plan.flips()][at], small + u128::from(runs));
        }
    }
}

#[test]
fn a_limit_is_never_a_no_nor_a_false_optimum() {
    let none = Limits::new().max_nodes(0);
    for target in [9, 10] {
        let result = puzzle(&[7, 5], target, true).minimize(Objective::Flips, &none);
        assert!(matches!(result, Err(Error::GaveUp { reason: Reason::MaxNodes, .. })));
    }
    assert!(matches!(puzzle(&[23, 29], 108, false).check(&none), Err(Error::GaveUp { .. })));
    let answer = puzzle(&[4, 7], 11, false).solve(&none).unwrap();
    assert!(answer.plan().is_some() && !answer.is_optimal());
    let Verdict::Impossible(why) = puzzle(&[46, 58], 217, false).check(&none).unwrap() else {
        panic!("the gcd rules it out");
    };
    assert_eq!((why.obstacle(), why.nearest()), (Obstacle::Gcd(2), None));
}

#[test]
fn eight_glasses() {
    let puzzle = puzzle(&[7, 11, 13, 17, 19, 23, 29, 31], 16, false);
    let answer = puzzle.solve(LIMITS).unwrap();
    assert!(answer.is_optimal());
    assert_eq!(replay(&puzzle, answer.plan().unwrap())[0], 4);
}

#[test]
fn the_space_obeys_the_laws() {
    let puzzles = [(&[6, 10, 14][..], 34), (&[4, 7], 30), (&[3, 5, 5], 11), (&[2, 9], 9)];
    for (objective, prepare) in OBJECTIVES.into_iter().flat_map(|o| [(o, false), (o, true)]) {
        for (capacities, target) in puzzles {
            let space =
                StateSpace::<4>::new(&puzzle(capacities, target, prepare), objective).unwrap();
            let laws = Laws::new(&Search::new(&space, space.start())).unwrap();
            let heuristic = space.heuristic();
            assert!(heuristic.is_consistent());
            laws.admissible(&heuristic, |state| space.is_goal(state)).unwrap();
            laws.consistent(&heuristic).unwrap();
        }
    }
    let crowded = StateSpace::<2>::new(&puzzle(&[6, 10, 15], 1, true), Objective::Steps);
    assert_eq!(crowded, Err(Error::TooFewSlots { slots: 2, glasses: 3 }));
}

#[test]
fn equal_glasses_offer_each_number_of_them_once() {
    use puzzle_graph::Space;

    let sizes = [3, 5, 3, 3, 5, 3, 3, 3, 5, 3, 3, 3, 5, 3, 3, 3];
    let space = StateSpace::<16>::new(&puzzle(&sizes, 9, false), Objective::Steps).unwrap();
    let start = space.start();
    let counts = space.moves(&start).map(|choice| {
        let fives = choice.flip().indices().filter(|&glass| sizes[glass] == 5).count();
        (choice.flip().len() - fives, fives)
    });
    let mut counts: Vec<_> = counts.collect();
    counts.sort_unstable();
    let expected = (0..=12).flat_map(|threes| (0..=4).map(move |fives| (threes, fives)));
    assert!(counts.into_iter().eq(expected.skip(1)));
}
