//! Ever shorter solutions, of the solver's own and of a caller's.

use std::ops::ControlFlow;

use perm_parity::position::MoveError;
use perm_parity::solve::SolveError;
use perm_parity::{Board, Error, Goal, Limits, Method, Move, Position, Puzzle, Solver};
use rand::seq::IteratorRandom;

use crate::common::{deal, distances, position, puzzle, replay, rng, sparse_graph};

fn scrambled(board: &str, blanks: usize) -> (Puzzle, Position) {
    let puzzle = Puzzle::with_blanks(board.parse().unwrap(), Goal::Last, blanks).unwrap();
    let start = puzzle.scrambles(7).next().unwrap();
    (puzzle, start)
}

fn assert_solves(puzzle: &Puzzle, start: &Position, moves: &[Move]) {
    assert_eq!(replay(puzzle.board(), start.tokens(), moves), puzzle.goal().tokens());
}

#[test]
fn each_improvement_is_a_shorter_solution_and_the_last_beats_quick() {
    for (board, blanks) in [("6x6", 1), ("6x6", 3), ("35x35", 1), ("knight:7x7", 1)] {
        let (puzzle, start) = scrambled(board, blanks);
        let (solver, limits) = (Solver::new(puzzle.clone()), Limits::new().max_nodes(150_000));
        let mut lengths = Vec::new();
        let answer = solver.solve_anytime(&start, &limits, |moves| {
            assert_solves(&puzzle, &start, moves);
            lengths.push(moves.len());
            ControlFlow::Continue(())
        });
        let answer = answer.unwrap();
        assert!(lengths.is_sorted_by(|a, b| a > b), "{lengths:?}");
        assert_eq!((answer.moves().map(<[_]>::len), answer.gave_up()), (lengths.pop(), None));
        assert!(answer.stats().generated <= 150_000 && !answer.is_optimal());
        let quick = solver.method(Method::Quick).solve(&start, &limits).unwrap();
        assert!(answer.cost() <= quick.cost());
    }
}

#[test]
fn it_stops_when_the_caller_has_had_enough() {
    let ((puzzle, start), mut calls) = (scrambled("8x8", 1), 0);
    let answer = Solver::new(puzzle).solve_anytime(&start, &Limits::new(), |_| {
        calls += 1;
        ControlFlow::Break(())
    });
    assert_eq!((calls, answer.unwrap().stats().generated), (1, 0));
}

#[test]
fn it_stops_at_a_true_proof() {
    let rng = &mut rng(1);
    for round in 0..30 {
        let (board, goal) = (sparse_graph(7, rng), deal(7, 1 + round % 3, 7 - round % 5, rng));
        let solver = Solver::new(puzzle(&board, &goal)).method(Method::Anytime);
        let (start, fewest) = distances(&board, &goal).into_iter().choose(rng).unwrap();
        let limits = Limits::new().max_nodes(u64::MAX);
        let answer = solver.solve(&position(&start), &limits).unwrap();
        assert!(answer.is_optimal() && answer.cost() == Some(fewest as u64));
        assert_solves(solver.puzzle(), &position(&start), answer.moves().unwrap());
    }
}

#[test]
fn shortening_repeats_on_any_threads_and_gains_by_windows() {
    for (board, blanks) in [("7x7", 1), ("6x6", 2)] {
        let (puzzle, start) = scrambled(board, blanks);
        let solver = Solver::new(puzzle.clone()).method(Method::Quick);
        let given =
            solver.solve(&start, &Limits::new().max_nodes(0)).unwrap().into_moves().unwrap();
        // So little memory keeps the beam of `quick` from taking all the nodes.
        let limits = Limits::new().max_nodes(800_000).max_memory(300_000);
        let [one, many] = [1, 4].map(|threads| {
            let answer = solver.shorten(&start, &given, &limits.clone().max_threads(threads));
            answer.map(|answer| (answer.stats().generated, answer.into_moves().unwrap())).unwrap()
        });
        assert_eq!(one, many);
        assert_solves(&puzzle, &start, &one.1);
        assert!(one.1.len() < solver.solve(&start, &limits).unwrap().moves().unwrap().len());
    }
}

#[test]
fn shortening_keeps_a_solution_that_it_cannot_beat() {
    let puzzle = Puzzle::with_goal(Board::rectangle(12, 12).unwrap(), Goal::Last).unwrap();
    let (mut start, mut moves, rng) = (puzzle.goal().clone(), Vec::new(), &mut rng(2));
    for _ in 0..200 {
        let step = start.moves(puzzle.board()).choose(rng).unwrap();
        start.apply(puzzle.board(), step).unwrap();
        moves.insert(0, step.inverse());
    }
    let solver = Solver::new(puzzle.clone());
    let limits = Limits::new();
    for limits in [
        limits.clone().max_nodes(0),
        limits.clone().max_memory(0),
        limits.max_time(std::time::Duration::ZERO),
    ] {
        let answer = solver.shorten(&start, &moves, &limits).unwrap();
        assert!(answer.cost().unwrap() <= 200 && answer.gave_up().is_none());
        assert_solves(&puzzle, &start, answer.moves().unwrap());
    }
    let shorten = |moves| solver.shorten(&start, moves, &Limits::new());
    assert_eq!(shorten(&moves[..199]), Err(SolveError::NotASolution.into()));
    assert!(matches!(shorten(&moves[1..]), Err(Error::Moves(MoveError::Illegal { index: 0, .. }))));
}
