//! Bézout's identity and lazy plans.

mod common;

use common::{for_all, puzzle, replay};
use hourglass_core::{MAX_TICKS, Simulator};
use puzzle_graph::Limits;

#[test]
fn two_glasses_get_the_least_preparation() {
    fn property(a: u8, b: u8, target: u8) {
        let [a, b, target] = [a % 40 + 1, b % 40 + 1, target].map(i128::from);
        let solutions = (-300..=300).filter(|x| (target - x * a) % b == 0);
        let least = solutions.map(|x| (-x * a).max(x * a - target).max(0) as u128).min();
        let bezout = puzzle(&[a as u64, b as u64], target as u64, true).bezout();
        assert_eq!(bezout.map(|bezout| bezout.preparation()), least);
    }
    for_all(1000, property as fn(_, _, _));
}

#[test]
fn plans_are_legal_and_count_themselves() {
    fn property(seeds: Vec<u8>, target: u8) {
        // Products of small primes, so that often no two glasses suffice.
        let product = |seed: u8| {
            (0..5).filter(|bit| seed >> bit & 1 == 1).map(|bit| [2, 3, 5, 7, 11][bit]).product()
        };
        let capacities: Vec<u64> =
            seeds.into_iter().chain([15]).map(|seed| product(seed | seed >> 3)).collect();
        let puzzle = puzzle(&capacities, target.into(), true);
        let bezout = puzzle.bezout();
        assert_eq!(bezout.is_some(), u64::from(target) % puzzle.glasses().gcd() == 0);
        if let Some(bezout) = bezout {
            replay(&puzzle, &bezout.plan());
        }
    }
    for_all(1000, property as fn(_, _));
}

#[test]
fn nothing_overflows_up_to_the_limit() {
    fn property(seeds: Vec<u64>, target: u64) {
        let capacities: Vec<_> =
            seeds.into_iter().chain([0]).map(|seed| MAX_TICKS - seed / 2).collect();
        let puzzle = puzzle(&capacities, target.div_ceil(2), true);
        let answer = puzzle.any_plan(&Limits::new()).unwrap();
        assert_eq!(answer.stats().generated, 0);
        assert_eq!(answer.plan().is_some(), puzzle.target().is_multiple_of(puzzle.glasses().gcd()));
        let Some((plan, bezout)) = answer.plan().zip(puzzle.bezout()) else { return };
        let terms = bezout.coefficients().iter().zip(&capacities).map(|(x, &c)| x * i128::from(c));
        assert_eq!(terms.sum::<i128>(), puzzle.target().into());
        assert_eq!(plan.total_time() - plan.preparation(), puzzle.target().into());
        assert!(plan.steps() <= plan.flips());
        let mut table = Simulator::new(puzzle.glasses());
        for moment in plan.timeline().take(20).filter(|moment| !moment.is_end()) {
            assert_eq!(table.elapsed(), moment.time());
            table.step(moment.turned()).unwrap();
        }
    }
    for_all(500, property as fn(_, _));
}

#[test]
fn large_glasses_of_which_no_two_are_coprime() {
    let [p, q, r] = [2_147_483_647, 2_147_483_629, 2_147_483_587];
    let plan = puzzle(&[p * q, q * r, p * r], 1, true).bezout().unwrap().plan();
    assert_eq!(plan.total_time() - plan.preparation(), 1);
    assert!((plan.flips() - 2..=plan.flips()).contains(&plan.steps()));
}

#[test]
fn large_glasses_without_preparation_often_need_no_search() {
    let billion = 1_000_000_000;
    let puzzle = puzzle(&[billion, billion + 7], 5 * billion + 7 * 1000, false);
    replay(&puzzle, puzzle.any_plan(&Limits::new().max_nodes(0)).unwrap().plan().unwrap());
}

#[test]
fn a_long_plan_is_summarised() {
    let plan = puzzle(&[MAX_TICKS, 3], 1, true).bezout().unwrap().plan();
    assert_eq!(
        plan.summary(),
        "At 0, run the 3 through 3074457345618258603 times; beside that, run the \
         9223372036854775808 once.\nMeasure from 9223372036854775808 to 9223372036854775809."
    );
}

#[test]
fn arithmetic_spends_nothing() {
    let answer = puzzle(&[4, 7], 1, true).any_plan(&Limits::new()).unwrap();
    assert_eq!(answer.stats(), hourglass_core::Stats::default());
}
