//! Verdicts on partial goals, against exhaustive search.

use perm_parity::{Board, PartialGoal, Puzzle, Token};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::common::{all_graphs, distances, goals, position, rng, sparse_graph};

/// Tries goals cut from reachable positions, from near misses and from any others.
fn compare(board: &Board, start: &[Token], tries: usize, rng: &mut ChaCha8Rng) -> [usize; 2] {
    let (reachable, mut counts) = (distances(board, start).into_keys().collect::<Vec<_>>(), [0; 2]);
    for _ in 0..tries {
        let mut goal = reachable.choose(rng).unwrap().clone();
        match rng.random_range(0..4) {
            0 => {}
            1 => goal.shuffle(rng),
            _ => goal.swap(rng.random_range(0..start.len()), rng.random_range(0..start.len())),
        }
        let share = rng.random_range(0.1..0.9);
        let cells: Vec<_> =
            goal.iter().map(|&token| rng.random_bool(share).then_some(token)).collect();
        let meets = |tokens: &Vec<Token>| {
            cells.iter().zip(tokens).all(|(want, &t)| want.is_none_or(|w| w == t))
        };
        let goal = PartialGoal::new(cells.clone());
        let puzzle = Puzzle::partial(board.clone(), &goal, &position(start)).unwrap();
        let is_solvable = puzzle.check(&position(start)).unwrap().is_solvable();
        assert_eq!(is_solvable, reachable.iter().any(meets), "{start:?} to {goal} on\n{board}");
        counts[usize::from(is_solvable)] += 1;
    }
    counts
}

fn compare_all(boards: &[Board], most_positions: u128, tries: usize) {
    let (mut rng, mut counts) = (rng(1), [0; 2]);
    for board in boards {
        for start in goals(board.cell_count(), &mut rng) {
            let count = Puzzle::new(board.clone(), position(&start)).unwrap().reachable_count();
            if count.to_u128().is_some_and(|count| count <= most_positions) {
                let [no, yes] = compare(board, &start, tries, &mut rng);
                counts = [counts[0] + no, counts[1] + yes];
            }
        }
    }
    assert!(counts[0] > counts[1] / 20 && counts[1] > counts[0] / 20, "{counts:?}");
}

#[test]
fn every_small_graph_agrees_with_search() {
    compare_all(
        &(1..=6).flat_map(|cells| all_graphs(cells, &mut rng(0))).collect::<Vec<_>>(),
        400,
        8,
    );
}

#[test]
fn sparse_graphs_and_rings_agree_with_search() {
    let mut boards: Vec<_> =
        (0..120).map(|seed| sparse_graph(7 + seed % 10, &mut rng(seed as u64))).collect();
    boards.extend(["cycle:9", "1x10", "theta0", "2x3"].map(|name| name.parse().unwrap()));
    compare_all(&boards, 1000, 30);
}

#[test]
#[ignore = "takes minutes"]
fn many_sparse_graphs_agree_with_search() {
    let boards: Vec<_> =
        (0..400).map(|seed| sparse_graph(7 + seed % 16, &mut rng(seed as u64))).collect();
    compare_all(&boards, 5000, 60);
}

#[test]
fn one_free_token_cannot_mend_the_parity() {
    let start = "2 1 3/4 5 6/7 8 0".parse().unwrap();
    for (goal, is_solvable) in [("1 2 3/4 5 6/? ? 0", true), ("1 2 3/4 5 6/7 ? ?", false)] {
        let puzzle =
            Puzzle::partial("3x3".parse().unwrap(), &goal.parse().unwrap(), &start).unwrap();
        assert_eq!(puzzle.check(&start).unwrap().is_solvable(), is_solvable);
    }
}

#[test]
fn large_trees_are_decided() {
    let mut rng = rng(3);
    for (blanks, kinds) in [(1, 3000), (2, 3000), (3, 3000), (1, 2), (3, 2), (4, 5)] {
        let board = sparse_graph(3000, &mut rng);
        let full = Puzzle::new(
            board.clone(),
            position(&crate::common::deal(3000, blanks, kinds, &mut rng)),
        )
        .unwrap();
        let start = full.scrambles(1).next().unwrap();
        let cells: Vec<_> =
            full.goal().tokens().iter().map(|&t| rng.random_bool(0.6).then_some(t)).collect();
        let puzzle = Puzzle::partial(board, &PartialGoal::new(cells), &start).unwrap();
        assert!(puzzle.check(&start).unwrap().is_solvable());
    }
}
