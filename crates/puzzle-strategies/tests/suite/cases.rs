//! One table of cases for every strategy.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use puzzle_graph::{
    Blind, Cancel, Error, EstimateFn, Laws, Limits, Outcome, Path, Reason, Reversible, Search,
    Space, WeightedFn,
};
use puzzle_strategies::{Algorithm, Named, ParseAlgorithmError, bts};

use crate::graph::{Graph, INEXACT, OPTIMAL};

fn all() -> impl Iterator<Item = Algorithm> {
    OPTIMAL.into_iter().chain(INEXACT).map(|name| name.parse().unwrap())
}

fn from_one<C: Copy>(edges: &[(usize, usize, C)]) -> Graph<C> {
    Graph { edges: edges.to_vec(), starts: vec![1], estimates: [vec![], vec![]] }
}

#[test]
fn every_strategy_answers_the_table() {
    let cases = [
        (&[][..], Ok(None)),
        (&[(0, 1, 1)], Ok(None)),
        (&[(1, 2, 0), (2, 3, 0), (3, 1, 0)], Ok(None)),
        (&[(1, 1, 0), (1, 2, 0), (2, 0, 0)], Ok(Some(0))),
        (&[(1, 0, 9), (1, 0, 4), (1, 0, 6)], Ok(Some(4))),
        (&[(1, 2, 100), (2, 0, 27)], Ok(Some(i8::MAX))),
        (&[(1, 2, 100), (2, 0, 28)], Err(Error::CostOverflow)),
        (&[(1, 2, 3), (2, 0, -1)], Err(Error::InvalidCost("-1".into()))),
    ];
    for (edges, expected) in cases {
        for algorithm in all() {
            let report = algorithm.run_to(&from_one(edges).search(), &0, &Blind, &Blind);
            let cost = report.map(|report| {
                assert!(report.is_optimal() || *report.outcome() == Outcome::NoSolution);
                report.solution().map(Path::cost)
            });
            assert_eq!(cost, expected, "{algorithm} on {edges:?}");
        }
    }
}

/// Each state has a move to each state that differs in one of these bits. No bits make a line.
struct Cube(u32);

impl Space for Cube {
    type State = u64;
    type Move = u64;
    type Cost = u64;

    fn moves(&self, &state: &u64) -> impl Iterator<Item = u64> {
        let along =
            [state.wrapping_sub(1), state.wrapping_add(1)].into_iter().filter(|_| self.0 == 0);
        (0..self.0).map(move |bit| state ^ 1 << bit).chain(along)
    }
    fn apply(&self, _: &u64, next: u64) -> u64 {
        next
    }
    fn cost(&self, _: &u64, _: &u64) -> u64 {
        1
    }
}

impl Reversible for Cube {
    fn predecessors(&self, state: &u64) -> impl Iterator<Item = u64> {
        self.moves(state)
    }
}

#[test]
fn each_limit_stops_each_strategy() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().max_nodes(5000), Reason::MaxNodes),
        (Limits::new().max_time(Duration::from_millis(2)), Reason::MaxTime),
        (Limits::new().max_memory(1000), Reason::MaxMemory),
        (Limits::new().cancel_on(cancel), Reason::Cancelled),
    ] {
        for algorithm in all() {
            let search = Search::new(&Cube(60), 0).limits(limits.clone());
            let outcome =
                algorithm.run_to(&search, &(1 << 62), &Blind, &Blind).unwrap().into_outcome();
            assert!(matches!(outcome, Outcome::GaveUp(why) if why.reason == reason), "{algorithm}");
        }
    }
}

