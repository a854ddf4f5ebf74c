//! The quick method on random positions. Each benchmark's name holds its mean solution length.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use perm_parity::board::Steps;
use perm_parity::solve::{Method, Solver};
use perm_parity::{Board, Goal, Position, Puzzle};
use puzzle_graph::Limits;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn quick(criterion: &mut Criterion) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let map = Board::from_grid(32, 32, Steps::Side, |row, col| {
        row.min(col) >= 30 || rng.random_ratio(9, 10)
    });
    let named = [
        ("manda", 20),
        ("4x4", 10),
        ("knight:8x8", 10),
        ("30x30", 10),
        ("knight:30x30", 10),
        ("2x500", 5),
        ("100x100", 1),
    ];
    let boards = named.map(|(name, count)| (name, Board::named(name), count));

    let mut group = criterion.benchmark_group("quick");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(2));
    for (name, board, count) in boards.into_iter().chain([("32x32 with holes", map, 10)]) {
        let puzzle = Puzzle::with_goal(board.unwrap(), Goal::Last).unwrap();
        let starts: Vec<Position> = puzzle.scrambles(1).take(count).collect();
        let solver = Solver::new(puzzle).method(Method::Quick);
        let length = |start| solver.solve(start, &Limits::new()).unwrap().moves().unwrap().len();
        let mean = starts.iter().map(length).sum::<usize>() / count;
        let mut starts = starts.iter().cycle();
        group.bench_function(format!("{name}, {mean} moves"), |bencher| {
            bencher.iter(|| starts.next().map(length));
        });
    }
    group.finish();
}

criterion_group!(benches, quick);
criterion_main!(benches);
