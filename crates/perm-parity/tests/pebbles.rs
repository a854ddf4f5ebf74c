//! The quick method with several blanks and identical tokens. Every solution is replayed.

mod common;

use std::time::Duration;

use common::{all_graphs, deal, distances, goals, position, puzzle, replay, rng, sparse_graph};
use perm_parity::{Board, Error, Method, Move, Position, Puzzle, Solver, Steps, Token};
use puzzle_graph::{Cancel, Limits, Reason};
use rand::RngExt;

fn try_solve(puzzle: &Puzzle, start: &Position, limits: &Limits) -> Result<Vec<Move>, Error> {
    let answer = Solver::new(puzzle.clone()).method(Method::Quick).solve(start, limits)?;
    if let Some(reason) = answer.gave_up() {
        return Err(Error::GaveUp { reason, stats: answer.stats() });
    }
    let moves = answer.into_moves().expect("the start is solvable");
    let (board, goal) = (puzzle.board(), puzzle.goal().tokens());
    assert_eq!(replay(board, start.tokens(), &moves), goal, "from {start:?} on {board:?}");
    Ok(moves)
}

fn length(board: &Board, start: &[Token], goal: &[Token]) -> usize {
    // The beam has a test of its own, and here would only hide the draft.
    let limits = Limits::new().max_nodes(0);
    try_solve(&puzzle(board, goal), &position(start), &limits).unwrap().len()
}

/// The length for a random start and a random goal.
fn scrambled_length(board: &Board, blanks: usize, kinds: usize) -> usize {
    let goal = deal(board.cell_count(), blanks, kinds, &mut rng(0));
    length(board, puzzle(board, &goal).scrambles(0).next().unwrap().tokens(), &goal)
}

/// Solves so many starts for each kind of goal. Where there are no more, it solves them all.
fn solve_all(boards: impl IntoIterator<Item = Board>, starts: usize) {
    let mut rng = rng(1);
    for board in boards {
        for goal in goals(board.cell_count(), &mut rng) {
            let puzzle = puzzle(&board, &goal);
            let few = puzzle.reachable_count().to_u128().is_some_and(|all| all <= starts as u128);
            let starts: Vec<_> = if few {
                distances(&board, &goal).keys().map(|start| position(start)).collect()
            } else {
                puzzle.scrambles(2).take(starts).collect()
            };
            // Mostly without a beam, which could hide a fault of the draft.
            for (start, nodes) in starts.iter().zip([2_000, 0, 0].into_iter().cycle()) {
                try_solve(&puzzle, start, &Limits::new().max_nodes(nodes)).unwrap();
            }
        }
    }
}

fn small_graphs(most: usize) -> impl Iterator<Item = Board> {
    (1..=most).flat_map(|cells| all_graphs(cells, &mut rng(0)))
}

fn sparse_graphs(most: usize, count: u64) -> impl Iterator<Item = Board> {
    (7..=most)
        .flat_map(move |cells| (0..count).map(move |seed| sparse_graph(cells, &mut rng(seed))))
}

fn tree(cells: usize, parent: impl Fn(usize) -> usize) -> Board {
    Board::from_edges(cells, (1..cells).map(|cell| (cell, parent(cell)))).unwrap()
}

#[test]
fn some_starts_on_every_graph_of_up_to_six_cells() {
    solve_all(small_graphs(6), 6);
}

#[test]
fn some_starts_on_sparse_graphs() {
    solve_all(sparse_graphs(16, 15), 2);
}

#[test]
#[ignore = "takes a minute"]
fn every_start_on_every_graph_of_up_to_six_cells() {
    solve_all(small_graphs(6), 720);
}

#[test]
#[ignore = "takes minutes"]
fn many_starts_on_larger_graphs() {
    solve_all(all_graphs(7, &mut rng(0)), 10);
    solve_all(sparse_graphs(10, 500), 10);
    solve_all(sparse_graphs(40, 30), 2);
}

#[test]
fn a_path_or_a_cycle_takes_the_fewest_moves() {
    for name in ["1x8", "cycle:8"] {
        let board: Board = name.parse().unwrap();
        for goal in [[1, 2, 3, 0, 0, 0, 0, 0], [1, 0, 2, 3, 0, 4, 0, 5], [1, 2, 0, 0, 1, 0, 2, 0]] {
            for (start, fewest) in distances(&board, &goal) {
                assert_eq!(length(&board, &start, &goal), fewest, "{start:?} on {name}");
            }
        }
    }
}

#[test]
fn knights_change_sides() {
    let (start, goal) = ([1, 0, 1, 0, 0, 0, 2, 0, 2], [2, 0, 2, 0, 0, 0, 1, 0, 1]);
    assert_eq!(length(&Board::knight(3, 3).unwrap(), &start, &goal), 16);
    let start = [1, 2, 3, 4, 0, 0, 0, 0, 5, 6, 7, 8];
    let goal = [5, 6, 7, 8, 0, 0, 0, 0, 1, 2, 3, 4];
    assert!((32..200).contains(&length(&Board::knight(3, 4).unwrap(), &start, &goal)));
}

#[test]
fn on_a_grid_more_blanks_or_fewer_kinds_make_shorter_solutions() {
    let board = Board::rectangle(20, 20).unwrap();
    assert!(scrambled_length(&board, 2, 400) < 3 * 20 * 20 * 20);
    // A token is about 13 steps from its goal.
    assert!(scrambled_length(&board, 200, 400) < 2 * 200 * 13);
    assert!(scrambled_length(&board, 360, 400) < 40 * 18);
    for blanks in [1, 10] {
        assert!(2 * scrambled_length(&board, blanks, 2) < scrambled_length(&board, blanks, 400));
    }
}

