//! Hourglasses: strategies on one space beside `pathfinding`, residues against plain search, and
//! the answers that need no search.
#![allow(missing_docs, reason = "criterion's macros make an undocumented public function")]

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use hourglass_core::{Glasses, MAX_TICKS, Objective, Puzzle, State, StateSpace};
use pathfinding::prelude as peer;
use puzzle_graph::{Limits, ReportOf, Search, Space};

const LIMITS: &Limits = &Limits::new();

/// Every solver must find the same number of steps.
fn strategies_on<const N: usize>(c: &mut Criterion, capacities: [u64; N], target: u64) {
    let puzzle = Puzzle::new(&capacities, target).unwrap();
    let fewest = puzzle.minimize(Objective::Steps, LIMITS).unwrap().plan().unwrap().steps();
    let space = &StateSpace::<N>::new(&puzzle, Objective::Steps).unwrap();
    let (start, search) = (space.start(), Search::new(space, space.start()));
    let goal = |state: &State<N>| space.is_goal(state);
    let estimate = |state: &State<N>| space.estimate(state);
    // The peer's iterators cannot borrow the state, so it gets them collected.
    let priced = |state: &State<N>| {
        space.moves(state).map(|step| (space.apply(state, step), 1)).collect::<Vec<_>>()
    };
    let children = |state: &State<N>| {
        space.moves(state).map(|step| space.apply(state, step)).collect::<Vec<_>>()
    };
    let cost = |report: Result<ReportOf<StateSpace<N>>, _>| {
        report.ok().and_then(|r| Some(r.solution()?.cost()))
    };

    let solvers: [(&str, &dyn Fn() -> Option<u128>); 8] = [
        ("bfs/puzzle-graph", &|| cost(search.bfs(goal))),
        ("bfs/pathfinding", &|| Some(peer::bfs(&start, children, goal)?.len() as u128 - 1)),
        ("dijkstra/puzzle-graph", &|| cost(search.dijkstra(goal))),
        ("dijkstra/pathfinding", &|| Some(peer::dijkstra(&start, priced, goal)?.1)),
        ("astar/puzzle-graph", &|| cost(search.astar(goal, estimate))),
        ("astar/pathfinding", &|| Some(peer::astar(&start, priced, estimate, goal)?.1)),
        ("ida/puzzle-graph", &|| cost(search.ida(goal, estimate))),
        ("ida/pathfinding", &|| Some(peer::idastar(&start, priced, estimate, goal)?.1)),
    ];
    let mut group = c.benchmark_group(format!("hourglass/{} to {target}", puzzle.glasses()));
    for (name, solve) in solvers {
        group.bench_function(name, |b| b.iter(|| assert_eq!(solve(), Some(fewest))));
    }
}

fn strategies(c: &mut Criterion) {
    strategies_on(c, [23, 29], 200);
    strategies_on(c, [31, 47, 59], 150);
}

fn growing_target(c: &mut Criterion) {
    let mut group = c.benchmark_group("hourglass/97 101 as the target grows");
    for exponent in [3, 4, 5, 18] {
        let puzzle = Puzzle::new(&[97, 101], 10u64.pow(exponent)).unwrap();
        let id = |name| BenchmarkId::new(name, format!("1e{exponent}"));
        // The whole table is built each time, with no help from arithmetic.
        group.bench_function(id("residues"), |b| {
            b.iter(|| puzzle.glasses().gaps(LIMITS).unwrap().contains(puzzle.target().into()));
        });
        group.bench_function(id("fewest steps"), |b| {
            b.iter(|| puzzle.minimize(Objective::Steps, LIMITS).unwrap());
        });
        if exponent <= 4 {
            let space = StateSpace::<2>::new(&puzzle, Objective::Steps).unwrap();
            let search = Search::new(&space, space.start());
            group.bench_function(id("plain bfs"), |b| {
                b.iter(|| search.bfs(|state| space.is_goal(state)).unwrap());
            });
        }
    }
}

fn large_numbers(c: &mut Criterion) {
    let mut group = c.benchmark_group("hourglass/large");
    let glasses = Glasses::new(&[968, 999]).unwrap();
    group.bench_function("gaps of 968 999", |b| b.iter(|| glasses.gaps(LIMITS).unwrap().count()));
    let far = Puzzle::new(glasses.capacities(), 10u64.pow(18)).unwrap();
    group.bench_function("1e18 from 968 999", |b| b.iter(|| far.solve(LIMITS).unwrap()));
    for count in [2, 8] {
        let capacities = (1..=count).map(|i| MAX_TICKS - 7u64.pow(22 - i)).collect::<Vec<_>>();
        let puzzle = Puzzle::new(&capacities, MAX_TICKS).unwrap();
        group.bench_function(BenchmarkId::new("bezout near 2^63", count), |b| {
            b.iter(|| black_box(&puzzle).bezout().unwrap().plan().steps());
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800));
    targets = strategies, growing_target, large_numbers
}
criterion_main!(benches);
