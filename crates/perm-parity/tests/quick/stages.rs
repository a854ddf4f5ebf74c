//! Partial goals, phases, counts of solutions and censuses, against exhaustive search.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use perm_parity::solve::{Phases, SolveError};
use perm_parity::{Board, Error, Goal, Hints, Limits, Method, Metric, PartialGoal, Position};
use perm_parity::{Puzzle, Reason, Solver, Token};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::common::{deal, distances, position, puzzle, replay, rng, sparse_graph};

fn named(board: &str) -> Puzzle {
    Puzzle::with_goal(board.parse().unwrap(), Goal::Last).unwrap()
}

/// The fewest moves to a position that meets the goal, and the number of ways that take so few.
fn shortest(puzzle: &Puzzle, start: &[Token]) -> Option<(usize, u128)> {
    let mut layers = Vec::from_iter(distances(puzzle.board(), start));
    layers.sort_by_key(|&(_, depth)| depth);
    let fewest = layers.iter().find(|(tokens, _)| puzzle.is_goal(tokens))?.1;
    let mut ways = BTreeMap::from([(position(start), 1)]);
    for _ in 0..fewest {
        for (from, count) in std::mem::take(&mut ways) {
            for step in from.moves(puzzle.board()) {
                *ways
                    .entry(position(&replay(puzzle.board(), from.tokens(), &[step])))
                    .or_insert(0) += count;
            }
        }
    }
    Some((
        fewest,
        ways.iter().filter(|(end, _)| puzzle.is_goal(end.tokens())).map(|(_, n)| n).sum(),
    ))
}

#[test]
fn every_method_and_hints_meet_partial_goals_on_random_graphs() {
    let (mut rng, limits, mut solved) = (rng(5), Limits::new().max_nodes(100_000), 0);
    for round in 0..150 {
        let (board, blanks) = (sparse_graph(5 + round % 3, &mut rng), 1 + round % 5 / 2);
        let start = deal(board.cell_count(), blanks, [9, 9, 2, 3][round % 4], &mut rng);
        let mut goal = start.clone();
        goal.shuffle(&mut rng);
        let cells: Vec<_> =
            goal.iter().map(|&token| rng.random_bool(0.4).then_some(token)).collect();
        let puzzle =
            Puzzle::partial(board.clone(), &PartialGoal::new(cells), &position(&start)).unwrap();
        let Some((fewest, ways)) = shortest(&puzzle, &start) else { continue };
        solved += 1;
        for method in [Method::Quick, Method::Auto, Method::Anytime, Method::Optimal] {
            let answer = Solver::new(puzzle.clone())
                .method(method)
                .solve(&position(&start), &limits)
                .unwrap();
            let moves = answer.moves().unwrap();
            assert!(puzzle.is_goal(&replay(&board, &start, moves)), "{method} {puzzle:?}");
            assert!(answer.lower_bound() <= fewest as u64);
            assert!(moves.len() == fewest || !answer.is_optimal() && method != Method::Optimal);
        }
        let counted = Solver::new(puzzle.clone()).count_shortest(&position(&start), &Limits::new());
        assert_eq!(counted.unwrap().solutions(), Some(ways), "{start:?} {puzzle:?}");
        let (mut hints, mut at) = (Hints::new(puzzle.clone()), position(&start));
        while let Some(step) = hints.hint(&at, &limits).unwrap() {
            assert!(!puzzle.is_goal(at.tokens()));
            at.apply(&board, step).unwrap();
        }
        assert!(puzzle.is_goal(at.tokens()));
    }
    assert!(solved > 50, "{solved}");
}

#[test]
fn one_row_of_a_large_board_costs_far_less_than_all_of_it() {
    let whole = named("12x12");
    let cells: Vec<_> = (1..=144).map(|token| (token <= 12).then_some(token)).collect();
    let (start, limits) = (whole.scrambles(1).next().unwrap(), Limits::new().max_nodes(0));
    let row = Puzzle::partial(whole.board().clone(), &PartialGoal::new(cells), &start).unwrap();
    let [row, whole] = [row, whole].map(|puzzle| {
        let answer =
            Solver::new(puzzle.clone()).method(Method::Quick).solve(&start, &limits).unwrap();
        assert!(puzzle.verify(&start, answer.moves().unwrap()).unwrap().is_solved());
        answer.cost().unwrap()
    });
    assert!(4 * row < whole, "{row} against {whole}");
}

#[test]
fn lucas_meets_a_partial_goal_that_its_first_filling_cannot() {
    let start = "2 1 3/4 5 6/7 8 0".parse().unwrap();
    let goal = "1 2 3/4 5 6/? ? 0".parse().unwrap();
    let puzzle = Puzzle::partial("3x3".parse().unwrap(), &goal, &start).unwrap();
    let answer = Solver::new(puzzle.clone()).method(Method::Lucas).solve(&start, &Limits::new());
    assert!(puzzle.verify(&start, answer.unwrap().moves().unwrap()).unwrap().is_solved());
}