#[test]
fn narrow_boards_take_fewer_moves_than_the_cube_of_their_cells() {
    let cells = 50;
    let ring = |len: usize| (0..len).map(move |cell| (cell, (cell + 1) % len));
    let cases = [
        (Board::from_edges(cells, ring(cells - 1).chain([(0, cells - 1)])).unwrap(), 2),
        (Board::from_edges(cells, ring(cells).chain([(0, cells / 2)])).unwrap(), 2),
        (tree(cells, |cell| (cell - 1) & !1), 3),
        (tree(cells, |cell| cell.saturating_sub(3)), cells / 2),
    ];
    for (board, blanks) in cases {
        assert!(scrambled_length(&board, blanks, cells) < cells.pow(3));
    }
}

#[test]
fn the_beam_shortens_drafts_with_several_blanks() {
    for (name, blanks, kinds) in [("6x6", 2, 36), ("6x6", 18, 36), ("knight:5x5", 4, 3)] {
        let board: Board = name.parse().unwrap();
        let puzzle = puzzle(&board, &deal(board.cell_count(), blanks, kinds, &mut rng(0)));
        let start = puzzle.scrambles(0).next().unwrap();
        let [draft, searched] = [0, 200_000].map(|nodes| {
            try_solve(&puzzle, &start, &Limits::new().max_nodes(nodes)).unwrap().len()
        });
        assert!(10 * searched < 9 * draft, "{searched} for {draft} on {name}");
    }
}

/// Hubs have searches of their own, both in the solver and in the replay of named tokens.
#[test]
fn boards_with_hubs() {
    let cells = 160;
    let spokes = || (1..cells).map(|cell| (0, cell));
    let wheel = spokes().chain((2..cells).map(|cell| (cell - 1, cell)));
    for board in [
        tree(cells, |_| 0),
        tree(cells, |cell| if cell < 2 { 0 } else { cell % 2 }),
        tree(cells, |cell| if cell % 2 == 1 { 0 } else { cell - 1 }),
        tree(cells, |cell| cell.saturating_sub(80) / 2),
        Board::from_edges(cells, wheel).unwrap(),
        Board::from_edges(cells, spokes().chain((2..cells).map(|cell| (1, cell)))).unwrap(),
    ] {
        for (blanks, kinds) in [1, 2, 3, 5, 80].into_iter().flat_map(|b| [(b, 3), (b, cells)]) {
            let puzzle = puzzle(&board, &deal(cells, blanks, kinds, &mut rng(1)));
            let mut at = puzzle.scrambles(1).next().unwrap();
            let moves = try_solve(&puzzle, &at, &Limits::new().max_nodes(0)).unwrap();
            // The tokens name the moves as far as the first that has a choice.
            let start = at.clone();
            let is_plain = |&&step: &&Move| {
                let token = at.tokens()[step.from];
                let ways = at.moves(&board).filter(|way| at.tokens()[way.from] == token).count();
                at.apply(&board, step).is_ok() && ways == 1
            };
            let plain = moves.iter().take_while(is_plain).count();
            let names = puzzle.moved_tokens(&start, &moves).unwrap();
            let text = names.iter().map(Token::to_string).collect::<Vec<_>>().join(" ");
            match puzzle.read_moves(&start, &text, None) {
                Err(perm_parity::position::MoveError::Ambiguous { index, .. }) => {
                    assert_eq!(index, plain)
                }
                read => assert_eq!((read.unwrap(), plain), (moves.clone(), moves.len())),
            }
        }
    }
}

#[test]
fn a_large_star_takes_four_moves_a_token() {
    assert!(scrambled_length(&tree(100_000, |_| 0), 2, 100_000) <= 400_000);
}

#[test]
fn few_tokens_on_a_large_map_go_nearly_straight() {
    let rng = &mut rng(2);
    let board = Board::from_grid(100, 100, Steps::Side, |_, _| rng.random_ratio(17, 20)).unwrap();
    let cells = board.cell_count();
    for kinds in [200, 150] {
        // A token is about 70 steps from its goal.
        assert!(scrambled_length(&board, cells - 200, kinds) < 200 * 80);
    }
}

#[test]
fn a_solved_start_takes_no_move() {
    for blanks in [1, 2, 20] {
        let goal = deal(36, blanks, 3, &mut rng(0));
        assert_eq!(length(&Board::rectangle(6, 6).unwrap(), &goal, &goal), 0);
    }
}

#[test]
fn each_limit_stops_it() {
    let cancel = Cancel::new();
    cancel.cancel();
    let limits = [
        (Limits::new().max_memory(1000), Reason::MaxMemory),
        (Limits::new().max_time(Duration::ZERO), Reason::MaxTime),
        (Limits::new().cancel_on(cancel), Reason::Cancelled),
    ];
    for name in ["10x10", "cycle:100"] {
        let puzzle = puzzle(&name.parse().unwrap(), &deal(100, 30, 100, &mut rng(0)));
        let start = puzzle.scrambles(0).next().unwrap();
        for (limits, expected) in &limits {
            let error = try_solve(&puzzle, &start, limits).unwrap_err();
            assert!(
                matches!(error, Error::GaveUp { reason, .. } if reason == *expected),
                "{error}"
            );
        }
    }
}
