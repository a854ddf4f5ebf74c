//! The complete solver for components with two or more blanks.
//!
//! No legal move spoils a solvable position, so the work splits in two. Tokens are first placed
//! directly, which is short but may miss a few. Those are put right by [`exchange`]s, which swap
//! two tokens and leave all else as it was, and never fail.
//!
//! On a path or a cycle each token goes straight to its place. Elsewhere cells are filled from the
//! outside in, and goal cells that are blank are filled for as long as their blanks are needed. On a
//! grid with few blanks a token takes about four moves for each step from its goal, and with half
//! the cells blank fewer than two. A cycle of `n` cells with one side cell and two blanks takes about
//! `n³/2` moves.

mod exchange;
mod fork;
mod lane;
mod paths;
mod place;
mod state;

use puzzle_graph::{Budget, Reason};

use self::place::Placer;
use self::state::{Labels, PebbleState};
use crate::solvability::orbits::Orbits;
use crate::solve::short::move_memory::claim_moves;
use crate::{Move, Position, Puzzle};

/// The moves that solve every component with two or more blanks, for a solvable `start`.
pub(super) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    budget: &Budget,
) -> Result<Vec<Move>, Reason> {
    let (board, start, goal) = (puzzle.board(), start.tokens(), puzzle.goal().tokens());
    let mut meter = budget.meter();
    let orbits = Orbits::new_within(board, goal, &mut meter)?;
    let labels = Labels::new(&orbits, start, goal, &mut meter)?;
    let state = |position: &[_]| PebbleState::new(board, position.to_vec(), &labels, budget);
    let mut placer = Placer::new(state(&labels.start), state(&labels.goal));
    let mut moves = Vec::new();
    for (cells, blanks) in orbits.components() {
        if blanks < 2 || cells.iter().all(|&cell| start[cell] == goal[cell]) {
            continue;
        }
        let found = if cells.iter().all(|&cell| board.neighbours(cell).len() <= 2) {
            // The cells begin at an end, if there is one.
            lane::solve(cells, board.neighbours(cells[0]).len() == 2, start, goal, budget.meter())?
        } else {
            placer.solve(cells, blanks)?
        };
        claim_moves(&mut meter, found.len() as u64)?;
        moves.extend(found);
    }
    Ok(moves)
}
