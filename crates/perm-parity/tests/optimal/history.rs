//! Answers owe nothing to earlier calls, to threads or to what a directory holds.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use perm_parity::solve::{Estimate, TableEvent};
use perm_parity::{Limits, Position, Solver, Strategy};

use crate::{HARD, fewest, named, optimal, solve_all, walked, watched};

#[cfg(feature = "parallel")]
fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[cfg(feature = "parallel")]
#[test]
fn a_receiver_may_use_the_pool() {
    use rayon::prelude::*;

    let puzzle = named("3x3");
    let (starts, solver): (Vec<_>, _) = (puzzle.scrambles(1).take(40).collect(), optimal(&puzzle));
    let expected = solve_all(&solver, &starts, &Limits::new().max_threads(1));
    for threads in [3, 8, 16] {
        let mut moves = Vec::new();
        in_pool(threads, || {
            solver.solve_each(&starts, &Limits::new(), |answer| {
                (0..64).into_par_iter().with_max_len(1).for_each(|_| std::thread::yield_now());
                moves.push(answer.unwrap().into_moves());
                std::ops::ControlFlow::Continue(())
            })
        });
        assert!(moves.iter().map(Option::as_deref).eq(expected.iter().map(|one| one.moves())));
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_that_share_the_memory_change_no_move() {
    use perm_parity::{Goal, Puzzle};

    let puzzle = Puzzle::with_blanks("3x4".parse().unwrap(), Goal::Last, 2).unwrap();
    let (starts, solver): (Vec<_>, _) =
        (puzzle.scrambles(2).take(4).collect(), Solver::new(puzzle));
    for mib in [2, 16, 256] {
        let limits = Limits::new().max_memory(mib << 20);
        let [alone, together] =
            [1, 64].map(|threads| in_pool(threads, || solve_all(&solver, &starts, &limits)));
        for (alone, together) in alone.iter().zip(&together) {
            assert_eq!((alone.moves(), alone.advice()), (together.moves(), together.advice()));
        }
    }
}

#[test]
fn a_listener_that_panics_once_stops_no_later_table() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&calls);
    let solver = optimal(&named("4x4")).on_table_event(move |_| {
        assert!(counted.fetch_add(1, Relaxed) > 0, "the first call fails")
    });
    let start = HARD.parse().unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| solver.solve(&start, &Limits::new()))).is_err());
    calls.store(1, Relaxed);
    assert_eq!(fewest(&solver, &start), 52);
    assert!(calls.load(Relaxed) > 1);
}

/// A solver that has grown past the tables of a fresh one.
fn seasoned(solver: Solver) -> Solver {
    let (solver, events) = watched(solver);
    let starts = vec![HARD.parse().unwrap(); 2000];
    let is_large = |event: &TableEvent| matches!(event, TableEvent::Building { tokens: 6.., .. });
    solver.solve_each(&starts, &Limits::new(), |_| {
        if events().iter().any(is_large) {
            std::ops::ControlFlow::Break(())
        } else {
            std::ops::ControlFlow::Continue(())
        }
    });
    solver
}

#[test]
fn large_tables_at_hand_save_nodes_and_fail_no_small_limit() {
    let fresh = || optimal(&named("4x4")).estimate(Estimate::Tables);
    let (used, start): (_, Position) = (seasoned(fresh()), HARD.parse().unwrap());
    let alone = Limits::new().max_threads(1);
    let nodes = |solver: &Solver| solver.solve(&start, &alone).unwrap().stats().generated;
    assert!(nodes(&used) < nodes(&fresh()));
    let answer = used.solve(&start, &Limits::new().max_memory(2 << 20)).unwrap();
    assert!(answer.is_optimal() && answer.moves().unwrap().len() == 52);
}

#[test]
fn other_tables_in_a_directory_change_no_move_of_astar() {
    let (puzzle, directory) = (named("4x4"), tempfile::tempdir().unwrap());
    let start = walked(&puzzle, 60, 2);
    let solver = || optimal(&puzzle).strategy(Strategy::AStar).estimate(Estimate::Tables);
    let solve = |solver: Solver| solver.solve(&start, &Limits::new()).unwrap();
    let expected = solve(solver());
    let tokens: Vec<_> = (1..16).collect();
    for size in 3..=5 {
        solve(solver().keep_tables(directory.path()).partition(tokens.chunks(size)).unwrap());
    }
    let answer = solve(solver().keep_tables(directory.path()));
    assert_eq!(answer.moves(), expected.moves());
    assert_eq!(answer.stats().generated, expected.stats().generated);
}

#[test]
fn the_remains_of_an_interrupted_save_are_cleared_away() {
    let directory = tempfile::tempdir().unwrap();
    let solve = || {
        let solver =
            optimal(&named("2x3")).keep_tables(directory.path()).partition([[1, 2, 3, 4, 5]]);
        fewest(&solver.unwrap(), &"4 5 0 1 2 3".parse().unwrap())
    };
    let files =
        || fs::read_dir(&directory).unwrap().map(|file| file.unwrap().path()).collect::<Vec<_>>();
    solve();
    let table = files().remove(0);
    fs::rename(&table, table.with_extension("pdb.a1B2c3.part")).unwrap();
    let others = ["notes.part", "1abc.pdb.gz.part", "1abc.pdb.a1B2c3.part"];
    let mut others = others.map(|name| (directory.path().join(name), "")).to_vec();
    others.push((table.with_extension("pdb.gz.part"), "PERMPDB\n"));
    others.push((table.with_extension("pdb.backup.part"), "the user's own"));
    for (path, text) in &others {
        fs::write(path, text).unwrap();
        let file = fs::File::options().append(true).open(path).unwrap();
        file.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    }
    solve();
    assert!(table.exists() && others.iter().all(|(path, _)| path.exists()));
    assert_eq!(files().len(), others.len() + 1);
}
