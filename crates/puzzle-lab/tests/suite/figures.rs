//! A figure rests on runs that ended by themselves, counted and timed by the runner.

use std::time::Duration;

use perm_parity::{Board, Goal, Puzzle};
use puzzle_graph::{
    Cost, Error, EstimateFn, Heuristic, Inadmissible, Reason, ReportOf, Search, Space, Trail,
    UnitFn,
};
use puzzle_lab::domains::{Costs, Grid, Hanoi, Pancake, Slide};
use puzzle_lab::{
    Answers, Domain, Experiment, Limits, Measure, Results, Row, Run, Runner, SearchStrategy,
};

use crate::toy::{Doubling, FAIR, named};

fn eight_puzzle() -> Slide {
    Slide::new(Puzzle::with_goal(Board::rectangle(3, 3).unwrap(), Goal::Last).unwrap())
}

fn column(results: &Results, strategy: &str, measure: Measure) -> Vec<f64> {
    let rows = results.rows().iter().filter(|row| row.strategy() == strategy);
    rows.map(|row| row.get(measure).unwrap()).collect()
}

/// Beams of these widths in turn. It gives the last report that has a solution.
struct Restarts(&'static [usize]);

impl SearchStrategy for Restarts {
    fn name(&self) -> String {
        "restarts".into()
    }

    fn run<S: Space, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        let reports =
            self.0.iter().map(|&width| search.beam_with(width, &is_goal, heuristic).unwrap());
        Ok(reports
            .reduce(|best, next| if next.solution().is_some() { next } else { best })
            .unwrap())
    }
}

#[test]
fn all_the_searches_of_a_run_spend_from_one_budget() {
    let experiment = || Experiment::new(&FAIR, [1000]).strategy(Restarts(&[1, 2, 4]));
    let results = experiment().strategies(named("beam:1 beam:2 beam:4")).run().unwrap();
    for measure in [Measure::Expanded, Measure::Generated] {
        let counts: Vec<_> = results.rows().iter().map(|row| row.get(measure).unwrap()).collect();
        assert_eq!(counts[0] as u64, counts[1..].iter().sum::<f64>() as u64);
    }
    let all = column(&results, "restarts", Measure::Generated)[0] as u64;
    let short = experiment().limits(Limits::new().max_nodes(all - 1)).run().unwrap();
    let (row, summary) = (&short.rows()[0], &short.summaries()[0]);
    assert_eq!(
        (row.gave_up(), row.get(Measure::Generated)),
        (Some(Reason::MaxNodes), Some((all - 1) as f64))
    );
    assert_eq!(
        (summary.solved(), summary.cut_off(), summary.mean(Measure::Expanded)),
        (0, 1, None)
    );

    let late = experiment().limits(Limits::new().max_time(Duration::ZERO)).run().unwrap();
    assert_eq!(late.rows()[0].gave_up(), Some(Reason::MaxTime));
}

/// IDA\* as the textbook has it, which leaves its expansions in the meter.
struct Textbook;

impl SearchStrategy for Textbook {
    fn name(&self) -> String {
        "textbook".into()
    }

    fn run<S: Space, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        let (space, mut meter) = (search.space(), search.meter()?);
        for bound in 0_u32.. {
            let mut stack = vec![(search.starts()[0].clone(), 0, Trail::START)];
            while let Some((state, depth, trail)) = stack.pop() {
                if f64::from(depth) + heuristic.value(&heuristic.start(&state)).unwrap().to_f64()
                    > bound.into()
                {
                    continue;
                }
                if is_goal(&state) {
                    return search.report(Err(Reason::MaxCost.into()), S::Cost::ZERO, &meter);
                }
                meter.expand().unwrap();
                let steps: Vec<_> = space.pruned_moves(&state, trail).collect();
                stack.extend(
                    steps
                        .into_iter()
                        .rev()
                        .map(|(step, trail)| (space.apply(&state, step), depth + 1, trail)),
                );
            }
        }
        unreachable!()
    }
}

#[test]
fn ida_with_tables_has_the_textbook_s_expansions() {
    let domain = eight_puzzle().with_tables(None, None, &Limits::new()).unwrap();
    let experiment = Experiment::new(&domain, domain.seeded(1).take(10));
    let results = experiment.strategy(Textbook).strategies(named("ida")).run().unwrap();
    assert_eq!(
        column(&results, "ida", Measure::Expanded),
        column(&results, "textbook", Measure::Expanded)
    );
}

