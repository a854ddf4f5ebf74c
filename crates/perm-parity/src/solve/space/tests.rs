//! Every law of the packed spaces and their distances, on every position of small boards.

use puzzle_graph::{Heuristic, Laws, Limits, Ranked, Search};

use super::automaton::affordable_moves;
use super::{Arrangements, Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace};
use crate::{Board, Position, Puzzle};

/// Bipartite or not, with cut vertices, bridges, isolated cells and many symmetries.
pub(crate) fn puzzles() -> Vec<Puzzle> {
    let graph =
        |cells, edges: &[(usize, usize)]| Board::from_edges(cells, edges.iter().copied()).unwrap();
    let named =
        ["2x4", "3x2", "1x5", "knight:3x3", "theta0", "cycle:7"].map(|name| name.parse().unwrap());
    let wheel =
        graph(6, &[(0, 1), (1, 2), (2, 3), (3, 4), (4, 0), (5, 0), (5, 1), (5, 2), (5, 3), (5, 4)]);
    let barbell =
        graph(9, &[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7), (7, 4), (4, 6)]);
    let three_by_three =
        graph(6, &[(0, 3), (0, 4), (0, 5), (1, 3), (1, 4), (1, 5), (2, 3), (2, 4), (2, 5)]);
    let with_blank_on = |board: &Board, blank: usize| {
        let mut tokens: Vec<_> = (1..board.cell_count() as u32).rev().collect();
        tokens.insert(blank, 0);
        Puzzle::new(board.clone(), Position::new(tokens).unwrap()).unwrap()
    };
    let boards = named.into_iter().chain([wheel, barbell, three_by_three]);
    boards.flat_map(|board| [0, 2].map(|blank| with_blank_on(&board, blank))).collect()
}

#[test]
fn pruning_keeps_a_shortest_path_to_every_position() {
    for puzzle in puzzles() {
        let space = PackedSpace::<Packed16>::new(puzzle).unwrap();
        for walks in [0, 1 << 13] {
            let pruned = space.pruned(walks, &Limits::new()).unwrap();
            Laws::new(&Search::new(&pruned, space.goal())).unwrap().pruning().unwrap();
        }
    }
}

#[test]
fn the_automaton_keeps_its_budget_on_a_lopsided_board() {
    let clique = (0..10).flat_map(|a| (0..a).map(move |b| (a, b)));
    let board = Board::from_edges(64, clique.chain((9..63).map(|cell| (cell, cell + 1)))).unwrap();
    // There are about 90 · 8^(n-1) walks of n moves, although most cells have two neighbours.
    assert_eq!(affordable_moves(&board, 1 << 21), 5);
}

#[test]
fn arrangements_are_ranked_consistently() {
    for puzzle in puzzles() {
        let space = Arrangements::new(&puzzle).unwrap();
        let search = Search::new(&space, space.goal());
        Laws::new(&search).unwrap().ranks().unwrap();
        assert_eq!(search.dense_census().unwrap().depths(), search.census().unwrap().depths());
    }
}

#[test]
fn only_the_solvable_half_of_a_rectangle_is_ranked() {
    for board in ["2x2", "3x4", "2x7"] {
        let puzzle = Puzzle::with_goal(board.parse().unwrap(), crate::Goal::Last).unwrap();
        let ranks = Arrangements::new(&puzzle).unwrap().count();
        assert_eq!(Some(ranks), puzzle.reachable_count().to_u128());
    }
}

fn check_distances<P: Packed>(puzzle: &Puzzle) {
    let space = PackedSpace::<P>::new(puzzle.clone()).unwrap();
    let (goal, distances) = (space.goal(), space.distance_to(&space.goal()));
    let laws = Laws::new(&Search::new(&space, goal.clone())).unwrap();
    laws.admissible(&distances, |state| *state == goal).unwrap();
    assert!(Heuristic::<PackedSpace<P>>::is_consistent(&distances));
    laws.consistent(&distances).unwrap();
    laws.incremental(&distances).unwrap();
    laws.predecessors().unwrap();
    laws.pruning().unwrap();
    let census = Search::new(&space, goal).census().unwrap();
    assert_eq!(Some(census.total().into()), puzzle.reachable_count().to_u128());
}

#[test]
fn every_packing_holds_repeats_and_blanks() {
    let puzzle = |board: &str, tokens: &[u32]| {
        let board: Board = board.parse().unwrap();
        let mut tokens = tokens.to_vec();
        tokens.resize(board.cell_count(), 0);
        Puzzle::new(board, Position::new(tokens).unwrap()).unwrap()
    };
    check_distances::<Packed16>(&puzzle("3x3", &[1, 1, 1, 2, 2, 2, 3, 3]));
    check_distances::<Packed16>(&puzzle("knight:4x4", &[7, 9, 7]));
    check_distances::<Packed25>(&puzzle("manda", &[1, 2, 1]));
    check_distances::<Packed64>(&puzzle("8x8", &[1, 1]));
    check_distances::<PackedHeap>(&puzzle("2x33", &[1, 1]));
}
