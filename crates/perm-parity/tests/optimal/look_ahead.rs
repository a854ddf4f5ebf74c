//! Large iterations look ahead, which changes no length and lets nothing but the question show.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use perm_parity::solve::TableEvent;
use perm_parity::{Answer, Board, Goal, Limits, Move, Position, Puzzle, Reason, Solver, Strategy};

use crate::{named, optimal, replayed_length, solve_all, walked};

/// The answers of `solver` and of plain IDA\*, which must agree in their lengths.
fn beside_plain(solver: &Solver, puzzle: &Puzzle, starts: &[Position]) -> [Vec<Answer>; 2] {
    let plain = optimal(puzzle).strategy(Strategy::Ida);
    let both = [solver, &plain].map(|solver| solve_all(solver, starts, &Limits::new()));
    for (start, (answer, plain)) in starts.iter().zip(both[0].iter().zip(&both[1])) {
        assert!(answer.is_optimal() && plain.is_optimal());
        assert_eq!(replayed_length(puzzle, start, answer), replayed_length(puzzle, start, plain));
    }
    both
}

fn moves(answers: &[Answer]) -> Vec<Option<&[Move]>> {
    answers.iter().map(Answer::moves).collect()
}

#[test]
fn the_last_iteration_is_spared_whatever_the_threads_and_the_batch() {
    let puzzle = named("manda");
    let starts = [puzzle.scrambles(1).nth(3).unwrap(), walked(&puzzle, 30, 1)];
    let used = optimal(&puzzle);
    let [answers, plain] = beside_plain(&used, &puzzle, &starts);
    assert_ne!(answers[0].moves(), plain[0].moves());
    let alone = optimal(&puzzle).solve(&starts[0], &Limits::new().max_threads(1)).unwrap();
    let again = used.solve(&starts[0], &Limits::new()).unwrap();
    assert_eq!([alone.moves(), again.moves()], [answers[0].moves(); 2]);
    assert!(again.stats().generated < plain[0].stats().generated);

    // A limit just short of the proof leaves the solution that was met, and claims nothing for it.
    let limits = Limits::new().max_threads(1);
    let nodes = used.solve(&starts[0], &limits).unwrap().stats().generated;
    let cut = used.solve(&starts[0], &limits.max_nodes(nodes - 100)).unwrap();
    assert_eq!((cut.cost(), cut.gave_up()), (again.cost(), Some(Reason::MaxNodes)));
    assert!(!cut.is_optimal());
}

#[test]
fn stronger_tables_at_hand_change_no_move() {
    let (puzzle, directory) = (named("4x5"), tempfile::tempdir().unwrap());
    let starts: Vec<_> = (0..6).map(|seed| walked(&puzzle, 80, seed)).collect();
    let [answers, plain] = beside_plain(&optimal(&puzzle), &puzzle, &starts);
    assert_ne!(moves(&answers), moves(&plain));
    let strong = "1,2,3,6,7/4,5,8,9,10/11,12,16,17,13/14,15,18,19";
    let strong = strong
        .split('/')
        .map(|part| part.split(',').map(|token| token.parse().unwrap()).collect::<Vec<_>>());
    let keeping = || optimal(&puzzle).keep_tables(directory.path());
    keeping().partition(strong).unwrap().solve(&starts[0], &Limits::new()).unwrap();
    let kept = solve_all(&keeping(), &starts, &Limits::new());
    assert_eq!(moves(&kept), moves(&answers));
}

#[test]
fn a_board_with_odd_cycles_looks_ahead_by_one_move() {
    let grid = Board::rectangle(4, 5).unwrap();
    let edges = grid.edges().map(|(a, b)| (a.index(), b.index())).chain([(6, 12)]);
    let puzzle = Puzzle::with_goal(Board::from_edges(20, edges).unwrap(), Goal::Last).unwrap();
    let starts: Vec<_> = (0..6).map(|seed| walked(&puzzle, 80, seed)).collect();
    let [answers, plain] = beside_plain(&optimal(&puzzle), &puzzle, &starts);
    assert_ne!(moves(&answers), moves(&plain));
}

#[test]
fn tables_that_serve_both_the_search_and_its_guide_are_loaded_once() {
    let (puzzle, directory) = (named("4x5"), tempfile::tempdir().unwrap());
    let (start, loaded) = (walked(&puzzle, 80, 0), Arc::new(Mutex::new(Vec::new())));
    let keeping = || optimal(&puzzle).keep_tables(directory.path()).table_memory(1 << 20);
    keeping().solve(&start, &Limits::new()).unwrap();
    let log = Arc::clone(&loaded);
    let solver = keeping().on_table_event(move |event| {
        if let TableEvent::Loaded { path, .. } = event {
            log.lock().unwrap().push(path.clone());
        }
    });
    solver.solve(&start, &Limits::new()).unwrap();
    let loaded = loaded.lock().unwrap();
    assert!(!loaded.is_empty() && loaded.iter().collect::<HashSet<_>>().len() == loaded.len());
}