#[test]
fn a_long_path_fits_and_the_move_back_is_not_counted() {
    const LENGTH: u64 = 30_000;
    let towards = |end: u64| EstimateFn(move |&at: &u64| at.abs_diff(end));
    for algorithm in all().filter(|algorithm| algorithm.is_informed()) {
        let (search, goal) = (Search::new(&Cube(0), 9), 9 + LENGTH);
        let report = algorithm.run_to(&search, &goal, &towards(goal), &towards(9)).unwrap();
        assert_eq!(report.solution().map(Path::cost), Some(LENGTH));
        assert!(report.stats().generated <= LENGTH + 3, "{algorithm}");
    }
}

#[test]
fn every_strategy_keeps_the_laws() {
    let laws = Laws::new(&Search::new(&Cube(4), 0)).unwrap();
    for algorithm in all() {
        laws.strategy(|search, goal| algorithm.run_to(search, goal, &Blind, &Blind)).unwrap();
    }
}

#[test]
fn bts_does_not_pay_for_each_distinct_cost() {
    let price = |node: u32| 1.0 + f64::from(node.wrapping_mul(2_654_435_761) >> 20) / 4096.0;
    let tree =
        WeightedFn::new(|&node: &u32| [2 * node, 2 * node + 1].map(|child| (child, price(child))));
    let (search, is_goal) = (Search::new(&tree, 1), |&node: &u32| node == 500);
    let (ida, bts) =
        (search.ida(is_goal, |_| 0.0).unwrap(), bts(&search, is_goal, &Blind).unwrap());
    assert!(bts.is_optimal() && bts.solution() == ida.solution());
    assert!(bts.stats().generated * 10 < ida.stats().generated);
}

#[test]
fn bae_needs_only_admissible_estimates() {
    let edges = [(1, 2, 4), (3, 2, 1), (2, 0, 5), (2, 2, 1), (1, 3, 2), (0, 2, 2), (0, 3, 2)];
    let graph = Graph { estimates: [vec![0, 6, 4, 6], vec![4, 0, 3, 1]], ..from_one(&edges) };
    assert_eq!(graph.run("bae", &graph.search()).solution().map(Path::cost), Some(8));

    let mut graph = from_one(&[(1, 4, 5), (4, 0, 2), (4, 3, 1), (3, 0, 0)]);
    graph.estimates = [vec![0, 3, 0, 0, 0], vec![6, 0, 1, 1, 2]];
    assert_eq!(graph.run("bae", &graph.search()).solution().map(Path::cost), Some(6));
}

#[test]
fn names_round_trip_and_bad_ones_say_why() {
    for name in OPTIMAL.into_iter().chain(INEXACT).chain(["astar", "beam:7"]) {
        assert_eq!(name.to_uppercase().parse::<Algorithm>().unwrap().to_string(), name);
    }
    assert_eq!("ara:0.5".parse::<Algorithm>(), Err(Error::InvalidWeight.into()));
    assert_eq!("m".parse::<Algorithm>(), Err(ParseAlgorithmError::UnknownName("m".into())));
    for algorithm in Algorithm::all() {
        assert_eq!(algorithm.to_string().parse(), Ok(algorithm));
    }
    assert_eq!(
        Algorithm::Bae.run(&Search::new(&Cube(1), 0), |_| true, &Blind),
        Err(Error::NeedsGoalState)
    );
}

#[test]
fn no_strategy_calls_a_closure_but_to_expand() {
    let steps = |&n: &i32| [(n - 1, 3), (n + 1, 3), (n + 1, 2), (n - 1, 2)];
    for algorithm in all() {
        let calls = AtomicU64::new(0);
        let counted = |n: &i32| {
            calls.fetch_add(1, Relaxed);
            steps(n).into_iter().filter(|to| to.0.abs() < 9)
        };
        let line = WeightedFn::new(counted).with_predecessors(counted);
        let report = algorithm.run_to(&Search::new(&line, 0), &4, &Blind, &Blind).unwrap();
        assert_eq!(report.solution().unwrap().moves(), [(1, 2), (2, 2), (3, 2), (4, 2)]);
        assert_eq!(calls.load(Relaxed), report.stats().expanded, "{algorithm}");
    }
}
