//! A figure rests on runs that ended by themselves, counted and timed by the runner.

use std::time::Duration;

use perm_parity::{Board, Goal, Puzzle};
use puzzle_graph::{Cost, Error, Heuristic, Reason, ReportOf, Search, Space, Trail};
use puzzle_lab::domains::{Costs, Grid, Hanoi, Slide};
use puzzle_lab::{Experiment, Limits, Measure, Results, Row, SearchStrategy};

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
                } else if is_goal(&state) {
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
