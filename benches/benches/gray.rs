//! Gray code iteration beside a hand-written loopless loop, ranking, and searches on the Chinese
//! rings beside the `pathfinding` crate.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use gray_nary::rings::{Position, Rings};
use gray_nary::{Change, Code, Kind};
use pathfinding::prelude as peer;
use puzzle_benches::algorithm_h;
use puzzle_graph::{Error, ReportOf, Search, Space};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const KINDS: [Kind; 3] = [Kind::Reflected, Kind::Modular, Kind::Nested];

/// Uses every part of a change, so that none can be optimised away.
fn weight(Change { digit, from, to }: Change) -> u64 {
    digit as u64 + u64::from(from) + u64::from(to)
}

#[inline(never)]
fn by_hand(code: &Code) -> u64 {
    let mut sum = 0;
    algorithm_h::for_each_change(code.radices(), |digit, from, to| {
        sum += weight(Change { digit, from, to });
    });
    sum
}

#[inline(never)]
fn by_for_loop(code: &Code) -> u64 {
    let mut sum = 0;
    for change in code.changes() {
        sum += weight(change);
    }
    sum
}

#[inline(never)]
fn by_fold(code: &Code) -> u64 {
    code.changes().map(weight).sum()
}

fn changes(c: &mut Criterion) {
    let mixed = [4, 7, 2, 5, 3, 9, 6, 2, 8, 5, 3];
    for (name, radices) in [
        ("binary", &[2; 24][..]),
        ("ternary", &[3; 15]),
        ("quinary", &[5; 12]),
        ("decimal", &[10; 7]),
        ("mixed", &mixed),
    ] {
        let code = |kind| Code::new(kind, radices.iter().copied());
        let reflected = code(Kind::Reflected).unwrap();
        let sum = by_hand(&reflected);
        assert_eq!([by_for_loop(&reflected), by_fold(&reflected)], [sum; 2]);

        let mut group = c.benchmark_group(format!("changes/{name}"));
        group.sampling_mode(SamplingMode::Flat);
        group.throughput(Throughput::Elements(reflected.length::<u64>().unwrap() - 1));
        group.bench_function("algorithm-h", |b| b.iter(|| by_hand(black_box(&reflected))));
        // A nested code needs odd radices.
        for code in KINDS.into_iter().filter_map(|kind| code(kind).ok()) {
            let (kind, code) = (code.kind(), &code);
            group
                .bench_function(format!("{kind}/for"), |b| b.iter(|| by_for_loop(black_box(code))));
            group.bench_function(format!("{kind}/fold"), |b| b.iter(|| by_fold(black_box(code))));
        }
    }
}

fn words(c: &mut Criterion) {
    const WORDS: usize = 100_000;
    let mut group = c.benchmark_group("words");
    group.throughput(Throughput::Elements(WORDS as u64));
    for digits in [12, 200] {
        let code = Code::uniform(Kind::Reflected, 5, digits).unwrap();
        group.bench_function(format!("{digits}-digits"), |b| {
            b.iter(|| code.words().take(WORDS).for_each(|word| _ = black_box(&word)));
        });
    }
}

fn ranks(c: &mut Criterion) {
    let mut group = c.benchmark_group("unrank-then-rank");
    for kind in KINDS {
        let code = Code::uniform(kind, 5, 12).unwrap();
        let length: u64 = code.length().unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        group.bench_function(kind.to_string(), |b| {
            b.iter(|| code.rank::<u64>(&code.unrank(rng.random_range(0..length))?));
        });
    }
}

fn rings(c: &mut Criterion) {
    let rings = Rings::new(16).unwrap();
    let (start, goal) = (rings.all_on(), rings.all_off());
    let search = || Search::new(&rings, black_box(start));
    let is_goal = |at: &Position| *at == goal;
    let estimate = |at: &Position| at.distance();
    let next = |&at: &Position| at.moves().map(move |ring| rings.apply(&at, ring));
    let priced = |at: &Position| next(at).map(|child| (child, 1_u128));
    let ours = |report: Result<ReportOf<Rings>, Error>| report.unwrap().solution().unwrap().cost();
    let steps = |path: Option<Vec<Position>>| path.unwrap().len() as u128 - 1;

    let solvers: [(&str, &dyn Fn() -> u128); 9] = [
        ("bfs/ours", &|| ours(search().bfs(is_goal))),
        ("bfs/pathfinding", &|| steps(peer::bfs(&start, next, is_goal))),
        ("bidirectional/ours", &|| ours(search().bidirectional(goal))),
        ("bidirectional/pathfinding", &|| {
            steps(peer::bfs_bidirectional(&start, &goal, next, next))
        }),
        ("dijkstra/ours", &|| ours(search().dijkstra(is_goal))),
        ("dijkstra/pathfinding", &|| peer::dijkstra(&start, priced, is_goal).unwrap().1),
        ("astar/ours", &|| ours(search().astar(is_goal, estimate))),
        ("astar/pathfinding", &|| peer::astar(&start, priced, estimate, is_goal).unwrap().1),
        // The peer's IDA* recurses and scans its path at each move, which does not suit 43,690 of them.
        ("ida/ours", &|| ours(search().ida(is_goal, estimate))),
    ];
    let mut group = c.benchmark_group("rings");
    for (name, solve) in solvers {
        assert_eq!(solve(), start.distance(), "{name}");
        group.bench_function(name, |b| b.iter(solve));
    }
}

fn main() {
    let mut c = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    for bench in [changes, words, ranks, rings] {
        bench(&mut c);
    }
    c.final_summary();
}
