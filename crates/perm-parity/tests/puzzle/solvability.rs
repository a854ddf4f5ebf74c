//! Verdicts, counts and scrambles against exhaustive search.

use std::collections::BTreeMap;

use crate::common::{
    self, all_graphs, arrangements, distances, goals, position, puzzle, rng, sparse_graph,
};
use perm_parity::position::Error;
use perm_parity::solvability::{Freedom, Obstacle};
use perm_parity::{Board, Cell, Goal, Puzzle, Token, Verdict};
use rand::seq::{IteratorRandom, SliceRandom};

/// Compares the count, and the verdict on every arrangement or, from eight cells up, on a sample.
fn compare(board: &Board, goal: &[Token]) {
    let (puzzle, reachable) = (puzzle(board, goal), distances(board, goal));
    let context = || format!("goal {goal:?} on {:?}", board.edges().collect::<Vec<_>>());
    assert_eq!(puzzle.reachable_count().to_u128(), Some(reachable.len() as u128), "{}", context());
    let mut starts = Vec::new();
    if goal.len() < 8 {
        starts = arrangements(goal);
    } else {
        let mut rng = rng(0);
        // The positions one exchange away from solvable are the easiest to get wrong.
        for solvable in reachable.keys().sample(&mut rng, 300) {
            let (mut near, mut far) = (solvable.clone(), solvable.clone());
            let pair = (0..goal.len()).sample(&mut rng, 2);
            near.swap(pair[0], pair[1]);
            far.shuffle(&mut rng);
            starts.extend([solvable.clone(), near, far]);
        }
    }
    for start in starts {
        let verdict = puzzle.check(&position(&start)).unwrap();
        assert_eq!(
            verdict.is_solvable(),
            reachable.contains_key(&start),
            "{start:?}, {}",
            context()
        );
        if let Some(Obstacle::CannotPass { tokens, cells }) = verdict.obstacle() {
            assert_ne!(tokens[0], tokens[1]);
            assert_eq!(cells.map(|cell| start[cell]), tokens);
        }
    }
    for start in puzzle.scrambles(1).take(20) {
        assert!(reachable.contains_key(start.tokens()), "{start:?}, {}", context());
    }
}

fn compare_all(boards: impl IntoIterator<Item = Board>) {
    let mut rng = rng(2);
    for board in boards {
        for goal in goals(board.cell_count(), &mut rng) {
            compare(&board, &goal);
        }
    }
}

fn sparse_graphs(cells: usize, count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(move |seed| sparse_graph(cells, &mut rng(seed)))
}

#[test]
fn every_graph_of_up_to_six_cells() {
    let graphs: Vec<_> = (1..=6).map(|cells| all_graphs(cells, &mut rng(0))).collect();
    assert_eq!(graphs.iter().map(Vec::len).collect::<Vec<_>>(), [1, 2, 4, 11, 34, 156]);
    compare_all(graphs.concat());
}

#[test]
fn sparse_graphs_of_seven_and_eight_cells() {
    compare_all(sparse_graphs(7, 8).chain(sparse_graphs(8, 2)));
}

