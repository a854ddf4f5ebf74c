//! Verdicts, counts and scrambles against exhaustive search.

mod common;

use std::collections::BTreeMap;

use common::{all_graphs, arrangements, distances, goals, position, puzzle, rng, sparse_graph};
use perm_parity::solvability::Obstacle;
use perm_parity::{Board, Token};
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
