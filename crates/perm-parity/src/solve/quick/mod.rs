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
use crate::{Cell, Error, Move, Position, Puzzle};

/// Moves from `start`, which must be solvable, to the goal.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    limits: &Limits,
) -> Result<(Vec<Move>, Stats), Error> {
    let budget = Budget::new(limits);
    let mut route = Route::new(&budget);
    let mut at = vec![Cell::new(0); start.tokens().len()];
    for cell in puzzle.board().cells() {
        at[puzzle.goal().tokens()[cell] as usize] = cell;
    }
    let homes: Vec<Cell> = start.tokens().iter().map(|&t| at[t as usize]).collect();
    let blanks: Vec<Cell> = start.blanks().collect();
    lone::solve(puzzle.board(), &homes, &blanks, &mut route)?;
    let mut moves = route.finish();
    shorten::shorten(start, &mut moves, &budget);
    Ok((moves, budget.stats()))
}
