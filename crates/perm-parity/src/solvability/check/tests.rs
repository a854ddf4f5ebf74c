use std::time::Duration;

use puzzle_graph::{Limits, Reason};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{BLANK, Board, Error, Goal, PartialGoal, Position, Puzzle, Token, inversions};

/// The same graph, not known to be a rectangle.
fn as_graph(board: &Board) -> Board {
    let edges = board.edges().map(|(a, b)| (a.index(), b.index()));
    Board::from_edges(board.cell_count(), edges).unwrap()
}

#[test]
fn rectangles_and_their_graphs_agree_with_counting_inversions() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let labels: [fn(Token) -> Token; 5] =
        [|at| at, |at| at * 100_003, |at| at.div_ceil(2), |at| at.saturating_sub(1), |at| at / 5];
    for (rows, cols) in [(2, 3), (3, 2), (4, 4), (5, 3), (9, 8), (65, 64)] {
        let board = Board::rectangle(rows, cols).unwrap();
        for (kind, label) in labels.iter().enumerate().flat_map(|label| [label; 6]) {
            let mut tokens: Vec<_> = (0..(rows * cols) as Token).map(label).collect();
            let [start, goal] = [(); 2].map(|()| {
                tokens.shuffle(&mut rng);
                Position::new(tokens.clone()).unwrap()
            });
            let parity = |position: &Position| {
                let blank = position.tokens().iter().position(|&token| token == BLANK).unwrap();
                (inversions(position.tokens()) + (blank / cols + blank % cols) as u64) % 2
            };
            let [fast, general] = [board.clone(), as_graph(&board)]
                .map(|board| Puzzle::new(board, goal.clone()).unwrap().check(&start).unwrap());
            let is_solvable = kind > 1 || parity(&start) == parity(&goal);
            assert_eq!((fast.is_solvable(), general.is_solvable()), (is_solvable, is_solvable));
            assert!(!is_solvable || fast == general, "{fast} {general}");
        }
    }
}

#[test]
fn limits_stop_the_check_of_a_large_board_only() {
    let no_time = Limits::new().max_time(Duration::ZERO);
    let check = |board: &str, limits| {
        let puzzle = Puzzle::with_goal(board.parse().unwrap(), Goal::Last).unwrap();
        match puzzle.check_within(puzzle.goal(), limits) {
            Err(Error::GaveUp { reason, .. }) => Err(reason),
            verdict => Ok(verdict.unwrap().is_solvable()),
        }
    };
    assert_eq!(check("knight:9x9", &no_time), Ok(true));
    assert_eq!(check("400x400", &no_time), Err(Reason::MaxTime));
    assert_eq!(check("cycle:140000", &no_time), Err(Reason::MaxTime));
    let little_memory = Limits::new().max_memory(1 << 20);
    assert_eq!(check("400x400", &little_memory), Ok(true));
    assert_eq!(check("cycle:140000", &little_memory), Err(Reason::MaxMemory));
}

#[test]
fn a_partial_goal_that_runs_out_of_tries_gets_no_verdict_rather_than_a_wrong_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut tokens = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3];
    // By whether the goal can be met.
    let mut was_cut_off = [false; 2];
    for _ in 0..300 {
        let branches = (1..tokens.len()).map(|cell| (rng.random_range(0..cell), cell));
        let tree = Board::from_edges(tokens.len(), branches).unwrap();
        let goal = PartialGoal::new(tokens.map(|token| rng.random_bool(0.4).then_some(token)));
        tokens.shuffle(&mut rng);
        let start = Position::new(tokens.to_vec()).unwrap();
        let puzzle = Puzzle::partial(tree, &goal, &start).unwrap();
        let verdict = puzzle.check(&start).unwrap();
        for tries in 0..4 {
            match puzzle.check_admitted(&start, tries * tokens.len() as u64) {
                Some(early) => assert_eq!(early, verdict),
                None => was_cut_off[usize::from(verdict.is_solvable())] = true,
            }
        }
    }
    assert_eq!(was_cut_off, [true; 2]);
}
