//! Optimal solutions, tables and the census, against exhaustive search and published lengths.

#[path = "../common/mod.rs"]
mod common;
mod history;
mod limits;
mod look_ahead;
mod loose;
mod parts;

use std::fs;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use common::{all_graphs, distances, goals, position, replay, rng, sparse_graph};
use perm_parity::solve::{Estimate, SolveError, TableEvent, TableFault};
use perm_parity::{Answer, Board, Error, Goal, Method, Position, Puzzle, Solver};
use puzzle_graph::{Limits, Reason, Strategy};
use rand::seq::IteratorRandom;

/// It takes 52 moves.
const HARD: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";

fn named(board: &str) -> Puzzle {
    Puzzle::with_goal(board.parse().unwrap(), Goal::Last).unwrap()
}

fn optimal(puzzle: &Puzzle) -> Solver {
    Solver::new(puzzle.clone()).method(Method::Optimal)
}

fn replayed_length(puzzle: &Puzzle, start: &Position, answer: &Answer) -> usize {
    let moves = answer.moves().unwrap();
    assert_eq!(replay(puzzle.board(), start.tokens(), moves), puzzle.goal().tokens());
    moves.len()
}

fn fewest(solver: &Solver, start: &Position) -> usize {
    let answer = solver.solve(start, &Limits::new()).unwrap();
    assert!(answer.is_optimal());
    replayed_length(solver.puzzle(), start, &answer)
}

fn solve_all(solver: &Solver, starts: &[Position], limits: &Limits) -> Vec<Answer> {
    let mut answers = Vec::new();
    solver.solve_each(starts, limits, |answer| {
        answers.push(answer.unwrap());
        ControlFlow::Continue(())
    });
    answers
}

/// The end of a walk that never goes straight back.
fn walked(puzzle: &Puzzle, steps: usize, seed: u64) -> Position {
    let (mut at, mut back, rng) = (puzzle.goal().clone(), None, &mut rng(seed));
    for _ in 0..steps {
        let step = at.moves(puzzle.board()).filter(|&step| Some(step) != back).choose(rng).unwrap();
        at.apply(puzzle.board(), step).unwrap();
        back = Some(step.inverse());
    }
    at
}

#[test]
fn lengths_and_censuses_equal_those_of_exhaustive_search() {
    let rng = &mut rng(1);
    let mut boards: Vec<_> = (1..=5).flat_map(|cells| all_graphs(cells, rng)).collect();
    boards.extend((0..24).map(|nth| sparse_graph(6 + nth % 3, rng)));
    for board in boards {
        for goal in goals(board.cell_count(), rng) {
            let (puzzle, exact) = (common::puzzle(&board, &goal), distances(&board, &goal));
            let census = puzzle.census(&Limits::new()).unwrap();
            let at = |depth| exact.values().filter(|&&distance| distance == depth).count() as u64;
            assert_eq!(
                census.depths(),
                (0..exact.len()).map(at).take_while(|&n| n > 0).collect::<Vec<_>>()
            );
            let mut solvers = vec![
                Solver::new(puzzle.clone()),
                optimal(&puzzle),
                optimal(&puzzle).strategy(Strategy::Bidirectional),
            ];
            if puzzle.blank_count() == 1 && puzzle.has_distinct_tokens() && goal.len() > 1 {
                let tokens: Vec<_> = (1..goal.len() as u32).collect();
                solvers.push(optimal(&puzzle).partition(tokens.chunks(4)).unwrap());
                solvers.push(optimal(&puzzle).strategy(Strategy::AStar).estimate(Estimate::Tables));
            }
            for (start, &distance) in exact.iter().sample(rng, 2) {
                for solver in &solvers {
                    assert_eq!(fewest(solver, &position(start)), distance, "{start:?} {solver:?}");
                }
            }
        }
    }
}

