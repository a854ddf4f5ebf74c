//! The quick method: every solution is replayed, and on small boards compared with the shortest.

mod anytime;
#[path = "../common/mod.rs"]
mod common;
mod hints;
mod metric;
mod scrambles;
mod stages;

use std::time::Duration;

use common::{THETA0, all_graphs, deal, distances, position, puzzle, renumbered, replay};
use common::{rng, sparse_graph};
use perm_parity::board::Steps;
use perm_parity::solve::{Method, Solver};
use perm_parity::{Board, Goal, Move, Position, Puzzle, Token};
use puzzle_graph::{Cancel, Limits, Reason};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

fn try_solve(puzzle: &Puzzle, start: &Position, limits: &Limits) -> Result<Vec<Move>, Reason> {
    let answer = Solver::new(puzzle.clone()).method(Method::Quick).solve(start, limits).unwrap();
    let gave_up = answer.gave_up();
    let moves = answer.into_moves().ok_or_else(|| gave_up.expect("the start is solvable"))?;
    assert_eq!(replay(puzzle.board(), start.tokens(), &moves), puzzle.goal().tokens());
    Ok(moves)
}

fn length(puzzle: &Puzzle, start: &Position) -> usize {
    try_solve(puzzle, start, &Limits::new()).unwrap().len()
}

/// Without nodes no beam runs, so none can hide a fault in the construction.
fn draft(puzzle: &Puzzle, start: &Position) -> usize {
    try_solve(puzzle, start, &Limits::new().max_nodes(0)).unwrap().len()
}

fn solve_scrambles(board: &Board, count: usize, rng: &mut ChaCha8Rng) {
    let cells = board.cell_count();
    let puzzle = puzzle(board, &deal(cells, 1, cells, rng));
    for start in puzzle.scrambles(rng.random()).take(count) {
        draft(&puzzle, &start);
    }
}

fn mean_length(board: Board, count: usize) -> usize {
    let puzzle = Puzzle::with_goal(board, Goal::Last).unwrap();
    puzzle.scrambles(1).take(count).map(|start| length(&puzzle, &start)).sum::<usize>() / count
}

fn random_walk(board: &Board, from: &[Token], steps: usize, rng: &mut ChaCha8Rng) -> Position {
    let mut position = position(from);
    for _ in 0..steps {
        let Some(step) = position.moves(board).choose(rng) else { break };
        position.apply(board, step).unwrap();
    }
    position
}

/// Adds a path of so many new cells between two old ones.
fn add_ear(edges: &mut Vec<(usize, usize)>, cells: &mut usize, ends: [usize; 2], new: usize) {
    let path: Vec<_> = [ends[0]].into_iter().chain(*cells..*cells + new).chain([ends[1]]).collect();
    edges.extend(path.windows(2).map(|pair| (pair[0], pair[1])));
    *cells += new;
}

fn compare_with_exhaustive_search(board: &Board, goal: &[Token], rng: &mut ChaCha8Rng) {
    let puzzle = puzzle(board, goal);
    let reachable = distances(board, goal);
    for (start, &shortest) in reachable.iter().sample(rng, 5) {
        let start = position(start);
        assert!(draft(&puzzle, &start) >= shortest);
        if reachable.len() <= 5040 {
            let length = length(&puzzle, &start);
            assert!(length <= 3 * shortest, "{length} for {shortest}: {puzzle:?} {start:?}");
        }
    }
}

#[test]
fn solves_every_graph_of_up_to_six_cells() {
    let rng = &mut rng(1);
    for cells in 1..=6 {
        for board in all_graphs(cells, rng) {
            compare_with_exhaustive_search(&board, &deal(cells, 1, cells, rng), rng);
        }
    }
}

#[test]
fn solves_sparse_graphs_of_seven_to_nine_cells() {
    let rng = &mut rng(2);
    for cells in (7..=9).cycle().take(300) {
        let board = sparse_graph(cells, rng);
        compare_with_exhaustive_search(&board, &deal(cells, 1, cells, rng), rng);
    }
}

#[test]
fn goes_the_shorter_way_round_a_cycle() {
    let (board, goal) = (Board::cycle(7).unwrap(), [3, 1, 0, 6, 2, 5, 4]);
    for (start, shortest) in distances(&board, &goal) {
        assert_eq!(length(&puzzle(&board, &goal), &position(&start)), shortest);
    }
}

#[test]
fn solves_every_shape_of_theta() {
    let rng = &mut rng(3);
    for (a, b, c) in
        (1..=8).flat_map(|a| (1..=a).flat_map(move |b| (0..=b).map(move |c| (a, b, c))))
    {
        let (mut edges, mut cells) = (Vec::new(), 2);
        for arm in [a, b, c] {
            add_ear(&mut edges, &mut cells, [0, 1], arm);
        }
        solve_scrambles(&renumbered(cells, &edges, rng), 1, rng);
    }
}

#[test]
fn solves_theta0_with_any_one_ear() {
    let rng = &mut rng(4);
    for (a, b) in (0..7).flat_map(|b| (0..b).map(move |a| (a, b))) {
        for new in 0..=4 {
            let (mut edges, mut cells) = (THETA0.to_vec(), 7);
            add_ear(&mut edges, &mut cells, [a, b], new);
            solve_scrambles(&renumbered(cells, &edges, rng), 2, rng);
        }
    }
}

#[test]
fn solves_graphs_grown_from_random_ears() {
    let rng = &mut rng(5);
    for _ in 0..500 {
        let (mut edges, mut cells) = (vec![(0, 1)], 2);
        let longest = *[1, 3, 8].choose(rng).unwrap();
        for _ in 0..rng.random_range(2..12) {
            let ends = [(); 2].map(|()| rng.random_range(0..cells));
            add_ear(&mut edges, &mut cells, ends, rng.random_range(0..=longest));
        }
        solve_scrambles(&renumbered(cells, &edges, rng), 1, rng);
    }
}

