//! The order of runs, the checks and the summaries.

use std::cell::RefCell;

use puzzle_graph::{Blind, Cancel, Reason, Space};
use puzzle_lab::{
    Algorithm, Answers, Domain, Error, Experiment, Limits, Measure, Row, Run, Runner,
    SearchStrategy,
};

use crate::toy::{Doubling, Logged, Way};

const FAIR: Doubling = Doubling { bias: 0 };

#[test]
fn repeats_take_turns_and_give_one_row() {
    let log = RefCell::default();
    let strategies = ["a", "b", "c"].map(|name| Logged(name, Way::AStar, &log));
    let results = Experiment::new(&FAIR, [9, 23]).strategies(strategies).repeats(3).run().unwrap();
    assert_eq!(*log.borrow(), "abcbcacab".repeat(2));
    let rows =
        results.rows().iter().map(|row| (row.instance(), row.strategy(), row.cost().unwrap()));
    let expected =
        [(1, 4.0), (2, 7.0)].map(|(n, cost)| ["a", "b", "c"].map(|name| (n, name, cost)));
    assert_eq!(rows.collect::<Vec<_>>(), expected.concat());
}

#[test]
fn means_cover_the_instances_that_all_solved() {
    let log = RefCell::default();
    let ways = [("all", Way::Dijkstra), ("some", Way::Impatient(40)), ("none", Way::Impatient(0))];
    let results = Experiment::new(&FAIR, [2, 5000, 7, 8])
        .strategies(ways.map(|(name, way)| Logged(name, way, &log)))
        .run()
        .unwrap();
    let [all, some, none] = results.summaries() else { panic!() };
    assert_eq!(
        [all, some, none].map(|one| (one.solved(), one.compared())),
        [(4, 3), (3, 3), (0, 0)]
    );
    for summary in [all, some] {
        assert_eq!(summary.instances(), 4);
        assert_eq!(summary.mean(Measure::Cost), Some(8.0 / 3.0));
        assert_eq!(summary.median(Measure::Cost), Some(3.0));
        assert_eq!(summary.mean(Measure::Expanded), all.mean(Measure::Expanded));
    }
    assert_eq!(none.mean(Measure::Expanded), None);
    assert_eq!(results.rows()[4].gave_up(), Some(Reason::MaxNodes));
    assert!(results.to_string().contains("cover the 3 of 4 instances"), "{results}");
}

#[test]
fn the_ratio_is_to_a_known_or_a_proven_cost() {
    let beam = || "beam:1".parse::<Algorithm>().unwrap();
    let experiment = || Experiment::new(&FAIR, [1, 24, 40]).strategy(beam());
    let alone = experiment().run().unwrap();
    let costs: Vec<_> = alone.rows().iter().filter_map(Row::cost).collect();
    let ratios = [costs[1] / Doubling::least_cost(24), costs[2] / Doubling::least_cost(40)];
    assert!(ratios[0] > 1.0);
    assert_eq!(alone.summaries()[0].mean(Measure::CostRatio), None);

    let known = experiment().answers(Answers::from_iter([(1, 0.0), (2, 5.0)])).run().unwrap();
    assert_eq!(known.summaries()[0].mean(Measure::CostRatio), Some(ratios[0]));
    assert!(known.to_string().contains("ratios cover the 1 of 3"), "{known}");

    let proven = experiment().strategy("bfs".parse::<Algorithm>().unwrap()).run().unwrap();
    let summary = &proven.summaries()[0];
    assert_eq!(summary.mean(Measure::CostRatio), Some(ratios[0].midpoint(ratios[1])));
    assert_eq!(summary.median(Measure::CostRatio), summary.mean(Measure::CostRatio));
}

