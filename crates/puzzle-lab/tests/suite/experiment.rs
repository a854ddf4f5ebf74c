//! The order of runs, the checks and the summaries.

use std::cell::{Cell, RefCell};

use puzzle_graph::{Blind, Cancel, Reason, Space};
use puzzle_lab::{
    Algorithm, Answers, Domain, Error, Experiment, Limits, Measure, Row, Run, Runner,
    SearchStrategy, Shard,
};

use crate::toy::{Doubling, FAIR, Logged, Way, named};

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

    let by_all = results.comparing(&["all"]).unwrap();
    let means: Vec<_> = by_all.summaries().iter().map(|it| it.mean(Measure::Cost)).collect();
    assert_eq!(means, [Some((8.0 + Doubling::least_cost(5000)) / 4.0), None, None]);
    assert!(
        by_all.comparing(&["most"]).unwrap_err().to_string().ends_with("use all, some or none")
    );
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
    assert_eq!(
        error.unwrap().rows()[0].error(),
        Some("its solution has an illegal move, number 1")
    );
}

#[test]
fn a_strategy_that_panics_or_errs_fails_its_own_rows() {
    let log = RefCell::default();
    let ways = [("sound", Way::AStar), ("brittle", Way::Brittle), ("hasty", Way::Hasty)];
    let results = Experiment::new(&FAIR, [3, 100, 4])
        .strategies(ways.map(|(name, way)| Logged(name, way, &log)))
        .strategies(named("bae"))
        .run()
        .unwrap();
    let counts: Vec<_> = results.summaries().iter().map(|it| (it.solved(), it.failed())).collect();
    assert_eq!(counts, [(3, 0), (2, 1), (0, 3), (0, 3)]);
    let errors: Vec<_> = results.rows()[4..8].iter().map(Row::error).collect();
    assert_eq!(
        errors[..3],
        [None, Some("it panicked: state 10"), Some("its solution does not end at a goal")]
    );
    assert!(errors[3].unwrap().contains("cannot be searched backwards"));
    assert!(results.to_string().contains("brittle failed on instance 2: it panicked"), "{results}");
}

#[test]
fn jobs_give_the_rows_of_one_job_in_their_order() {
    let experiment = || {
        let targets = || (1..).map(|n| n * n * 37 % 3000 + 1);
        let limits = Limits::new().max_nodes(2000);
        Experiment::streamed(&FAIR, 40, targets)
            .strategies(named("astar beam:3 bae"))
            .limits(limits)
            .repeats(2)
    };
    let figures = |row: &Row| {
        let generated = row.get(Measure::Generated);
        (
            row.instance(),
            row.label().to_owned(),
            row.cost(),
            generated,
            row.gave_up(),
            row.error().is_some(),
        )
    };
    let (alone, mut shown) = (experiment().run().unwrap(), Vec::new());
    let show = |rows: &[Row]| {
        shown.extend(rows.iter().map(figures));
        Ok(())
    };
    let together = Experiment::run_jobs(3, experiment, show).unwrap();
    assert_eq!(shown, alone.rows().iter().map(figures).collect::<Vec<_>>());
    assert!(alone.rows().iter().any(|row| row.gave_up().is_some()));
    assert_eq!([&alone, &together].map(|results| results.rows()[7].jobs()), [1, 3]);
    assert!(Experiment::run_jobs(0, experiment, |_| Ok(())).is_err());
}

#[test]
fn an_error_stops_the_jobs_that_are_running() {
    // The second instance would take for ever.
    let experiment = || Experiment::new(&FAIR, [2, (1 << 60) - 1]).strategies(named("ida"));
    let error = Experiment::run_jobs(2, experiment, |_| Err(std::io::ErrorKind::BrokenPipe.into()));
    assert!(matches!(error, Err(Error::Io(_))));
}

#[test]
fn no_more_instances_are_made_than_are_needed() {
    let made = Cell::new(0);
    let targets = || (1..).inspect(|_| made.set(made.get() + 1));
    let experiment = || Experiment::streamed(&FAIR, 1_000_000, targets).strategies(named("bfs"));
    let numbers = |experiment: Experiment<'_, _>| -> Vec<_> {
        experiment.run().unwrap().rows().iter().map(Row::instance).collect()
    };
    assert_eq!((numbers(experiment().only([9, 2])), made.take()), (vec![2, 9], 9));
    let shard = |index| Shard::new(index, 3).unwrap();
    assert_eq!(numbers(experiment().only(5..12).shard(shard(2))), [6, 9]);
    assert!(numbers(experiment().only([5]).shard(shard(2))).is_empty());
    made.set(0);
    assert!(experiment().run_with(|_| Err(std::io::ErrorKind::BrokenPipe.into())).is_err());
    assert_eq!(made.get(), 1);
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
        (bfs().only([2]), "no instance has the number 2"),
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
