//! Optimal search and the census on sliding puzzles.

use criterion::{Criterion, criterion_group, criterion_main};
use perm_parity::{Goal, Method, Puzzle, Solver};
use puzzle_benches::sliding;
use puzzle_graph::Limits;

fn rivals(criterion: &mut Criterion) {
    for contest in sliding::contests(sliding::easy_starts(1).leak()) {
        contest.bench(criterion);
    }
    let mut group = criterion.benchmark_group("tables from nothing");
    group.sample_size(10).bench_function("100 random fifteen puzzles", |bencher| {
        bencher.iter(sliding::hundred_random)
    });
}

fn strategies(criterion: &mut Criterion) {
    let puzzle = Puzzle::with_goal("3x3".parse().unwrap(), Goal::Last).unwrap();
    let starts: Vec<_> = puzzle.scrambles(1).take(5).collect();
    let limits = Limits::new().max_threads(1);
    let mut group = criterion.benchmark_group("eight puzzle");
    for name in ["bfs", "bidirectional", "dijkstra", "astar", "ida", "weighted:2", "beam:100"] {
        let solver =
            Solver::new(puzzle.clone()).method(Method::Optimal).strategy(name.parse().unwrap());
        group.sample_size(10).bench_function(name, |bencher| {
            bencher.iter(|| {
                starts.iter().map(|start| solver.solve(start, &limits)).collect::<Vec<_>>()
            });
        });
    }
}

criterion_group!(benches, rivals, strategies);
criterion_main!(benches);