#[test]
fn false_claims_are_caught() {
    let log = RefCell::default();
    let error = |domain: &Doubling, ways: &[Way], answers: &str| {
        let strategies =
            ["a", "b"].into_iter().zip(ways).map(|(name, &way)| Logged(name, way, &log));
        let experiment = Experiment::new(domain, [16]).strategies(strategies);
        experiment.answers(answers.parse().unwrap()).run().unwrap_err().to_string()
    };
    let biased = Doubling { bias: 100 };
    for (found, expected) in [
        (
            error(&FAIR, &[Way::Hasty], "1 ?"),
            "a on instance 1: its solution does not end at a goal",
        ),
        (
            error(&biased, &[Way::AStar, Way::Dijkstra], "1 ?"),
            "on instance 1, b has the cost 4, but a says that none is below 7",
        ),
        (
            error(&FAIR, &[Way::AStar, Way::Pessimist], "1 ?"),
            "on instance 1, a has the cost 4, but b says that there is no solution",
        ),
        (
            error(&FAIR, &[Way::AStar], "1 5"),
            "on instance 1, a has the cost 4, but the known answer says that none is below 5",
        ),
        (
            error(&FAIR, &[Way::AStar], "1 3.98"),
            "on instance 1, the known answer has the cost 3.98, but a says that none is below 4",
        ),
    ] {
        assert_eq!(found, expected);
    }
}

/// A line on which `move_between` names a leap that `moves` does not offer.
struct Leaky;

impl Space for Leaky {
    type State = u8;
    type Move = u8;
    type Cost = u32;

    fn moves(&self, _: &u8) -> impl Iterator<Item = u8> {
        std::iter::once(2)
    }

    fn apply(&self, at: &u8, _: u8) -> u8 {
        at + 1
    }

    fn cost(&self, _: &u8, &step: &u8) -> u32 {
        step.into()
    }

    fn move_between(&self, _: &u8, _: &u8) -> Option<u8> {
        Some(1)
    }
}

impl Domain for Leaky {
    type Instance = u8;

    fn name(&self) -> String {
        "leaky".into()
    }

    fn run(&self, goal: &u8, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        runner.run(self, 0, |at| at == goal, &Blind)
    }
}

#[test]
fn a_move_that_the_space_does_not_offer_is_caught() {
    let log = RefCell::default();
    let error = Experiment::new(&Leaky, [3]).strategy(Logged("a", Way::AStar, &log)).run();
    assert!(error.unwrap_err().to_string().ends_with("has an illegal move, number 1"));
}

#[test]
fn a_faulty_experiment_is_refused() {
    let named = |name: &str| name.parse::<Algorithm>().unwrap();
    let bfs = || Experiment::new(&FAIR, [5]).strategy(named("bfs"));
    let cancel = Cancel::new();
    cancel.cancel();
    for (experiment, expected) in [
        (Experiment::new(&FAIR, [5]), "no strategies"),
        (Experiment::new(&FAIR, []).strategy(named("bfs")), "no instances"),
        (Experiment::numbered(&FAIR, [(4, 5), (4, 6)]).strategy(named("bfs")), "the number 4"),
        (bfs().strategy(named("BFS")), "bfs is named twice"),
        (bfs().repeats(0), "repeats must be from 1"),
        (bfs().strategy(named("bidirectional")), "cannot be searched backwards"),
        (bfs().limits(Limits::new().cancel_on(cancel)), "cancelled"),
    ] {
        let error = experiment.run().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn one_strategy_can_run_with_two_estimates() {
    let domain = puzzle_lab::domains::Pancake::new(8).unwrap();
    let (weak, log) = (domain.ignoring(3), RefCell::default());
    let results = Experiment::new(&domain, domain.seeded(1).take(5))
        .strategy(Logged("gap", Way::AStar, &log))
        .strategy_on("gap:3", &weak, Logged("", Way::AStar, &log))
        .run()
        .unwrap();
    let [strong, weak] = results.summaries() else { panic!() };
    assert_eq!(weak.strategy(), "gap:3");
    assert!(weak.mean(Measure::Expanded) > strong.mean(Measure::Expanded));
}
