use puzzle_graph::{Limits, Reason};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::TourError;
use super::{Tour, TourObstacle, solve};
use crate::{Board, Cell, Error, Goal, Position, Puzzle};

fn named(board: &str) -> Puzzle {
    Puzzle::with_goal(board.parse().unwrap(), Goal::Last).unwrap()
}

fn cells(numbers: &str) -> Vec<Cell> {
    numbers.split(' ').map(|number| Cell::new(number.parse::<usize>().unwrap() - 1)).collect()
}

fn with_random_goal(board: Board, rng: &mut ChaCha8Rng) -> Puzzle {
    let mut tokens: Vec<u32> = (0..board.cell_count() as u32).map(|token| 3 * token).collect();
    tokens.shuffle(rng);
    Puzzle::new(board, Position::new(tokens).unwrap()).unwrap()
}

fn assert_solves(puzzle: &Puzzle, starts: usize) {
    for start in puzzle.scrambles(1).take(starts) {
        let found = solve(puzzle, &start, &Limits::new());
        let (moves, _) =
            found.unwrap_or_else(|e| panic!("{} to {}: {e}", puzzle.board(), puzzle.goal()));
        assert!(puzzle.verify(&start, &moves).unwrap().is_solved(), "{}: {start}", puzzle.board());
    }
}

#[test]
fn solves_the_classical_boards_leaving_out_the_fewest_cells() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let none = ["4x4", "hexadecagon", "walls", "2x3", "2x9", "5x6", "knight:6x6", "knight:8x8"];
    let one = ["manda", "knight:5x5", "3x3", "5x5", "7x7", "knight:7x7"];
    for (left_out, boards) in [&none[..], &one, &["knight:4x4"]].into_iter().enumerate() {
        for board in boards {
            let puzzle = named(board);
            let tour = Tour::find(&puzzle, &Limits::new()).unwrap();
            assert_eq!(tour.filled_first().len(), left_out, "{board}");
            assert_solves(&puzzle, 3);
            for _ in 0..4 {
                assert_solves(&with_random_goal(puzzle.board().clone(), &mut rng), 1);
            }
        }
    }
}

/// Tries every ordering of every set of cells.
fn has_tour(puzzle: &Puzzle, path: &mut Vec<Cell>) -> bool {
    Tour::new(puzzle, path.clone()).is_ok()
        || puzzle.board().cells().any(|cell| {
            let is_joined = path.last().is_none_or(|&last| puzzle.board().has_edge(last, cell));
            if path.contains(&cell) || !is_joined {
                return false;
            }
            path.push(cell);
            let found = has_tour(puzzle, path);
            path.pop();
            found
        })
}

#[test]
fn random_graphs_are_solved_or_truly_have_no_tour() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (mut odd, mut even, mut none) = (0, 0, 0);
    for _ in 0..600 {
        let count = rng.random_range(5..=9);
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let board = Board::from_edges(count, pairs.filter(|_| rng.random_bool(0.45))).unwrap();
        let puzzle = with_random_goal(board, &mut rng);
        match Tour::find(&puzzle, &Limits::new()) {
            Ok(tour) => {
                *(if tour.cells().len() % 2 == 1 { &mut odd } else { &mut even }) += 1;
                assert_solves(&puzzle, 4);
                assert_eq!(Tour::obstacle(puzzle.board()), None);
                let again = Tour::find_without(&puzzle, tour.filled_first(), &Limits::new());
                assert_eq!(again.unwrap().filled_first(), tour.filled_first());
            }
            Err(error) => {
                none += 1;
                assert_eq!(error, TourError::NoTour.into());
                assert!(!has_tour(&puzzle, &mut Vec::new()), "{}", puzzle.board());
            }
        }
    }
    assert!(odd.min(even).min(none) > 30, "{odd} {even} {none}");
}

