//! Every law of the packed spaces and their estimates, on every position of small boards.

use puzzle_graph::{Heuristic, Laws, Limits, Search};

use super::build::PatternSpace;
use super::estimate::Database;
use super::ground::Ground;
use super::layout::Layout;
use super::{Shelf, TableSettings, Tables};
use crate::solve::DistanceSum;
use crate::solve::space::{
    Arrangements, Automaton, Bytes, Heap, Inline, Nibbles, Packed, Pruned, Quintets, Sliding,
};
use crate::{Board, Position, Puzzle};

/// Bipartite or not, with cut vertices, bridges, isolated cells and many symmetries.
fn puzzles() -> Vec<Puzzle> {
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

fn shelf(puzzle: &Puzzle) -> Shelf {
    Shelf::new(puzzle, TableSettings::default())
}

fn deep(shelf: &Shelf, tier: usize) -> Database {
    let Ok(Tables::Deep(database)) = shelf.assemble(tier, &Limits::new()) else {
        panic!("the board is small")
    };
    database
}

#[test]
fn ensembles_never_overestimate() {
    for puzzle in puzzles() {
        let (space, distances) =
            (Sliding::<Quintets>::new(puzzle.board()), DistanceSum::new(&puzzle));
        let goal: Quintets = distances.labels().pack(puzzle.goal());
        let ensemble = shelf(&puzzle).workshop.ensemble(&Limits::new()).unwrap();
        let laws = Laws::new(&Search::new(&space, goal)).unwrap();
        laws.admissible(&ensemble, |&state| state == goal).unwrap();
        laws.incremental(&ensemble).unwrap();
    }
}

fn check_tables<P: Inline, const LANES: usize>(puzzle: &Puzzle) {
    let (space, shelf, distances) =
        (Sliding::<P>::new(puzzle.board()), shelf(puzzle), DistanceSum::new(puzzle));
    let goal: P = distances.labels().pack(puzzle.goal());
    let laws = Laws::new(&Search::new(&space, goal)).unwrap();
    let exact = Search::new(&space, goal).distances().unwrap();
    let offers = shelf.offers(u64::MAX);
    for &(tier, _) in &offers {
        let database = deep(&shelf, tier);
        let tables = database.heuristic::<P, LANES>();
        laws.admissible(&tables, |&state| state == goal).unwrap();
        if exact.stats().stored < 5000 || tier == 1 {
            laws.incremental(&tables).unwrap();
        }
        for (state, distance) in exact.iter().step_by(7) {
            let estimate = value(&tables, state);
            assert!(estimate >= value(&distances.for_packed(), state));
            assert!(
                tier < offers.len() || estimate == distance,
                "a pattern of all tokens is exact"
            );
        }
    }
}

fn value<'a, P: Packed>(heuristic: &impl Heuristic<Sliding<'a, P>>, state: &P) -> u32 {
    heuristic.value(&heuristic.start(state)).unwrap()
}

#[test]
fn tables_of_every_size_never_overestimate() {
    puzzles().iter().for_each(check_tables::<Nibbles, 8>);
}

#[test]
fn tables_hold_on_boards_of_many_cells() {
    // Cells past the first 13, 26 and 52 are ranked by further chunks.
    for cells in [25, 40, 64] {
        let path = (0..cells - 1).map(|cell| (cell, cell + 1));
        let board = Board::from_edges(cells, path.chain([(0, 3), (cells - 3, cells - 1)])).unwrap();
        let puzzle = Puzzle::with_goal(board, crate::Goal::Last).unwrap();
        let (space, distances) = (Sliding::<Bytes>::new(puzzle.board()), DistanceSum::new(&puzzle));
        let goal: Bytes = distances.labels().pack(puzzle.goal());
        let database = deep(&shelf(&puzzle), 1);
        let laws = Laws::new(&Search::new(&space, goal)).unwrap();
        laws.admissible(&database.heuristic::<Bytes, 32>(), |&state| state == goal).unwrap();
        laws.incremental(&database.heuristic::<Bytes, 32>()).unwrap();
    }
}

#[test]
fn pruning_keeps_a_shortest_path_to_every_position() {
    for puzzle in puzzles() {
        let goal: Nibbles = DistanceSum::new(&puzzle).labels().pack(puzzle.goal());
        for walks in [0, 1 << 13] {
            let automaton = Automaton::new::<Quintets>(puzzle.board(), walks);
            Laws::new(&Search::new(&Pruned::new(puzzle.board(), &automaton), goal))
                .unwrap()
                .pruning()
                .unwrap();
        }
    }
}

#[test]
fn the_automaton_keeps_its_budget_on_a_lopsided_board() {
    let clique = (0..10).flat_map(|a| (0..a).map(move |b| (a, b)));
    let board = Board::from_edges(64, clique.chain((9..63).map(|cell| (cell, cell + 1)))).unwrap();
    // There are about 90 · 8^(n-1) walks of n moves, although most cells have two neighbours.
    assert_eq!(crate::solve::space::affordable_moves(&board, 1 << 21), 5);
}

#[test]
fn blocks_of_a_pattern_move_as_their_members_do() {
    let ground = Ground::new(&"3x3".parse::<Board>().unwrap(), 0);
    for (size, pattern) in [(1, 0b10), (3, 0b1_0110), (5, 0b1_0101_0110)] {
        let space = PatternSpace::new(&ground, Layout::new(&ground.adjacency, size).into());
        Laws::new(&Search::new(&space, space.goal(&ground, pattern))).unwrap().ranks().unwrap();
    }
}

#[test]
fn arrangements_are_ranked_consistently() {
    for puzzle in puzzles() {
        let goal = DistanceSum::new(&puzzle).labels().pack(puzzle.goal());
        Laws::new(&Search::new(&Arrangements::new(puzzle.board()).unwrap(), goal))
            .unwrap()
            .ranks()
            .unwrap();
    }
}

fn check_distances<P: Packed>(puzzle: &Puzzle) {
    let (space, distances) = (Sliding::<P>::new(puzzle.board()), DistanceSum::new(puzzle));
    let goal: P = distances.labels().pack(puzzle.goal());
    let laws = Laws::new(&Search::new(&space, goal.clone())).unwrap();
    laws.admissible(&distances.for_packed(), |state| *state == goal).unwrap();
    laws.consistent(&distances.for_packed()).unwrap();
    laws.incremental(&distances.for_packed()).unwrap();
    laws.predecessors().unwrap();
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
    check_distances::<Nibbles>(&puzzle("3x3", &[1, 1, 1, 2, 2, 2, 3, 3]));
    check_distances::<Nibbles>(&puzzle("knight:4x4", &[7, 9, 7]));
    check_distances::<Quintets>(&puzzle("manda", &[1, 2, 1]));
    check_distances::<Bytes>(&puzzle("8x8", &[1, 1]));
    check_distances::<Heap>(&puzzle("2x33", &[1, 1]));
}