#[test]
fn each_phase_is_shortest_and_frozen_tokens_stay() {
    let whole = named("2x4");
    let solver = Solver::new(whole.clone()).method(Method::Optimal);
    for (start, is_frozen) in whole.scrambles(2).zip([false, true, false, true]) {
        let phases = Phases::new([[1, 5], [2, 6]]).freeze(is_frozen);
        let answer = solver.solve_in_phases(&start, &phases, &Limits::new()).unwrap();
        let (mut at, mut rest) = (start.tokens().to_vec(), answer.moves().unwrap());
        let goals = ["1 ? ? ? 5 ? ? ?", "1 2 ? ? 5 6 ? ?", "1 2 3 4 5 6 7 0"];
        assert_eq!(answer.phases().len(), goals.len());
        for (done, (goal, &length)) in goals.into_iter().zip(answer.phases()).enumerate() {
            let phase =
                Puzzle::partial(whole.board().clone(), &goal.parse().unwrap(), &start).unwrap();
            let moves = rest.split_off(..length).unwrap();
            if is_frozen {
                assert!(moves.iter().all(|step| step.from.index() % 4 >= done));
            } else {
                assert_eq!(length, shortest(&phase, &at).unwrap().0);
            }
            at = replay(whole.board(), &at, moves);
            assert!(phase.is_goal(&at));
        }
    }
}

#[test]
fn a_blocked_phase_is_named_and_is_not_unsolvable() {
    let (solver, limits) = (Solver::new(named("3x3")), Limits::new());
    let solve = |groups: &[&[Token]]| {
        solver.solve_in_phases(
            &"1 2 5/4 0 3/7 8 6".parse().unwrap(),
            &Phases::new(groups).freeze(true),
            &limits,
        )
    };
    let start = "1 2 6/3 0 5/4 7 8".parse().unwrap();
    assert!(solver.puzzle().check(&start).unwrap().is_solvable());
    let blocked =
        solver.solve_in_phases(&start, &Phases::new([&[1, 2][..], &[3]]).freeze(true), &limits);
    let Err(Error::Solve(SolveError::PhaseBlocked { phase: 2, why })) = blocked else {
        panic!("{blocked:?}")
    };
    assert_eq!(why.cells(), [2.into()]);
    for groups in [&[&[1, 9][..]][..], &[&[1], &[1]], &[&[0]]] {
        assert!(matches!(solve(groups), Err(Error::Solve(SolveError::NotInOnePhase(_)))));
    }
}

#[test]
fn a_census_gives_its_last_layer_at_any_depth() {
    let mut rng = rng(6);
    let mut puzzles = vec![named("2x3"), named("3x2"), named("theta0"), named("2x4")];
    puzzles.extend([(1, 9), (2, 9), (1, 3)].map(|(blanks, kinds)| {
        puzzle(&sparse_graph(7, &mut rng), &deal(7, blanks, kinds, &mut rng))
    }));
    for puzzle in puzzles {
        let all = distances(puzzle.board(), puzzle.goal().tokens());
        let (radius, limits) = (*all.values().max().unwrap(), Limits::new());
        let first = puzzle.layers(Metric::Single, Some(radius as u32 / 2), &limits).unwrap();
        let cut = puzzle.layers(Metric::Single, None, &limits.clone().max_nodes(2)).unwrap();
        assert_eq!((first.depths().len(), cut.gave_up()), (radius / 2 + 1, Some(Reason::MaxNodes)));
        for census in [puzzle.census(&limits).unwrap(), first, cut] {
            let last = census.depths().len() - 1;
            let count = all.values().filter(|&&depth| depth == last).count();
            assert_eq!(
                (census.depths()[last], census.is_complete()),
                (count as u64, last == radius)
            );
            assert_eq!(census.deepest().len(), count.min(100));
            assert!(census.deepest().iter().all(|deep| all[deep.tokens()] == last));
        }
    }
}

#[test]
fn the_deepest_in_pushes_need_that_many() {
    for board in ["2x3", "3x2", "4x2"] {
        let puzzle = Puzzle::with_goal(board.parse().unwrap(), Goal::Snail).unwrap();
        let census = puzzle.census_in(Metric::Multi, &Limits::new()).unwrap();
        let solver = Solver::new(puzzle).metric(Metric::Multi).method(Method::Optimal);
        let cost = |deep: &Position| solver.solve(deep, &Limits::new()).unwrap().cost();
        let last = Some(census.depths().len() as u64 - 1);
        assert!(
            !census.deepest().is_empty() && census.deepest().iter().all(|deep| cost(deep) == last)
        );
    }
}

#[test]
fn the_hardest_so_far_has_its_proven_length() {
    let solver = Solver::new(Puzzle::with_goal(Board::manda(), Goal::Last).unwrap());
    let (limits, mut lengths) = (Limits::new().max_nodes(100_000), Vec::new());
    let hardest = solver.hardest(1, &limits, |record| {
        lengths.push(record.length());
        ControlFlow::Continue(())
    });
    let hardest = hardest.unwrap();
    assert!(lengths.is_sorted_by(|a, b| a < b) && hardest.length() > 15 && !hardest.is_deepest());
    let answer = solver.method(Method::Optimal).solve(hardest.position(), &Limits::new()).unwrap();
    assert_eq!((answer.cost(), lengths.pop()), (Some(hardest.length()), Some(hardest.length())));
}