#[test]
fn known_tours_are_accepted_and_faulty_ones_named() {
    let tour = "1 5 3 9 20 12 8 2 11 22 25 19 6 17 23 14 10 21 13 4 15 24 18 7";
    let tour = Tour::new(&named("manda"), cells(tour)).unwrap();
    assert_eq!((tour.filled_first(), tour.garage().to_string()), (&cells("16")[..], "3-12".into()));
    for (board, tour, fault) in [
        ("2x3", "1 2 3 6 4", "does not follow the board's edges"),
        ("2x3", "1 2 3 6 5 2", "visits a cell twice"),
        ("3x3", "1 2 3 6 5 4", "misses the goal's blank"),
        ("3x3", "1 2 3 6 9 8 7 4", "has no garage"),
        ("3x3", "4 5 6 9 8 7", "leaves out cells that cannot be filled first"),
    ] {
        let refused = Tour::new(&named(board), cells(tour));
        assert!(
            matches!(refused, Err(Error::Tour(why)) if why.to_string().contains(fault)),
            "{refused:?}"
        );
    }
}

#[test]
fn the_cells_to_fill_first_can_be_chosen() {
    let without = |board, filled| Tour::find_without(&named(board), &cells(filled), &Limits::new());
    for (board, filled) in
        [("manda", "16"), ("knight:4x4", "4 1"), ("knight:5x5", "21"), ("3x3", "3")]
    {
        assert_eq!(without(board, filled).unwrap().filled_first(), cells(filled));
    }
    // The rest has five cells of one colour and three of the other.
    assert_eq!(without("3x3", "2"), Err(TourError::NoTour.into()));
    assert_eq!(without("3x3", "9"), Err(TourError::MissesBlank.into()));
    assert_eq!(without("hexadecagon", "7 8"), Err(TourError::CannotFill.into()));
    // Once its neighbour is filled, the corner is a dead end.
    let too_late = Err(TourError::FillingOrder(Cell::new(0)).into());
    assert_eq!(without("4x4", "2 1"), too_late);
    let (puzzle, tour) = (named("4x4"), without("4x4", "1 2").unwrap());
    assert_eq!(tour.clone().filling(puzzle.board(), &cells("2 1")), too_late);
    assert_eq!(tour.filling(puzzle.board(), &cells("1 3")), Err(TourError::OtherCells.into()));
}

#[test]
fn garages_are_the_edges_that_skip_two_cells() {
    let garages = |board, tour| {
        let tour = Tour::new(&named(board), cells(tour)).unwrap();
        tour.garages().map(|garage| garage.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(garages("2x4", "1 2 3 4 8 7 6 5 1"), ["3-7", "6-2"]);
    assert_eq!(garages("2x3", "1 2 3 6 5 4"), ["2-5"]);
}

#[test]
fn obstacles_are_named() {
    let obstacle = |board: &str| Tour::obstacle(&board.parse().unwrap()).unwrap();
    assert_eq!(obstacle("knight:3x3"), TourObstacle::Disconnected([Cell::new(0), Cell::new(4)]));
    assert_eq!(obstacle("1x5"), TourObstacle::Bottleneck(Cell::new(3)));
    assert_eq!(
        (obstacle("2x2"), obstacle("theta0")),
        (TourObstacle::TooSmall, TourObstacle::NoGarage)
    );
}

#[test]
fn says_why_it_has_no_answer() {
    let limits = Limits::new();
    for board in ["cycle:8", "theta0", "1x5", "2x2", "1x1", "knight:3x3"] {
        assert_eq!(Tour::find(&named(board), &limits), Err(TourError::NoTour.into()), "{board}");
    }
    let two_blanks = Puzzle::with_blanks("3x3".parse().unwrap(), Goal::Last, 2).unwrap();
    assert_eq!(Tour::find(&two_blanks, &limits), Err(TourError::NotClassical.into()));

    let puzzle = named("10x10");
    let start = puzzle.scrambles(0).next().unwrap();
    let reason = |limits| match solve(&puzzle, &start, &limits) {
        Err(Error::GaveUp { reason, .. }) => reason,
        other => panic!("{:?}", other.map(|(_, stats)| stats)),
    };
    assert_eq!(reason(Limits::new().max_nodes(10)), Reason::MaxNodes);
    assert_eq!(reason(Limits::new().max_memory(200_000)), Reason::MaxMemory);
}
