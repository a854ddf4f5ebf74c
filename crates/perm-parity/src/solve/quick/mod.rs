//! A solution to any solvable position, in polynomial time.
//!
//! With one blank, each block is drafted by retiring its ears (`block`), and the draft's last few
//! dozen cells are then searched again with a beam (`route`).

mod block;
mod budget;
mod compass;
mod ears;
mod fill;
mod flood;
mod lone;
mod part;
mod route;
mod shorten;
mod slider;
mod small;
mod theta;

use puzzle_graph::{Limits, Stats};

pub(crate) use self::budget::Budget;
pub(crate) use self::flood::Flood;
use self::route::Route;
use super::pebbles;
use crate::{Error, Move, Position, Puzzle};

/// Moves from `start`, which must be solvable, to the goal.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    limits: &Limits,
) -> Result<(Vec<Move>, Stats), Error> {
    let budget = Budget::new(limits);
    let mut route = Route::new(&budget);
    let blanks = pebbles::lone_blanks(puzzle, start);
    if blanks.len() < puzzle.blank_count() {
        route.add(pebbles::solve(puzzle, start, &budget)?)?;
    }
    if !blanks.is_empty() {
        let homes = pebbles::homes(puzzle, start, &budget)?;
        lone::solve(puzzle.board(), &homes, &blanks, &mut route)?;
    }
    let mut moves = route.finish();
    shorten::shorten(start, &mut moves, &budget);
    Ok((moves, budget.stats()))
}