#[test]
fn no_ratio_covers_only_what_the_strategies_happened_to_prove() {
    let domain = eight_puzzle().costs(Costs::Inverse);
    let run = |names| {
        Experiment::new(&domain, domain.seeded(1).take(20)).strategies(named(names)).run().unwrap()
    };
    let alone = run("weighted:2 weighted:5");
    assert!((1..20).contains(&alone.summaries()[0].optimal()));
    assert_eq!(
        (alone.summaries()[0].mean(Measure::CostRatio), alone.summaries()[0].rated()),
        (None, 0)
    );
    let ratio = run("weighted:2 astar").summaries()[0].mean(Measure::CostRatio).unwrap();
    assert_eq!(format!("{ratio:.3}"), "1.118");
}

#[test]
fn tables_and_maps_count_against_a_run_s_memory() {
    // Each end has a table of 1 MiB, which takes a quarter more to make.
    let domain = Hanoi::with_pattern(10, 10, &Limits::new()).unwrap();
    let results = Experiment::new(&domain, [[vec![1; 2], vec![4; 8]].concat()])
        .strategies(named("astar bae"))
        .limits(Limits::new().max_memory(3 << 19))
        .run();
    let ends: Vec<_> = results.unwrap().rows().iter().map(Row::gave_up).collect();
    assert_eq!(ends, [None, Some(Reason::MaxMemory)]);

    let (grid, limits) = (Grid::random(200, 0, 1).unwrap(), Limits::new().max_memory(300_000));
    assert!(
        Grid::check_size(200, 200, &limits).is_err() && Grid::check_size(100, 100, &limits).is_ok()
    );
    let experiment = Experiment::new(&grid, grid.seeded(1).take(1)).strategies(named("astar"));
    assert_eq!(
        experiment.limits(limits).run().unwrap().rows()[0].gave_up(),
        Some(Reason::MaxMemory)
    );
}

#[test]
fn geometric_means_and_intervals() {
    // The costs are 1, 2, 4 and 8.
    let results = Experiment::new(&FAIR, [2, 4, 16, 256]).strategies(named("bfs")).run().unwrap();
    let geometric = results.summaries()[0].geometric_mean(Measure::Cost).unwrap();
    assert!((geometric - 8_f64.sqrt()).abs() < 1e-12);

    // In a large sample the interval nears the normal one.
    let costs: Vec<_> = (2..302).map(Doubling::least_cost).collect();
    let mean = costs.iter().sum::<f64>() / 300.0;
    let half = 1.96 * costs.iter().map(|cost| (cost - mean).powi(2)).sum::<f64>().sqrt() / 300.0;
    let results = Experiment::new(&FAIR, 2..302).strategies(named("bfs")).run().unwrap();
    let [low, high] = results.summaries()[0].interval(Measure::Cost).unwrap();
    assert!(
        (low - (mean - half)).abs() < half / 15.0 && (high - (mean + half)).abs() < half / 15.0
    );
}

#[test]
fn a_run_that_a_limit_ended_enters_no_mean() {
    let domain = Pancake::new(9).unwrap().ignoring(2);
    let run = |limits| {
        Experiment::new(&domain, domain.seeded(1).take(10))
            .strategies(named("bae nbs ara:3"))
            .limits(limits)
            .run()
            .unwrap()
    };
    let (free, limited) = (run(Limits::new()), run(Limits::new().max_nodes(5000)));
    for (free, limited) in free.rows().iter().zip(limited.rows()) {
        assert_eq!(
            limited.is_solved(),
            free.get(Measure::Generated) <= Some(5000.0),
            "{limited:?}"
        );
        assert_eq!(limited.gave_up(), (!limited.is_solved()).then_some(Reason::MaxNodes));
    }
    let all_solved = |rows: &&[Row]| rows.iter().all(Row::is_solved);
    let common: Vec<_> =
        limited.rows().chunks(3).filter(all_solved).map(|rows| rows[0].instance()).collect();
    let expected = free.of_instances(&common).unwrap();
    for (summary, expected) in limited.summaries().iter().zip(expected.summaries()) {
        assert_eq!(summary.mean(Measure::Expanded), expected.mean(Measure::Expanded));
    }
    assert!(limited.summaries().iter().any(|summary| summary.cut_off() > 0));
}