#[test]
fn theta0_entered_from_each_cell() {
    for door in 0..7 {
        let board = Board::from_edges(8, common::THETA0.into_iter().chain([(door, 7)])).unwrap();
        for kinds in [2, 3, 6, 7] {
            compare(&board, &common::deal(8, 1, kinds, &mut rng(door as u64)));
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_graph_of_seven_cells() {
    compare_all(all_graphs(7, &mut rng(0)));
}

#[test]
#[ignore = "takes minutes"]
fn sparse_graphs_of_up_to_ten_cells() {
    for (cells, count) in [(7, 200), (8, 150), (9, 50), (10, 12)] {
        compare_all(sparse_graphs(cells, count));
    }
}

#[test]
fn scrambles_are_uniform() {
    let cases: [(&str, &[Token]); 7] = [
        ("2x3", &[1, 2, 3, 4, 5, 0]),
        ("2x3", &[1, 1, 2, 2, 3, 0]),
        ("2x3", &[1, 2, 3, 0, 0, 0]),
        ("1x6", &[1, 2, 0, 3, 0, 0]),
        ("theta0", &[1, 2, 3, 4, 5, 6, 0]),
        ("cycle:6", &[1, 2, 0, 1, 2, 0]),
        ("knight:3x3", &[1, 0, 1, 0, 3, 0, 2, 0, 2]),
    ];
    for (name, goal) in cases {
        let board: Board = name.parse().unwrap();
        let size = distances(&board, goal).len();
        let mut seen = BTreeMap::new();
        for start in puzzle(&board, goal).scrambles(3).take(size * 30) {
            *seen.entry(start).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len(), size, "{name}");
        let chi_squared: f64 = seen.values().map(|n: &f64| (n - 30.0).powi(2) / 30.0).sum();
        let deviation = (2.0 * size as f64).sqrt();
        assert!((chi_squared - size as f64).abs() < 4.0 * deviation, "{name}: {chi_squared}");
    }
}

fn verdict(board: &str, start: &[Token], goal: &[Token]) -> Verdict {
    puzzle(&board.parse().unwrap(), goal).check(&position(start)).unwrap()
}

#[test]
fn a_no_names_its_obstacle() {
    let obstacle = |board, start: &[_], goal: &[_]| verdict(board, start, goal).obstacle().unwrap();
    let parity = obstacle("2x3", &[2, 1, 3, 4, 5, 0], &[1, 2, 3, 4, 5, 0]);
    assert!(matches!(parity, Obstacle::Parity { .. }));
    let cycle = obstacle("cycle:5", &[2, 1, 3, 0, 0], &[1, 2, 3, 0, 0]);
    assert!(matches!(cycle, Obstacle::CyclicOrder { .. }));
    let theta = obstacle("theta0", &[2, 1, 3, 4, 5, 6, 0], &[1, 2, 3, 4, 5, 6, 0]);
    assert!(matches!(theta, Obstacle::Theta { .. }));
    assert_eq!(
        obstacle("knight:3x3", &[0, 0, 0, 0, 7, 0, 0, 0, 0], &[7, 0, 0, 0, 0, 0, 0, 0, 0]),
        Obstacle::Disconnected { token: 7, cell: Cell::new(4) }
    );
    assert_eq!(
        obstacle("knight:2x3", &[2, 0, 0, 0, 0, 1], &[1, 0, 0, 0, 0, 2]),
        Obstacle::Frozen { token: 2, cell: Cell::new(0) }
    );
    assert_eq!(
        verdict("1x4", &[2, 3, 1, 0], &[1, 2, 3, 0]).to_string(),
        "Tokens 1 and 3, on cells 3 and 2, cannot pass each other, and the goal needs 3 in place of 1."
    );
}

#[test]
fn a_yes_says_what_the_board_allows() {
    let cases: [(&str, &[Token], Freedom); 6] = [
        ("1x4", &[1, 2, 3, 0], Freedom::InOrder),
        ("cycle:4", &[1, 2, 3, 0], Freedom::Rotation),
        ("theta0", &[1, 2, 3, 4, 5, 6, 0], Freedom::Theta),
        ("2x3", &[1, 2, 3, 4, 5, 0], Freedom::EvenPermutation),
        ("2x3", &[1, 2, 3, 4, 0, 0], Freedom::AnyOrder),
        ("2x3", &[1, 1, 3, 4, 5, 0], Freedom::EvenPermutation),
    ];
    for (board, goal, freedom) in cases {
        assert_eq!(verdict(board, goal, goal), Verdict::Solvable(freedom), "{board}");
    }
}

#[test]
fn a_start_that_does_not_fit_is_an_error_and_not_a_no() {
    let puzzle = puzzle(&"2x2".parse().unwrap(), &[1, 2, 3, 0]);
    assert!(matches!(puzzle.check(&position(&[1, 0])), Err(Error::WrongCount { .. })));
    assert!(matches!(puzzle.check(&position(&[1, 2, 2, 0])), Err(Error::TokensDiffer { .. })));
}

#[test]
fn counts_of_any_size() {
    let count = |board: &str| {
        Puzzle::with_goal(board.parse().unwrap(), Goal::Last).unwrap().reachable_count()
    };
    assert_eq!(count("1x1").to_string(), "1");
    assert_eq!(count("theta0").to_u128(), Some(840));
    assert_eq!(count("4x4").to_u128(), Some((3..=16).product()));
    assert_eq!(count("6x6").to_u128(), None);
    assert_eq!(count("6x6").to_string(), "185996663394950608733999724075417600000000");
    assert_eq!(count("100x100").to_string(), "about 1.4231e35659");
}

/// On these, recursion would overflow the stack, and sliding each blank home would take minutes.
#[test]
fn long_thin_boards() {
    let cells = 100_000;
    let tree = |parent: fn(usize) -> usize| {
        Board::from_edges(cells, (1..cells).map(|cell| (cell, parent(cell)))).unwrap()
    };
    let cases = [
        (tree(|cell| cell - 1), cells / 2, false),
        (Board::cycle(cells).unwrap(), cells / 2, false),
        (tree(|cell| (cell - 1) & !1), 2, false),
        (tree(|cell| (cell - 1) & !1), cells / 2, true),
        (tree(|_| 0), 1, false),
        (tree(|_| 0), cells / 2, true),
    ];
    for (board, blanks, mixes) in cases {
        let puzzle = puzzle(&board, &common::deal(cells, blanks, 3, &mut rng(0)));
        assert!(puzzle.check(&puzzle.scrambles(0).next().unwrap()).unwrap().is_solvable());
        let other = position(&common::deal(cells, blanks, 3, &mut rng(1)));
        assert_eq!(puzzle.check(&other).unwrap().is_solvable(), mixes);
    }
}
