//! The multi-tile metric, against a naive breadth-first search.

use std::collections::{BTreeMap, VecDeque};

use perm_parity::{
    Board, Error, Goal, Limits, Method, Metric, Puzzle, Solver, Strategy, Token, position,
};
use rand::seq::IteratorRandom;

use crate::common::{deal, position, puzzle, replay, rng};

/// The positions within `most` pushes of the goal, with the fewest that each takes.
fn pushes(cols: usize, goal: &[Token], most: u64) -> BTreeMap<Vec<Token>, u64> {
    let mut found = BTreeMap::from([(goal.to_vec(), 0)]);
    let mut queue = VecDeque::from([(goal.to_vec(), 0)]);
    while let Some((tokens, depth)) = queue.pop_front().filter(|entry| entry.1 < most) {
        let blank = tokens.iter().position(|&token| token == 0).unwrap();
        for end in
            (0..goal.len()).filter(|end| end / cols == blank / cols || end % cols == blank % cols)
        {
            let (mut next, mut at) = (tokens.clone(), blank);
            let stride = if end / cols == blank / cols { 1 } else { cols };
            while at != end {
                let onward = if end > at { at + stride } else { at - stride };
                next.swap(std::mem::replace(&mut at, onward), onward);
            }
            if !found.contains_key(&next) {
                found.insert(next.clone(), depth + 1);
                queue.push_back((next, depth + 1));
            }
        }
    }
    found
}

#[test]
fn every_method_and_the_census_agree_with_the_oracle() {
    let rng = &mut rng(1);
    for (rows, cols, kinds, most) in [
        (2, 3, 9, u64::MAX),
        (4, 2, 9, u64::MAX),
        (3, 3, 3, u64::MAX),
        (1, 5, 9, u64::MAX),
        (2, 9, 1, u64::MAX),
        (1, 1, 1, u64::MAX),
        (4, 4, 99, 8),
        (3, 6, 99, 7),
    ] {
        let (board, goal) =
            (Board::rectangle(rows, cols).unwrap(), deal(rows * cols, 1, kinds, rng));
        let (puzzle, known) = (puzzle(&board, &goal), pushes(cols, &goal, most));
        if most == u64::MAX {
            let mut depths = vec![0; *known.values().max().unwrap() as usize + 1];
            for &depth in known.values() {
                depths[depth as usize] += 1;
            }
            assert_eq!(puzzle.census_in(Metric::Multi, &Limits::new()).unwrap().depths(), depths);
        }
        let multi = || Solver::new(puzzle.clone()).metric(Metric::Multi);
        let exact = [multi(), multi().strategy(Strategy::AStar), multi().strategy(Strategy::Ida)];
        let inexact = multi().method(Method::Quick);
        for (tokens, &fewest) in known.iter().sample(rng, 12) {
            let start = position(tokens);
            for solver in &exact {
                let answer = solver.solve(&start, &Limits::new()).unwrap();
                assert!(answer.is_optimal() && answer.lower_bound() == fewest, "{start}");
                assert_eq!(puzzle.cost(answer.moves().unwrap(), Metric::Multi), Ok(fewest));
                assert_eq!(replay(&board, tokens, answer.moves().unwrap()), goal);
            }
            let answer = inexact.solve(&start, &Limits::new().max_nodes(0)).unwrap();
            assert!(answer.lower_bound() <= fewest && Some(fewest) <= answer.cost());
        }
    }
}

#[test]
fn anytime_proves_the_fewest_pushes() {
    let puzzle = Puzzle::with_goal(Board::rectangle(2, 3).unwrap(), Goal::Last).unwrap();
    let solver = Solver::new(puzzle.clone()).metric(Metric::Multi).method(Method::Anytime);
    for (tokens, fewest) in pushes(3, puzzle.goal().tokens(), u64::MAX).into_iter().step_by(20) {
        let answer = solver.solve(&position(&tokens), &Limits::new()).unwrap();
        assert!(answer.is_optimal() && answer.cost() == Some(fewest));
    }
}

#[test]
fn it_needs_a_rectangle_with_one_blank() {
    for (board, blanks) in [("knight:4x4", 1), ("3x3", 2)] {
        let puzzle = Puzzle::with_blanks(board.parse().unwrap(), Goal::Last, blanks).unwrap();
        let (limits, refusal) =
            (Limits::new(), Some(Error::from(position::Error::MetricNeedsRectangle)));
        assert_eq!(puzzle.cost(&[], Metric::Multi).err().map(Error::from), refusal);
        assert_eq!(puzzle.census_in(Metric::Multi, &limits).err(), refusal);
        let solver = Solver::new(puzzle.clone()).metric(Metric::Multi);
        assert_eq!(solver.solve(puzzle.goal(), &limits).err(), refusal);
    }
}
