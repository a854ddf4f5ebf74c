//! Hints, for players who follow them and for those who do not.

use perm_parity::{Error, Goal, Hints, Limits, Position, Puzzle, Solver};
use rand::seq::IteratorRandom;

use crate::common::{position, rng};

fn named(board: &str, blanks: usize) -> Puzzle {
    Puzzle::with_blanks(board.parse().unwrap(), Goal::Last, blanks).unwrap()
}

fn follow(hints: &mut Hints, puzzle: &Puzzle, at: &mut Position, most: usize) {
    let mut left = None;
    for _ in 0..most {
        let Some(step) = hints.hint(at, &Limits::new()).unwrap() else { break };
        assert_eq!(hints.hint(at, &Limits::new()), Ok(Some(step)));
        assert_eq!(hints.moves_left(), left.unwrap_or(hints.moves_left()));
        left = Some(hints.moves_left() - 1);
        at.apply(puzzle.board(), step).unwrap();
    }
}

#[test]
fn hints_count_down_to_the_goal_after_any_straying() {
    let rng = &mut rng(1);
    for (board, blanks) in [("2x2", 1), ("5x5", 1), ("manda", 1), ("6x6", 4), ("26x26", 1)] {
        let puzzle = named(board, blanks);
        let (mut hints, mut at) = (Hints::new(puzzle.clone()), puzzle.scrambles(1).next().unwrap());
        for strays in [1, 1, 2, 3, 5] {
            follow(&mut hints, &puzzle, &mut at, 3);
            hints.hint(&at, &Limits::new()).unwrap();
            let before = hints.moves_left();
            for _ in 0..strays {
                at.apply(puzzle.board(), at.moves(puzzle.board()).choose(rng).unwrap()).unwrap();
            }
            hints.hint(&at, &Limits::new()).unwrap();
            assert!(hints.moves_left() <= before + strays, "{board}, {strays} strays");
        }
        follow(&mut hints, &puzzle, &mut at, usize::MAX);
        assert_eq!(at, *puzzle.goal());
    }
}

#[test]
fn a_solver_gives_the_plan_and_bad_positions_leave_it_alone() {
    let mut hints = Hints::with_solver(Solver::new(named("3x3", 1)));
    let mut hint =
        |tokens: &[u32]| hints.hint(&position(tokens), &Limits::new()).map(|_| hints.moves_left());
    assert_eq!(hint(&[0, 8, 7, 6, 5, 4, 3, 2, 1]), Ok(28));
    assert!(matches!(hint(&[0, 7, 8, 6, 5, 4, 3, 2, 1]), Err(Error::Unsolvable(_))));
    assert!(matches!(hint(&[0, 1]), Err(Error::Position(_))));
    assert_eq!(hint(&[0, 8, 7, 6, 5, 4, 3, 2, 1]), Ok(28));
    assert_eq!(hint(&[1, 2, 3, 4, 5, 6, 7, 8, 0]), Ok(0));
}

#[test]
fn moves_that_are_made_without_asking_keep_the_plan() {
    let (puzzle, limits) = (named("8x8", 1), Limits::new());
    let start = puzzle.scrambles(59).next().unwrap();
    let (mut asked, mut at) = (Hints::new(puzzle.clone()), start.clone());
    let mut plan = Vec::new();
    while let Some(step) = asked.hint(&at, &limits).unwrap() {
        plan.push(at.clone());
        at.apply(puzzle.board(), step).unwrap();
    }
    let mut hints = Hints::new(puzzle.clone());
    // Ahead by two and by many, and then taking moves back.
    for made in [0, 2, 4, 50, 47, 300, 290] {
        hints.hint(&plan[made], &limits).unwrap();
        assert!(hints.moves_left() <= plan.len() - made, "after {made} moves");
    }
}