#[test]
fn known_lengths_hold() {
    for (board, start, goal, length) in [
        ("3x3", "0 8 7/6 5 4/3 2 1", "1 2 3/4 5 6/7 8 0", 28),
        ("3x3", "1 1 1/2 2 2/3 3 0", "3 3 2/2 2 1/1 1 0", 24),
        ("2x3", "2 1 3/4 0 0", "1 2 3/4 0 0", 8),
        ("knight:3x3", "1 0 1/0 0 0/2 0 2", "2 0 2/0 0 0/1 0 1", 16),
        ("4x4", HARD, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0", 52),
    ] {
        let puzzle = Puzzle::new(board.parse().unwrap(), goal.parse().unwrap()).unwrap();
        assert_eq!(fewest(&optimal(&puzzle), &start.parse().unwrap()), length);
    }
}

#[test]
fn growing_tables_and_threads_change_no_move() {
    for (board, steps) in [("4x4", 44), ("manda", 36), ("5x5", 36), ("6x6", 30)] {
        let puzzle = named(board);
        let starts: Vec<_> = (0..12).map(|seed| walked(&puzzle, steps, seed)).collect();
        let plain = optimal(&puzzle).estimate(Estimate::Distance);
        let expected = solve_all(&plain, &starts, &Limits::new().max_threads(1));
        let answers = solve_all(&optimal(&puzzle), &starts, &Limits::new());
        for ((start, answer), expected) in starts.iter().zip(&answers).zip(&expected) {
            assert_eq!(answer.moves(), expected.moves());
            assert!(answer.is_optimal() && replayed_length(&puzzle, start, answer) <= steps);
        }
    }
}

fn watched(solver: Solver) -> (Solver, impl Fn() -> Vec<TableEvent>) {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let solver = solver.on_table_event(move |event| log.lock().unwrap().push(event.clone()));
    (solver, move || std::mem::take(&mut *events.lock().unwrap()))
}

#[test]
fn only_hard_work_waits_for_tables() {
    for (board, steps, waits) in [("10x10", 16, false), ("4x4", 20, false), ("4x4", 200, true)] {
        let puzzle = named(board);
        let (solver, events) = watched(optimal(&puzzle));
        assert!(fewest(&solver, &walked(&puzzle, steps, 3)) <= steps);
        assert_eq!(!events().is_empty(), waits, "{board}, {steps} steps");
    }
}

#[test]
fn one_solver_serves_several_threads() {
    let puzzle = named("3x4");
    let starts: Vec<_> = puzzle.scrambles(5).take(6).collect();
    let (shared, alone) = (&optimal(&puzzle), optimal(&puzzle).estimate(Estimate::Distance));
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            starts.iter().map(|start| scope.spawn(move || fewest(shared, start))).collect();
        for (start, thread) in starts.iter().zip(threads) {
            assert_eq!(thread.join().unwrap(), fewest(&alone, start));
        }
    });
}

#[test]
fn a_limit_leaves_a_lower_bound_and_a_solution() {
    let puzzle = named("4x4");
    let start = HARD.parse().unwrap();
    for (strategy, limits, reason) in [
        (Strategy::Ida, Limits::new().max_nodes(1000), Reason::MaxNodes),
        (Strategy::Ida, Limits::new().max_nodes(100_000), Reason::MaxNodes),
        (Strategy::AStar, Limits::new().max_memory(1 << 20), Reason::MaxMemory),
    ] {
        for answer in solve_all(
            &optimal(&puzzle).strategy(strategy),
            &[Position::clone(&start), start.clone()],
            &limits,
        ) {
            assert_eq!(answer.gave_up(), Some(reason));
            assert!(answer.stats().generated <= limits.node_limit().unwrap_or(u64::MAX));
            assert!((38..=52).contains(&answer.lower_bound()));
            assert!(replayed_length(&puzzle, &start, &answer) >= 52);
        }
    }
}

#[test]
fn a_solution_that_meets_the_bound_is_no_giving_up() {
    let start = "1 2 3 4 5 6 0 7 8".parse().unwrap();
    let answer = optimal(&named("3x3")).solve(&start, &Limits::new().max_nodes(0)).unwrap();
    assert_eq!((answer.is_optimal(), answer.gave_up()), (true, None));
}

#[test]
fn the_distances_of_a_large_board_count_as_memory() {
    let puzzle = named("knight:40x40");
    let start = puzzle.scrambles(1).next().unwrap();
    let answer = optimal(&puzzle).solve(&start, &Limits::new().max_memory(1 << 20)).unwrap();
    assert_eq!((answer.gave_up(), answer.stats().generated), (Some(Reason::MaxMemory), 0));
    assert_eq!(fewest(&optimal(&puzzle), &walked(&puzzle, 6, 1)), 6);
}

