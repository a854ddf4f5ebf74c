//! A search of each library, and sizes past 32 bits. Overflow checks are on in this build.

use std::time::Duration;

use perm_parity::solve::Estimate;
use perm_parity::{Board, Goal, Limits, Method, Permutation, Position, Puzzle, Solver};
use puzzle_lab::puzzle_graph::{Blind, Outcome, Reason, Search, UnitFn, bfs};
use puzzle_lab::{Algorithm, Experiment, Measure, domains};
use wasm_bindgen::prelude::*;

type Checked = Result<(), JsError>;

/// An assertion whose text reaches JavaScript, as a panic's does not.
macro_rules! ensure {
    ($holds:expr) => {
        if !$holds {
            return Err(JsError::new(stringify!($holds)));
        }
    };
}

fn square(side: usize) -> Result<Puzzle, perm_parity::Error> {
    Ok(Puzzle::with_goal(Board::rectangle(side, side)?, Goal::Last)?)
}

#[wasm_bindgen]
pub fn check_the_core_and_its_limits() -> Checked {
    ensure!(bfs(1, |&n: &u32| [n + 1, n * 2], |&n| n == 100)?.lower_bound() == 8);
    let endless = UnitFn::new(|&n: &usize| [n + 1]);
    for (limits, reason) in [
        (Limits::new().max_time(Duration::from_millis(20)).max_threads(4), Reason::MaxTime),
        (Limits::new().max_memory(1 << 20), Reason::MaxMemory),
    ] {
        for name in ["bfs", "ida", "fringe", "rbfs"] {
            let search = Search::new(&endless, 0).limits(limits.clone());
            let estimate = puzzle_lab::puzzle_graph::EstimateFn(|&n: &usize| (1 << 30) - n);
            let report = name.parse::<Algorithm>()?.run(&search, |_| false, &estimate)?;
            ensure!(matches!(report.outcome(), Outcome::GaveUp(why) if why.reason == reason));
        }
    }
    ensure!(Search::new(&endless, 0).run("ida".parse()?, |&n| n == 9, &Blind)?.is_optimal());
    Ok(())
}

#[wasm_bindgen]
pub fn check_hourglasses() -> Checked {
    for (glasses, target) in [([4, 7], 9), ([97, 101], 10_u64.pow(18))] {
        ensure!(
            hourglass_core::Puzzle::new(&glasses, target)?.solve(&Limits::new())?.plan().is_some()
        );
    }
    Ok(())
}

#[wasm_bindgen]
pub fn check_gray_codes_and_rings() -> Checked {
    let code = gray_nary::Code::uniform(gray_nary::Kind::Reflected, 7, 20)?;
    ensure!(code.rank::<u64>(&code.unrank(1_u64 << 50)?)? == 1 << 50);
    let rings = gray_nary::rings::Rings::new(9)?;
    ensure!(
        Search::new(&rings, rings.all_on())
            .bfs(|at| *at == rings.all_off())?
            .solution()
            .map(|path| path.moves().len())
            == Some(341)
    );
    Ok(())
}

#[wasm_bindgen]
pub fn check_cross_and_crown() -> Checked {
    let table = cross_crown::Table::named("cross-crown")?;
    let puzzle = cross_crown::Puzzle::new(table.clone());
    ensure!(Search::new(&puzzle, table.start()).dense_census()?.total() == 625);
    let answer = puzzle.solve(&table.start(), &Limits::new())?;
    ensure!(answer.solution().map(|path| path.moves().len()) == Some(624));
    Ok(())
}

#[wasm_bindgen]
pub fn check_sliding_puzzles_by_each_method() -> Checked {
    let (puzzle, start) = (square(3)?, "8 6 7/2 5 4/3 0 1".parse::<Position>()?);
    let limits = Limits::new().max_nodes(1_000_000);
    for method in [Method::Quick, Method::Anytime, Method::Optimal] {
        let answer = Solver::new(puzzle.clone()).method(method).solve(&start, &limits)?;
        let moves = answer.into_moves().unwrap_or_default();
        ensure!(puzzle.verify(&start, &moves)?.is_solved());
        ensure!(method == Method::Quick || moves.len() == 31);
    }
    ensure!(puzzle.census(&Limits::new())?.total() == 181_440);
    Ok(())
}

#[wasm_bindgen]
pub fn check_tables_in_memory_but_not_in_files() -> Checked {
    let start: Position = "8 6 7/2 5 4/3 0 1".parse()?;
    let solver = || -> Result<_, perm_parity::Error> {
        let solver = Solver::new(square(3)?).method(Method::Optimal).estimate(Estimate::Tables);
        solver.partition([[1, 2, 3, 4], [5, 6, 7, 8]])
    };
    ensure!(
        solver()?.solve(&start, &Limits::new())?.into_moves().map(|moves| moves.len()) == Some(31)
    );
    let kept = solver()?.keep_tables("tables").solve(&start, &Limits::new());
    ensure!(kept.is_err_and(|error| error.to_string().contains("no files")));
    Ok(())
}

#[wasm_bindgen]
pub fn check_sizes_past_32_bits() -> Checked {
    let reversed = Permutation::new((0..100_000).rev().collect::<Vec<_>>())?;
    ensure!(reversed.inversions() == 4_999_950_000);
    ensure!(Board::rectangle(1 << 16, 1 << 16).is_err());
    ensure!(square(4)?.census(&Limits::new().max_memory(u64::MAX)).is_err());
    let large = square(300)?;
    ensure!(
        large
            .scrambles(1)
            .take(2)
            .all(|start| large.check(&start).is_ok_and(|verdict| verdict.is_solvable()))
    );
    Ok(())
}

#[wasm_bindgen]
pub fn check_the_laboratory() -> Checked {
    let domain = domains::Pancake::new(9)?;
    let strategies = ["astar".parse::<Algorithm>()?, "bae".parse()?, "bts".parse()?];
    let results =
        Experiment::new(&domain, domain.seeded(1).take(3)).strategies(strategies).run()?;
    ensure!(
        results.summaries().iter().all(|summary| summary.mean(Measure::CostRatio) == Some(1.0))
    );
    Ok(())
}
