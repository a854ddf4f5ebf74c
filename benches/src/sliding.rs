//! `perm-parity` on rectangles, beside hand-written code and `pathfinding`.

use std::ops::ControlFlow;

use perm_parity::solve::Estimate;
use perm_parity::solve::space::{Packed16, PackedSpace};
use perm_parity::{Board, Goal, Method, Position, Puzzle, Solver};
use puzzle_graph::{Limits, Search, Strategy};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::Contest;
use crate::fifteen::{KORF_FIRST, Tiles, hand_written_ida, peer_astar, peer_census, peer_ida};

pub(crate) fn rectangle(rows: usize, cols: usize) -> Puzzle {
    Puzzle::with_goal(Board::rectangle(rows, cols).expect("a small board"), Goal::First)
        .expect("any board has it")
}

fn tiles(position: &Position) -> Tiles {
    std::array::from_fn(|cell| position.tokens()[cell] as u8)
}

/// The sum of the lengths that a new solver finds.
fn solve(strategy: Strategy, estimate: Estimate, starts: &[Tiles], threads: usize) -> u64 {
    let starts: Vec<_> =
        starts.iter().flat_map(|start| Position::new(start.map(u32::from))).collect();
    let solver =
        Solver::new(rectangle(4, 4)).method(Method::Optimal).strategy(strategy).estimate(estimate);
    let mut total = 0;
    solver.solve_each(&starts, &Limits::new().max_threads(threads), |answer| {
        total += answer
            .ok()
            .and_then(perm_parity::Answer::into_moves)
            .map_or(0, |moves| moves.len() as u64);
        ControlFlow::Continue(())
    });
    total
}

/// The length that IDA\* finds on the public space and estimate, called from this crate.
fn solve_by_parts(start: &Tiles) -> Result<u64, perm_parity::Error> {
    let space = PackedSpace::<Packed16>::new(rectangle(4, 4))?;
    let (start, goal) = (space.pack(&Position::new(start.map(u32::from))?)?, space.goal());
    let report = Search::new(&space.pruned(0, &Limits::new())?, start)
        .ida_with(|state| *state == goal, &space.distance_to(&goal))?;
    Ok(report.lower_bound().into())
}

/// Ten ends of seeded walks, easy enough for A\*.
pub fn easy_starts(seed: u64) -> Vec<Tiles> {
    let (puzzle, mut random) = (rectangle(4, 4), ChaCha8Rng::seed_from_u64(seed));
    let mut walk = || {
        let mut at = puzzle.goal().clone();
        for _ in 0..220 {
            let step = at.moves(puzzle.board()).choose(&mut random);
            let _ = step.map(|step| at.apply(puzzle.board(), step));
        }
        tiles(&at)
    };
    let is_moderate = |start: &Tiles| (500_000..3_000_000).contains(&hand_written_ida(start).1);
    std::iter::repeat_with(&mut walk).filter(is_moderate).take(10).collect()
}

/// A census on this many threads, against `pathfinding` on one.
pub fn census(rows: usize, cols: usize, threads: usize) -> Contest {
    let ours = move || {
        rectangle(rows, cols)
            .census(&Limits::new().max_threads(threads))
            .map_or(0, |census| census.total())
    };
    Contest::new(format!("census of {rows}x{cols}"), ours, move || peer_census(rows, cols))
}

/// The contests that take seconds at most. A\* and IDA\* meet `pathfinding` on `easy`.
pub fn contests(easy: &'static [Tiles]) -> Vec<Contest> {
    let korf = |threads| move || solve(Strategy::Ida, Estimate::Distance, &[KORF_FIRST], threads);
    let ours = |strategy| move || solve(strategy, Estimate::Distance, easy, 1);
    vec![
        Contest::new("IDA*, Korf's first", korf(1), || hand_written_ida(&KORF_FIRST).0)
            .against("hand-written"),
        Contest::new(
            "IDA* on the public parts",
            || solve_by_parts(&KORF_FIRST).unwrap_or(0),
            korf(1),
        )
        .against("Solver"),
        Contest::new("IDA* on two threads", korf(2), korf(1)).against("one thread"),
        Contest::new("IDA*, fifteen puzzle", ours(Strategy::Ida), || {
            easy.iter().map(peer_ida).sum()
        }),
        Contest::new("A*, fifteen puzzle", ours(Strategy::AStar), || {
            easy.iter().map(peer_astar).sum()
        }),
        census(2, 5, 1),
    ]
}

/// Solves a hundred seeded, uniformly random fifteen puzzles from nothing, on all cores.
pub fn hundred_random() -> u64 {
    let starts: Vec<_> =
        rectangle(4, 4).scrambles(1).take(100).map(|start| tiles(&start)).collect();
    solve(Strategy::Ida, Estimate::Tables, &starts, usize::MAX)
}
