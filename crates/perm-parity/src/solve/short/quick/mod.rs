//! A solution to any solvable position, in polynomial time.
//!
//! A complete method makes a *draft*: `block` where a component has one blank, and `pebbles` where
//! it has more. Beams then solve again as much of it as they can hold (`route`).

mod block;
mod ears;
mod fill;
mod homes;
mod lone;
mod part;
mod partial;
mod route;
mod slider;
mod small_core;
mod theta;

use puzzle_graph::{Budget, Limits, Meter, Reason, Stats};

use self::homes::homes;
use self::route::Route;
use super::beam::{self, Effort, Problem};
use super::detours::remove_detours;
use super::pebbles;
use crate::solvability::orbits::Orbits;
use crate::{BLANK, Cell, Error, Move, Position, Puzzle};

/// The nodes at which the beams of [`solve`] aim.
pub(crate) const NODES: u64 = 4_000_000;
/// On a larger board they see so little of it that they get a quarter of the nodes.
const LARGE_CELLS: usize = 4 * beam::MAX_CELLS;
/// The memory to which the beams are fitted, so that no limit of 64 MiB or more changes a move.
const BEAM_BYTES: u64 = 24 << 20;

/// What a draft holds beside its moves, as measured on grids, trees and dense graphs.
const BYTES_PER_CELL: usize = 160;
const BYTES_PER_EDGE: usize = 16;

/// Moves from `start`, which must be solvable, to the goal. Once there is a draft, a limit only
/// ends the work on it.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    limits: &Limits,
) -> Result<(Vec<Move>, Stats), Error> {
    let budget = Budget::new(limits);
    let nodes = if puzzle.board().cell_count() > LARGE_CELLS { NODES / 4 } else { NODES };
    let nodes = limits.node_limit().map_or(nodes, |limit| nodes.min(limit - limit / 4));
    let effort = Effort::new(nodes, BEAM_BYTES.min(limits.memory_limit() / 2));
    match solve_with(puzzle, start, effort, usize::MAX, &budget) {
        Ok(moves) => Ok((moves, budget.stats())),
        Err(reason) => Err(Error::GaveUp { reason, stats: budget.stats() }),
    }
}

/// As [`solve`], with beams that aim at fewer moves than `bound`. With no effort it is the bare
/// draft.
pub(crate) fn solve_with(
    puzzle: &Puzzle,
    start: &Position,
    effort: Effort,
    bound: usize,
    budget: &Budget,
) -> Result<Vec<Move>, Reason> {
    if puzzle.is_partial() {
        return partial::solve(puzzle, start, effort, budget, &|whole, start, effort| {
            solve_with(whole, start, effort, usize::MAX, budget)
        });
    }
    let board = puzzle.board();
    let mut meter = budget.meter();
    meter.tick()?;
    let cell_bytes = board.cell_count().saturating_mul(BYTES_PER_CELL);
    meter.claim(cell_bytes.saturating_add(board.edge_count().saturating_mul(BYTES_PER_EDGE)))?;

    let mut route = Route::new(budget, !effort.is_spent());
    let blanks = lone_blanks(puzzle, start, &mut meter)?;
    if blanks.len() < puzzle.blank_count() {
        route.add(pebbles::solve(puzzle, start, budget)?)?;
    }
    if !blanks.is_empty() {
        lone::solve(board, &homes(puzzle, start, &mut meter)?, &blanks, &mut route)?;
    }
    let (mut moves, _their_memory) = route.finish(effort, bound);
    remove_detours(start, &mut moves, budget);

    if blanks.len() < puzzle.blank_count()
        && !effort.is_spent()
        && board.cell_count() <= beam::MAX_CELLS
    {
        let bound = bound.min(moves.len());
        let other = beam_among_blanks(puzzle, start, effort, bound, budget).ok();
        moves = other.filter(|other| other.len() < moves.len()).unwrap_or(moves);
    }
    // No step above can spoil a solution unless it has a bug, and then a panic is the lesser evil.
    let mut end = start.clone();
    if moves.iter().all(|&step| {
        end.apply(board, step).expect("a solution's moves are legal");
        meter.tick().is_ok()
    }) {
        assert!(end == *puzzle.goal(), "a solution ends at the goal");
    }
    Ok(moves)
}

/// The blanks that are alone in their components.
fn lone_blanks(puzzle: &Puzzle, start: &Position, meter: &mut Meter) -> Result<Vec<Cell>, Reason> {
    if puzzle.blank_count() == 1 {
        return Ok(start.blanks().collect());
    }
    let orbits = Orbits::new_within(puzzle.board(), start.tokens(), meter)?;
    let cells = orbits.components().filter(|&(_, blanks)| blanks == 1).flat_map(|(cells, _)| cells);
    Ok(cells.copied().filter(|&cell| start.tokens()[cell] == BLANK).collect())
}

/// One beam over a whole board with several blanks, and a draft for whatever it leaves.
fn beam_among_blanks(
    puzzle: &Puzzle,
    start: &Position,
    effort: Effort,
    bound: usize,
    budget: &Budget,
) -> Result<Vec<Move>, Reason> {
    let homes = homes(puzzle, start, &mut budget.meter())?.into_iter().zip(start.tokens());
    let homes = homes.map(|(home, &token)| (token != BLANK).then_some(home)).collect();
    let problem = Problem { board: puzzle.board(), homes, bound };
    let mut moves = beam::search(&problem, &mut { effort }, budget.meter())?;
    let mut rest = start.clone();
    for &step in &moves {
        rest.apply(puzzle.board(), step).expect("the beam's moves are legal");
    }
    moves.extend(solve_with(puzzle, &rest, Effort::NONE, usize::MAX, budget)?);
    remove_detours(start, &mut moves, budget);
    Ok(moves)
}