#[test]
fn necessary_expansions_are_those_below_the_least_cost() {
    let (folder, targets) = (tempfile::tempdir().unwrap(), [1, 24, 77, 100]);
    let run = |names, file| {
        let experiment = Experiment::new(&FAIR, targets).strategies(named(names));
        experiment.rows_file(folder.path().join(file)).run().unwrap()
    };
    let nearer = |target| {
        (1..=target).filter(|&n| Doubling::least_cost(n) < Doubling::least_cost(target)).count()
    };
    let expected = targets.map(|target| nearer(target) as f64);
    assert_eq!(column(&run("astar", "exact"), "astar", Measure::Necessary), expected);

    // Without a heuristic, it expands in A*'s order. It proves less, so its rows must wait for A*'s.
    let alone = Experiment::new(&FAIR, targets)
        .strategy(Modest(None))
        .rows_file(folder.path().join("modest"));
    assert_eq!(alone.run().unwrap().summaries()[0].mean(Measure::Necessary), None);
    let files = ["exact", "modest"].map(|file| folder.path().join(file));
    let merged = Results::merge(&files, &Answers::default()).unwrap();
    assert_eq!(column(&merged, "modest", Measure::Necessary), expected);
}

/// A\* that proves nothing, and declares this bound.
struct Modest(Option<f64>);

impl SearchStrategy for Modest {
    fn name(&self) -> String {
        "modest".into()
    }

    fn bound(&self) -> Option<f64> {
        self.0
    }

    fn run<S: Space, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        Ok(search.astar_with(is_goal, heuristic)?.proven_if(false))
    }
}

#[test]
fn a_declared_bound_is_checked() {
    // The bias leads it to a path of 7 moves, where there is one of 4.
    let error = |bound| {
        let experiment =
            Experiment::new(&Doubling { bias: 100 }, [16]).strategy(Modest(Some(bound)));
        experiment.strategies(named("bfs")).run().unwrap().rows()[0].error().map(String::from)
    };
    assert_eq!(error(1.75), None);
    assert_eq!(
        error(1.7).unwrap(),
        "its cost 7 breaks its bound of 1.7 times the least: bfs has 4"
    );
}

/// [`Doubling`] with a bias that it owns up to.
struct Frank;

impl Domain for Frank {
    type Instance = u64;

    fn name(&self) -> String {
        "frank".into()
    }

    fn run(
        &self,
        &target: &u64,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, puzzle_lab::Error> {
        let space = UnitFn::new(|&n: &u64| [n + 1, n * 2].into_iter().filter(|&n| n <= target));
        let estimate = |&n: &u64| if n % 4 == 0 && n != target { 100 } else { 0 };
        runner.run(&space, 1, |&n| n == target, &Inadmissible(EstimateFn(estimate)))
    }
}

#[test]
fn an_inadmissible_heuristic_proves_nothing_and_stops_nothing() {
    let results = Experiment::new(&Frank, [16])
        .strategies(named("astar weighted:1.1 dijkstra"))
        .run()
        .unwrap();
    let ends: Vec<_> =
        results.rows().iter().map(|row| (row.cost(), row.is_optimal(), row.error())).collect();
    assert_eq!(ends, [(Some(7.0), false, None), (Some(7.0), false, None), (Some(4.0), true, None)]);
}

#[test]
fn counters_and_improvements_reach_the_rows_and_their_file() {
    let (folder, domain) = (tempfile::tempdir().unwrap(), eight_puzzle());
    let path = folder.path().join("rows");
    let experiment =
        Experiment::new(&domain, domain.seeded(1).take(3)).strategies(named("ara:5 ees:2"));
    let results = experiment.rows_file(&path).run().unwrap();
    for rows in results.rows().chunks(2) {
        let found = rows[0].improvements();
        assert_eq!(found.last().map(|last| last.cost()), rows[0].cost());
        assert!(found.is_sorted_by(|a, b| a.cost() > b.cost() && a.seconds() <= b.seconds()));
        let choices: u64 = rows[1].counters().map(|(_, count)| count).sum();
        assert!(choices.abs_diff(rows[1].get(Measure::Expanded).unwrap() as u64) <= 1);
    }
    assert!(results.rows().iter().any(|row| row.improvements().len() > 1));
    assert_eq!(Results::merge(&[path], &Answers::default()).unwrap(), results);
}

#[test]
fn an_ignored_pancake_still_leaves_a_gap_on_the_plate() {
    // A search that may generate nothing proves only the estimate of its start.
    let estimate = |ignored| {
        let domain = Pancake::new(4).unwrap().ignoring(ignored);
        let experiment = Experiment::new(&domain, [vec![2, 3, 4, 1]]).strategies(named("astar"));
        experiment.limits(Limits::new().max_nodes(0)).run().unwrap().rows()[0].lower_bound() as u32
    };
    assert_eq!([0, 1, 4].map(estimate), [2, 1, 0]);
}