#[test]
fn undoes_long_random_walks_on_sparse_graphs() {
    let rng = &mut rng(6);
    for cells in (10..130).step_by(2) {
        let (board, goal) = (sparse_graph(cells, rng), deal(cells, 1, cells, rng));
        let start = random_walk(&board, &goal, 10_000, rng);
        try_solve(&puzzle(&board, &goal), &start, &Limits::new().max_nodes(10_000)).unwrap();
    }
}

#[test]
fn mends_parity_by_a_long_odd_cycle() {
    // A cylinder, whose odd cycles all go round it.
    let (round, rng) = (61, &mut rng(7));
    let edges = (0..round).flat_map(|at| {
        let next = (at + 1) % round;
        [(at, next), (at, round + at), (round + at, round + next)]
    });
    solve_scrambles(&Board::from_edges(2 * round, edges).unwrap(), 6, rng);
}

#[test]
fn solves_maps_strips_and_dense_graphs() {
    let rng = &mut rng(8);
    let pairs = (0..70).flat_map(|b| (0..b).map(move |a| (a, b)));
    let petersen = (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]);
    let wheel = (0..80).flat_map(|i| [(i, (i + 1) % 80), (i, 80)]);
    for board in [
        Board::from_grid(20, 20, Steps::Side, |_, _| rng.random_ratio(4, 5)),
        Board::rectangle(2, 100),
        Board::knight(3, 30),
        Board::from_edges(70, pairs),
        Board::from_edges(10, petersen),
        Board::from_edges(81, wheel),
    ] {
        solve_scrambles(&board.unwrap(), 2, rng);
    }
}

#[test]
fn solves_components_with_different_numbers_of_blanks_and_identical_tokens() {
    let rng = &mut rng(10);
    for _ in 0..60 {
        let (mut edges, mut goal) = (Vec::new(), Vec::new());
        for blanks in [1, 0, 3, 1, 2] {
            let (cells, base) = (rng.random_range(4..25), goal.len());
            let part = sparse_graph(cells, rng);
            edges.extend(part.edges().map(|(a, b)| (base + a.index(), base + b.index())));
            goal.extend(deal(cells, blanks, rng.random_range(1..cells), rng));
        }
        let puzzle = puzzle(&Board::from_edges(goal.len(), edges).unwrap(), &goal);
        let start = puzzle.scrambles(rng.random()).next().unwrap();
        try_solve(&puzzle, &start, &Limits::new().max_nodes(10_000)).unwrap();
    }
}

#[test]
fn solves_a_long_chain_of_blocks_in_one_pass() {
    // Triangles in a row, with the blank's home at one end.
    let cells = 20_001;
    let edges = (2..cells).step_by(2).flat_map(|c| [(c - 2, c - 1), (c - 1, c), (c - 2, c)]);
    let puzzle = Puzzle::with_goal(Board::from_edges(cells, edges).unwrap(), Goal::First).unwrap();
    assert!(length(&puzzle, &puzzle.scrambles(5).next().unwrap()) < 3 * cells);
}

#[test]
fn keeps_to_its_lengths() {
    for (board, count, most) in [
        // The shortest solutions on these two average about 59 and 103 moves.
        ("manda", 2, 64),
        ("5x5", 2, 110),
        ("knight:8x8", 1, 230),
        ("10x10", 1, 1_200),
        ("20x20", 1, 12_500),
    ] {
        let mean = mean_length(board.parse().unwrap(), count);
        assert!(mean <= most, "{mean} on {board}");
    }
}

#[test]
fn leaves_a_nearly_solved_board_alone() {
    let puzzle = Puzzle::with_goal(Board::rectangle(60, 60).unwrap(), Goal::Snail).unwrap();
    assert_eq!(length(&puzzle, puzzle.goal()), 0);
    let start = random_walk(puzzle.board(), puzzle.goal().tokens(), 30, &mut rng(9));
    assert!(length(&puzzle, &start) <= 60);
}

#[test]
fn gives_the_same_moves_every_time() {
    let puzzle = Puzzle::with_goal(Board::rectangle(12, 12).unwrap(), Goal::First).unwrap();
    let start = puzzle.scrambles(2).next().unwrap();
    let [first, second] = [(); 2].map(|()| try_solve(&puzzle, &start, &Limits::new()).unwrap());
    assert_eq!(first, second);
}

#[test]
fn gives_up_at_a_limit() {
    let cancel = Cancel::new();
    cancel.cancel();
    for board in [Board::rectangle(20, 20), Board::cycle(1000)] {
        let puzzle = Puzzle::with_goal(board.unwrap(), Goal::Last).unwrap();
        let start = puzzle.scrambles(3).next().unwrap();
        for (limits, expected) in [
            (Limits::new().max_time(Duration::ZERO), Reason::MaxTime),
            (Limits::new().max_memory(50_000), Reason::MaxMemory),
            (Limits::new().cancel_on(cancel.clone()), Reason::Cancelled),
        ] {
            assert_eq!(try_solve(&puzzle, &start, &limits), Err(expected));
        }
    }
}

#[test]
fn keeps_its_draft_when_a_limit_stops_the_beam() {
    let puzzle = Puzzle::with_goal(Board::rectangle(5, 5).unwrap(), Goal::Last).unwrap();
    let start = puzzle.scrambles(4).next().unwrap();
    let best = length(&puzzle, &start);
    for limits in [Limits::new().max_nodes(2000), Limits::new().max_memory(200_000)] {
        assert!(try_solve(&puzzle, &start, &limits).unwrap().len() > best);
    }
}
