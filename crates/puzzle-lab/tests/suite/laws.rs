//! Every standard domain keeps `Laws`, with the very space and estimates that strategies get.

use std::cell::Cell;
use std::fmt::Debug;

use cross_crown::{Family, Table};
use hourglass_core::Objective;
use perm_parity::{Board, Goal, Puzzle};
use puzzle_graph::{Cost, Error, Heuristic, Laws, ReportOf, Reversible, Search, Space};
use puzzle_lab::domains::{Costs, Crown, Grid, Hanoi, Hourglass, Pancake, Rings, Slide, TopSpin};
use puzzle_lab::{Domain, Experiment, Limits, SearchStrategy};

struct Lawful;

fn check_estimate<S: Space<State: Debug>>(
    laws: &Laws<'_, S>,
    estimate: &impl Heuristic<S>,
    is_goal: impl Fn(&S::State) -> bool,
) {
    laws.incremental(estimate).unwrap();
    assert!(estimate.is_consistent());
    laws.consistent(estimate).unwrap();
    laws.admissible(estimate, is_goal).unwrap();
}

impl SearchStrategy for Lawful {
    fn name(&self) -> String {
        "laws".into()
    }

    fn run<S: Space<State: Debug>, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        let laws = Laws::new(search).unwrap();
        laws.pruning().unwrap();
        check_estimate(&laws, heuristic, &is_goal);
        search.astar_with(is_goal, heuristic)
    }

    fn run_to<S: Reversible<State: Debug>, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        goal: &S::State,
        to_goal: &H,
        to_start: impl FnOnce() -> Result<H, Error>,
    ) -> Result<ReportOf<S>, Error> {
        let laws = Laws::new(search).unwrap();
        laws.predecessors().unwrap();
        laws.pruning().unwrap();
        check_estimate(&laws, to_goal, |state| state == goal);
        let report = search.astar_with(|state| state == goal, to_goal)?;
        let start = report.solution().unwrap().start();
        // Every move here can be undone at the same cost.
        check_estimate(&laws, &to_start()?, |state| state == start);
        Ok(report)
    }
}

fn check<D: Domain>(domain: &D, instances: impl Iterator<Item = D::Instance>) {
    let results = Experiment::new(domain, instances.take(2)).strategy(Lawful).run().unwrap();
    assert_eq!(results.summaries()[0].optimal(), 2, "{}", domain.name());
}

#[test]
fn pancake() {
    for (size, ignored) in [(1, 0), (2, 0), (6, 0), (6, 2), (5, 5)] {
        let domain = Pancake::new(size).unwrap().ignoring(ignored);
        check(&domain, domain.seeded(1));
    }
}

#[test]
fn topspin() {
    for (size, flip, pattern) in [(2, 2, 1), (5, 5, 3), (6, 2, 3), (7, 3, 7), (7, 4, 4), (6, 4, 0)]
    {
        let domain = TopSpin::with_pattern(size, flip, pattern, &Limits::new()).unwrap();
        check(&domain, domain.seeded(1));
    }
}

#[test]
fn hanoi() {
    for (discs, pattern) in [(1, 1), (4, 0), (5, 2), (5, 3)] {
        let domain = Hanoi::with_pattern(discs, pattern, &Limits::new()).unwrap();
        check(&domain, domain.seeded(1));
    }
}

#[test]
fn grid() {
    let domain = Grid::random(14, 25, 1).unwrap();
    check(&domain, domain.seeded(1));
    check(&domain.clone().blind(), domain.seeded(2));
}

#[test]
fn slide() {
    let puzzle = |board: &str, blanks| {
        Slide::new(Puzzle::with_blanks(Board::named(board).unwrap(), Goal::Last, blanks).unwrap())
    };
    for costs in [Costs::Unit, Costs::Heavy, Costs::Inverse, Costs::Fraction] {
        let small = puzzle("2x3", 1).costs(costs);
        let tables = small.clone().with_tables(None, None, &Limits::new()).unwrap();
        let others = [("2x3", 2), ("cycle:17", 1), ("cycle:26", 1)];
        let others = others.map(|(board, blanks)| puzzle(board, blanks).costs(costs));
        for domain in [tables, small.clone().blind(), small].iter().chain(&others) {
            check(domain, domain.seeded(1));
        }
    }
}