#[test]
fn a_batch_keeps_its_order_and_can_be_left() {
    let puzzle = named("2x3");
    let starts = ["1 2 0 4 5 3", "2 1 3 4 5 0", "1 0", "1 2 3 4 5 0", "0 1 2 4 5 3"]
        .map(|text| text.parse().unwrap());
    let mut lengths = Vec::new();
    optimal(&puzzle).solve_each(&starts, &Limits::new(), |answer| {
        lengths.push(answer.map(|answer| answer.moves().map(<[_]>::len)));
        if lengths.len() < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(
        lengths,
        [
            Ok(Some(1)),
            Ok(None),
            Err(Error::Position(perm_parity::position::Error::WrongCount {
                found: 2,
                expected: 6
            })),
            Ok(Some(0))
        ]
    );
}

#[test]
fn kept_tables_are_checked_and_mended() {
    let directory = tempfile::tempdir().unwrap();
    let run = |board: &str| {
        let puzzle = named(board);
        let solver =
            optimal(&puzzle).keep_tables(directory.path()).partition([[1, 2, 3, 4], [5, 6, 7, 8]]);
        let (solver, events) = watched(solver.unwrap());
        (fewest(&solver, &walked(&puzzle, 30, 1)), events())
    };
    let (length, events) = run("3x3");
    assert!(matches!(events[..], [TableEvent::Building { .. }, TableEvent::Building { .. }]));
    let (_, events) = run("3x3");
    let [TableEvent::Loaded { path }, TableEvent::Loaded { path: other }] = &events[..] else {
        panic!("{events:?}")
    };
    let sound = fs::read(path).unwrap();
    let changed = |at: usize| [&sound[..at], &[sound[at] ^ 2], &sound[at + 1..]].concat();
    for (bytes, fault) in [
        (sound[..sound.len() - 1].to_vec(), TableFault::Length),
        (Vec::new(), TableFault::Length),
        ([&sound[..], &[0]].concat(), TableFault::Length),
        (changed(sound.len() - 40), TableFault::Damaged),
        (changed(8), TableFault::Version(3)),
        (fs::read(other).unwrap(), TableFault::Foreign),
        (b"a shopping list".to_vec(), TableFault::Foreign),
    ] {
        fs::write(path, bytes).unwrap();
        let (again, events) = run("3x3");
        assert_eq!(
            (again, &events[0]),
            (length, &TableEvent::Rejected { path: path.clone(), fault })
        );
        assert_eq!(fs::read(path).unwrap(), sound);
    }
    assert!(matches!(run("cycle:9").1[0], TableEvent::Building { .. }));
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 4);
}

/// Written by format version 1. Every later release must load it as it is.
#[test]
fn a_stored_table_still_loads() {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tables-v1");
    let solver = optimal(&named("2x3")).keep_tables(directory).partition([&[1, 2, 4][..], &[3, 5]]);
    let (solver, events) = watched(solver.unwrap());
    assert_eq!(fewest(&solver, &"4 5 0 1 2 3".parse().unwrap()), 21);
    assert!(matches!(events()[..], [TableEvent::Loaded { .. }, TableEvent::Loaded { .. }]));
}

#[test]
fn a_directory_that_cannot_be_written_loses_no_answer() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (solver, events) = watched(optimal(&named("2x3")).keep_tables(file.path()));
    assert_eq!(fewest(&solver, &"4 5 0 1 2 3".parse().unwrap()), 21);
    assert!(events().iter().any(|event| matches!(event, TableEvent::NotSaved { .. })));
}

#[test]
fn a_bad_partition_names_its_fault() {
    for (patterns, fault) in [
        (&[&[1, 2, 3][..], &[4]][..], "token 5 is in no pattern"),
        (&[&[1, 2, 3], &[3, 4, 5]], "token 3 is given more often than the goal has it"),
        (&[&[0, 1, 2, 3, 4, 5]], "the goal has no token 0"),
        (&[&[]], "a pattern needs from 1 to 8 tokens, not 0"),
    ] {
        let error = optimal(&named("2x3")).partition(patterns).unwrap_err();
        assert_eq!(error.to_string(), format!("the partition is not usable: {fault}"));
    }
}

#[test]
fn what_is_too_large_is_refused() {
    for board in ["4x4", "5x5", "100x100"] {
        let refusal = named(board).census(&Limits::new());
        assert!(matches!(refusal, Err(Error::Search(puzzle_graph::Error::TooLarge { .. }))));
    }
    let puzzle = Puzzle::with_goal(Board::rectangle(130, 130).unwrap(), Goal::Last).unwrap();
    let refusal = optimal(&puzzle).solve(puzzle.goal(), &Limits::new());
    assert_eq!(refusal, Err(SolveError::TooLargeToSearch(16_900).into()));
}

#[test]
fn every_strategy_solves() {
    let start = "4 5 0 1 2 3".parse().unwrap();
    for strategy in [Strategy::Bfs, Strategy::Dijkstra, Strategy::Ida, Strategy::Beam(500)] {
        assert_eq!(fewest(&Solver::new(named("2x3")).strategy(strategy), &start), 21);
    }
}

#[test]
fn a_strategy_implies_the_optimal_method_unless_one_is_set() {
    let puzzle = Puzzle::with_goal(Board::rectangle(3, 3).unwrap(), Goal::Last).unwrap();
    let solve =
        |solver: Solver| solver.solve(&"0 8 7/6 5 4/3 2 1".parse().unwrap(), &Limits::new());
    let narrow = || Solver::new(puzzle.clone()).strategy(Strategy::Beam(0));
    assert_eq!(solve(narrow()).err(), Some(Error::Search(puzzle_graph::Error::InvalidWidth)));
    assert!(solve(narrow().method(Method::Quick)).unwrap().moves().is_some());
}
