//! Search strategies on Cross & Crown beside the `pathfinding` crate, and the check of 8 screws and
//! 7 levels.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use cross_crown::{Angle, Family, Limits, Position, Puzzle, Span, Table};
use pathfinding::prelude as peer;
use puzzle_graph::{Error, Ranked, ReportOf, Search, Space};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOST_SCREWS: usize = 6;

/// Both libraries get the same states, moves and estimate, and must agree on the length.
fn strategies(criterion: &mut Criterion, name: &str, puzzle: &Puzzle, with_ida: bool) {
    let (start, goal) = (puzzle.table().start(), puzzle.table().goal());
    let search = Search::new(puzzle, start.clone()).limits(Limits::new().max_threads(1));
    let is_goal = |at: &Position| puzzle.is_goal(at);
    let estimate = |at: &Position| puzzle.estimate(at);
    let ours = |report: Result<ReportOf<Puzzle>, Error>| report.unwrap().solution().unwrap().cost();
    // The peer's successors may not borrow the state, so they own a copy, and its moves in an array.
    let next = |at: &Position| {
        let (mut steps, at) = ([None; 2 * MOST_SCREWS], at.clone());
        steps.iter_mut().zip(puzzle.moves(&at)).for_each(|(slot, step)| *slot = Some(step));
        steps.into_iter().map_while(move |step| Some(puzzle.apply(&at, step?)))
    };
    let costed = |at: &Position| next(at).map(|child| (child, 1));
    let moves = |path: Option<Vec<Position>>| path.unwrap().len() as u64 - 1;

    let length = ours(search.bfs(is_goal));
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    let mut bench = |name: &str, solve: &dyn Fn() -> u64| {
        group.bench_function(name, |bencher| bencher.iter(|| assert_eq!(solve(), length)));
    };
    bench("bfs", &|| ours(search.bfs(is_goal)));
    bench("bfs/pathfinding", &|| moves(peer::bfs(&start, next, is_goal)));
    bench("bidirectional", &|| ours(search.bidirectional(goal.clone())));
    bench("bidirectional/pathfinding", &|| {
        moves(peer::bfs_bidirectional(&start, &goal, next, next))
    });
    bench("dijkstra", &|| ours(search.dijkstra(is_goal)));
    bench("dijkstra/pathfinding", &|| peer::dijkstra(&start, costed, is_goal).unwrap().1);
    bench("astar", &|| ours(search.astar(is_goal, estimate)));
    bench("astar/pathfinding", &|| peer::astar(&start, costed, estimate, is_goal).unwrap().1);
    if with_ida {
        bench("ida", &|| ours(search.ida(is_goal, estimate)));
        bench("ida/pathfinding", &|| peer::idastar(&start, costed, estimate, is_goal).unwrap().1);
    }
    group.bench_function("dense census", |bencher| {
        bencher.iter(|| {
            assert_eq!(u128::from(search.dense_census().unwrap().total()), puzzle.count())
        });
    });
}

/// The table with each ordinal replaced.
fn with_angles(table: &Table, angles: &[Angle]) -> Table {
    let angle = |ordinal: Angle| angles[ordinal.to_f64() as usize];
    let arc = |arc: Span| Span::new(angle(arc.low()), angle(arc.high())).unwrap();
    let row = |level| table.screws().rev().map(|screw| arc(table.slot(screw)[level])).collect();
    Table::new(&(0..table.level_count()).map(row).collect::<Vec<Vec<_>>>()).unwrap()
}

/// Each check starts from the text. Only the first two tables are recognised; the rest are searched.
fn checks(criterion: &mut Criterion) {
    let mut random = ChaCha8Rng::seed_from_u64(1912);
    let table = Table::generate(Family::Nested, 8, 7).unwrap();
    let degrees =
        |ordinal| format!("{ordinal}.{:03}", random.random_range(0..800)).parse().unwrap();
    let mut angles: Vec<Angle> = (0..50).map(degrees).collect();
    let measured = with_angles(&table, &angles);
    let relettered =
        measured.to_string().replacen('H', "_", 1).replacen('A', "H", 1).replace('_', "A");
    angles[1..25].shuffle(&mut random);
    angles[25..49].shuffle(&mut random);

    let mut group = criterion.benchmark_group("check 8 screws, 7 levels");
    group.sampling_mode(SamplingMode::Flat);
    for (name, text) in [
        ("generated", table.to_string()),
        ("in degrees", measured.to_string()),
        ("two screws swapped", relettered),
        ("cuts shuffled", with_angles(&table, &angles).to_string()),
    ] {
        let check = || black_box(&text).parse::<Table>().unwrap().check(&Limits::new()).unwrap();
        group.bench_function(name, |bencher| bencher.iter(check));
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    let nested = |screws, levels, slack: i32| {
        Puzzle::with_slack(Table::generate(Family::Nested, screws, levels).unwrap(), slack.into())
            .unwrap()
    };
    strategies(&mut criterion, "cross-crown", &nested(4, 5, 0), true);
    strategies(&mut criterion, "6 screws, 7 levels", &nested(6, 7, 0), false);
    strategies(&mut criterion, "6 screws, 7 levels, slack 1", &nested(6, 7, 1), false);
    checks(&mut criterion);
    criterion.final_summary();
}