#[test]
fn hourglass() {
    for (glasses, objective, prepare) in
        [(2, Objective::Steps, true), (3, Objective::Flips, false), (2, Objective::Time, false)]
    {
        let domain = Hourglass::new(glasses, objective).unwrap().with_preparation(prepare);
        check(&domain, domain.seeded(7, 1).unwrap());
    }
}

#[test]
fn crown() {
    let table = Table::generate(Family::Nested, 3, 5).unwrap();
    let loose = cross_crown::Puzzle::with_slack(table.clone(), 1.into()).unwrap();
    for domain in [Crown::new(table.clone()), Crown::new(table).blind(), Crown::new(loose)] {
        check(&domain, domain.seeded(1));
    }
}

#[test]
fn rings() {
    let domain = Rings::new(7).unwrap();
    check(&domain, domain.seeded(1));
    check(&domain.blind(), domain.seeded(1));
}

/// Sums how far the estimate and the best guess are from the least cost, at the starts.
#[derive(Default)]
struct Errors(Cell<[f64; 2]>);

impl SearchStrategy for &Errors {
    fn name(&self) -> String {
        "errors".into()
    }

    fn run<S: Space, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        let report = search.astar_with(is_goal, heuristic)?;
        let path = report.solution().unwrap();
        let [first, last] = [path.start(), path.end()].map(|state| {
            let memo = heuristic.start(state);
            let guesses =
                [heuristic.best_guess(&memo, state), heuristic.distance_to_go(&memo, state)];
            [heuristic.value(&memo).unwrap().to_f64(), guesses[0].unwrap(), guesses[1].unwrap()]
        });
        assert!(last.iter().all(|&value| value == 0.0) && first[2] <= path.moves().len() as f64);
        let sums = self.0.get();
        self.0.set([0, 1].map(|at| sums[at] + (first[at] - path.cost().to_f64()).abs()));
        Ok(report)
    }
}

#[test]
fn a_best_guess_is_nearer_the_truth_than_the_estimate() {
    fn check<D: Domain>(domain: &D, instances: impl Iterator<Item = D::Instance>) {
        let errors = Errors::default();
        let results = Experiment::new(domain, instances.take(20)).strategy(&errors).run().unwrap();
        let [estimate, guess] = errors.0.get();
        assert!(
            results.summaries()[0].solved() == 20 && guess < estimate,
            "{results}{guess} {estimate}"
        );
    }
    for ignored in [0, 2] {
        let pancake = Pancake::new(8).unwrap().ignoring(ignored);
        check(&pancake, pancake.seeded(1));
    }
    for costs in [Costs::Unit, Costs::Heavy] {
        let slide =
            Slide::new(Puzzle::with_goal(Board::named("3x3").unwrap(), Goal::Last).unwrap())
                .costs(costs);
        check(&slide, slide.seeded(1));
    }
    let topspin = TopSpin::with_pattern(8, 4, 3, &Limits::new()).unwrap();
    check(&topspin, topspin.seeded(1));
    let hanoi = Hanoi::with_pattern(6, 3, &Limits::new()).unwrap();
    check(&hanoi, hanoi.seeded(1));
    let grid = Grid::random(30, 25, 1).unwrap();
    check(&grid, grid.seeded(1));
    let hourglass = Hourglass::new(2, Objective::Steps).unwrap();
    check(&hourglass, hourglass.seeded(12, 1).unwrap());
    let crown = Crown::new(Table::generate(Family::Nested, 3, 5).unwrap());
    check(&crown, crown.seeded(1));
}
