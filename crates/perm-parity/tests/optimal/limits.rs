//! What a limit leaves, and what `auto` makes of a fixed search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use perm_parity::solve::{Advice, Estimate, TableEvent};
use perm_parity::{Cancel, Limits, Method, Position, Puzzle, Reason, Solver, Strategy};

use crate::{HARD, fewest, named, optimal, replayed_length, solve_all, watched};

const HARDER: &str = "2 9 11 3/0 7 8 12/15 6 13 10/5 1 14 4";

#[test]
fn no_limit_leaves_a_search_without_a_solution() {
    let (puzzle, start) = (named("4x4"), HARDER.parse().unwrap());
    for method in [Method::Auto, Method::Optimal] {
        let cancel = Cancel::new();
        let cancelled = Limits::new().cancel_on(cancel.clone()).on_progress(move |progress| {
            if progress.stats.generated > 1000 {
                cancel.cancel();
            }
        });
        for (limits, reason) in [
            (Limits::new().max_nodes(100), Reason::MaxNodes),
            (Limits::new().max_time(Duration::ZERO), Reason::MaxTime),
            (cancelled, Reason::Cancelled),
        ] {
            let answer = Solver::new(puzzle.clone()).method(method).solve(&start, &limits).unwrap();
            assert!(replayed_length(&puzzle, &start, &answer) as u64 > answer.lower_bound());
            assert_eq!(answer.advice(), Some(Advice::RaiseLimit(reason)), "{method}");
        }
    }
}

#[test]
fn an_unproven_answer_says_how_to_get_a_better_one() {
    let advice =
        |solver: Solver| solver.solve(&HARD.parse().unwrap(), &Limits::new()).unwrap().advice();
    let solver = || Solver::new(named("4x4"));
    assert_eq!(advice(solver().method(Method::Lucas)), Some(Advice::Method(Method::Optimal)));
    assert_eq!(advice(solver().strategy(Strategy::Weighted(3.0))), Some(Advice::ExactStrategy));
    assert_eq!(advice(solver().method(Method::Optimal)), None);
}

#[test]
fn auto_searches_from_both_ends_where_tokens_block_each_other() {
    let goal = "5 6 7 8/0 0 0 0/1 2 3 4".parse().unwrap();
    let solver = Solver::new(Puzzle::new("knight:3x4".parse().unwrap(), goal).unwrap());
    assert_eq!(fewest(&solver, &"1 2 3 4/0 0 0 0/5 6 7 8".parse().unwrap()), 32);
}

#[test]
fn a_partition_that_does_not_fit_the_memory_gives_up() {
    let patterns: [&[u32]; 2] = [&[1, 2, 3, 4, 5, 6, 7, 8], &[9, 10, 11, 12, 13, 14, 15]];
    let (puzzle, limits) = (named("4x4"), Limits::new().max_memory(64 << 20));
    let starts: [Position; 2] = [HARD, HARDER].map(|text| text.parse().unwrap());
    for strategy in [Strategy::Ida, Strategy::AStar] {
        let solver = optimal(&puzzle).strategy(strategy).partition(patterns).unwrap();
        for (start, answer) in starts.iter().zip(solve_all(&solver, &starts, &limits)) {
            assert_eq!((answer.gave_up(), answer.stats().generated), (Some(Reason::MaxMemory), 0));
            replayed_length(&puzzle, start, &answer);
        }
    }
    let (solver, events) =
        watched(optimal(&puzzle).table_memory(1 << 20).partition(patterns).unwrap());
    assert_eq!(fewest(&solver, &starts[0]), 52);
    assert_eq!(events(), [TableEvent::PartitionTooLarge]);
}

#[test]
fn tables_keep_within_the_table_memory() {
    for (kib, tokens) in [(0, None), (64, Some(3)), (512, Some(5))] {
        let solver =
            optimal(&named("4x4")).strategy(Strategy::Weighted(2.0)).table_memory(kib << 10);
        let (solver, events) = watched(solver);
        solver.solve(&HARD.parse().unwrap(), &Limits::new()).unwrap();
        let size = |event| match event {
            TableEvent::Building { tokens, bytes } => (tokens, bytes),
            other => panic!("{other}"),
        };
        let built: Vec<_> = events().into_iter().map(size).collect();
        assert!(built.iter().map(|table| table.1).sum::<u64>() <= kib << 10);
        assert!(built.iter().map(|table| table.0).max() >= tokens, "{kib} KiB: {built:?}");
    }
}

#[test]
fn a_batch_shares_the_time_of_its_tables() {
    let (puzzle, tokens): (_, Vec<_>) = (named("3x3"), (1..9).collect());
    let starts: Vec<_> = puzzle.scrambles(1).take(5).collect();
    let solver = optimal(&puzzle).partition(tokens.chunks(4)).unwrap();
    let answers = solve_all(&solver, &starts, &Limits::new());
    assert!(answers.iter().all(|answer| answer.table_time() == answers[0].table_time()));
    assert!(answers[0].table_time() > Duration::ZERO);
}

#[test]
fn a_board_of_one_cell_has_tables_too() {
    let puzzle = named("1x1");
    let empty = optimal(&puzzle).partition::<[u32; 0]>([]).unwrap();
    for solver in [empty, optimal(&puzzle).estimate(Estimate::Tables)] {
        assert_eq!(fewest(&solver, puzzle.goal()), 0);
        assert_eq!(fewest(&solver.strategy(Strategy::AStar), puzzle.goal()), 0);
    }
}

/// The switch stands for a clock that leaves no time once the search has ended.
#[test]
fn quick_has_its_turn_early_in_a_search_under_a_time_limit() {
    let puzzle = named("7x7");
    let (start, cancel) = (puzzle.scrambles(1).next().unwrap(), Cancel::new());
    let quick = Solver::new(puzzle.clone()).method(Method::Quick).solve(&start, &Limits::new());
    let quick = quick.unwrap();
    // The beams tell of the length of the draft, and the search of its far lower bound.
    let (lengths, has_beams_run) = (quick.cost().unwrap() as f64, AtomicBool::new(false));
    let limits = Limits::new().max_time(Duration::from_secs(16)).cancel_on(cancel.clone());
    let limits = limits.max_threads(1).on_progress(move |progress| {
        if progress.bound >= lengths && progress.stats.generated > 0 {
            has_beams_run.store(true, Relaxed);
        } else if progress.bound < lengths && has_beams_run.load(Relaxed) {
            cancel.cancel();
        }
    });
    let solver = optimal(&puzzle).estimate(Estimate::Distance);
    let answer = solver.solve(&start, &limits).unwrap();
    assert_eq!((answer.gave_up(), answer.cost()), (Some(Reason::Cancelled), quick.cost()));
}
