//! Scrambles: their seeds, and their distances against exhaustive search.

use std::collections::BTreeSet;

use perm_parity::{Board, Error, Goal, Limits, Method, Position, Puzzle, Reason, Solver};

use crate::common::{deal, distances, puzzle, rng, sparse_graph};

fn named(board: &str, blanks: usize) -> Puzzle {
    Puzzle::with_blanks(board.parse().unwrap(), Goal::Last, blanks).unwrap()
}

fn at_depth(puzzle: &Puzzle, depth: usize, count: usize) -> Vec<Position> {
    let starts = puzzle.scrambles_at_depth(depth, 1, &Limits::new());
    starts.take(count).collect::<Result<_, _>>().unwrap()
}

/// Users keep seeds, so these may never change. Between them they use every group of an orbit.
#[test]
fn a_seed_keeps_its_positions() {
    for (board, blanks, seed, second) in [
        ("4x4", 1, 1, "13 0 11 3 1 4 6 12 8 14 7 10 15 9 2 5"),
        ("manda", 1, u64::MAX, "3 14 22 8 4 10 1 13 11 6 24 20 12 16 15 0 23 9 18 17 2 21 5 19 7"),
        ("theta0", 1, 2, "1 2 5 6 4 0 3"),
        ("cycle:7", 1, 3, "2 3 0 4 5 6 1"),
        ("5x5", 3, 4, "3 6 19 4 21 18 11 7 9 22 10 12 0 13 1 5 0 14 0 17 8 2 16 15 20"),
        ("knight:3x3", 4, 5, "0 1 4 2 5 3 0 0 0"),
    ] {
        assert_eq!(named(board, blanks).scrambles(seed).nth(1).unwrap().to_string(), second);
    }
    for (blanks, first) in [(1, [85725, 92, 79948, 15609]), (2, [66291, 68, 83867, 37459])] {
        assert_eq!(named("300x300", blanks).scrambles(6).next().unwrap().tokens()[..4], first);
    }
    let walked = named("4x4", 1).walk_scrambles(30, 1).next().unwrap();
    let [listed, climbed] = ["2x3", "4x4"].map(|board| at_depth(&named(board, 1), 14, 1).remove(0));
    assert_eq!(
        [walked, listed, climbed].map(|start| start.to_string()),
        [
            "6 4 5 7 1 2 3 8 13 9 10 12 14 0 11 15",
            "3 2 5 0 4 1",
            "1 6 2 3 5 14 7 4 0 9 10 8 13 11 15 12"
        ]
    );
}

#[test]
fn every_depth_has_its_own_positions_and_no_others() {
    let rng = &mut rng(1);
    for (cells, blanks, kinds) in [(6, 1, 6), (7, 2, 7), (7, 1, 2), (6, 4, 2), (3, 3, 1)] {
        let (board, goal) = (sparse_graph(cells, rng), deal(cells, blanks, kinds, rng));
        let (puzzle, known) = (puzzle(&board, &goal), distances(&board, &goal));
        let radius = *known.values().max().unwrap();
        for depth in [0, radius / 2, radius] {
            let layer = known.iter().filter(|entry| *entry.1 == depth).map(|entry| entry.0.clone());
            let layer: BTreeSet<_> = layer.collect();
            let drawn = at_depth(&puzzle, depth, 30 * layer.len()).into_iter().map(Vec::from);
            assert_eq!(drawn.collect::<BTreeSet<_>>(), layer);
        }
        assert_eq!(at_depth(&puzzle, radius + 1, 1), []);
        assert_eq!(at_depth(&puzzle, usize::MAX, 1), []);
    }
}

#[test]
fn a_climb_ends_at_its_depth() {
    for (board, blanks, depth) in [("4x4", 1, 33), ("manda", 1, 20), ("4x4", 3, 12), ("9x9", 1, 15)]
    {
        let puzzle = named(board, blanks);
        let solver = Solver::new(puzzle.clone()).method(Method::Optimal);
        for start in at_depth(&puzzle, depth, 3) {
            assert_eq!(solver.solve(&start, &Limits::new()).unwrap().moves().unwrap().len(), depth);
        }
    }
    let stopped = named("6x6", 1).scrambles_at_depth(150, 1, &Limits::new().max_nodes(1000)).next();
    assert!(matches!(stopped, Some(Err(Error::GaveUp { reason: Reason::MaxNodes, .. }))));
}

#[test]
fn a_walk_never_turns_straight_back() {
    // With no cycle of positions this short, the end is as far as the walk is long.
    let puzzle = named("2x3", 1);
    let known = distances(puzzle.board(), puzzle.goal().tokens());
    assert!(puzzle.walk_scrambles(6, 1).take(200).all(|start| known[start.tokens()] == 6));
    // Out of a dead end it must.
    assert_eq!(named("1x3", 1).walk_scrambles(3, 1).next().unwrap().tokens(), [1, 0, 2]);
    for blanks in [2, 5] {
        let puzzle = named("2x3", blanks);
        let known = distances(puzzle.board(), puzzle.goal().tokens());
        assert!(
            puzzle
                .walk_scrambles(5, 1)
                .take(200)
                .all(|start| [1, 3, 5].contains(&known[start.tokens()]))
        );
    }
}

#[test]
fn unsolved_scrambles_are_never_the_goal() {
    let small = named("2x2", 1);
    // On 2x2 every walk of twelve moves comes home.
    for scrambles in [small.scrambles(1), small.walk_scrambles(12, 1), small.walk_scrambles(0, 1)] {
        assert!(scrambles.clone().take(100).any(|start| start == *small.goal()));
        assert_eq!(
            scrambles.unsolved().take(100).filter(|start| start != small.goal()).count(),
            100
        );
    }
    for frozen in [puzzle(&Board::from_edges(3, [(0, 1)]).unwrap(), &[1, 2, 0]), named("2x2", 4)] {
        assert_eq!(frozen.scrambles(1).unsolved().next(), None);
        assert_eq!(frozen.walk_scrambles(5, 1).next().as_ref(), Some(frozen.goal()));
    }
}
