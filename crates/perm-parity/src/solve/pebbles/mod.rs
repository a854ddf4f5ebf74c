//! The complete solver for components with two or more blanks.
//!
//! No legal move spoils a solvable position, so the work splits in two. Tokens are first placed
//! directly, which is short but may miss a few. Those are put right by [`exchange`]s, which swap
//! two tokens and leave all else as it was, and never fail.

mod exchange;
mod fork;
mod lane;
mod place;
mod relabel;
mod yard;

pub(crate) use relabel::homes;

use self::place::Placer;
use self::yard::{Labels, Yard};
use super::quick::Budget;
use crate::solvability::orbits::Orbits;
use crate::{BLANK, Cell, Error, Move, Position, Puzzle};

/// The blanks that are alone in their components, which [`solve`] leaves as they are.
pub(crate) fn lone_blanks(puzzle: &Puzzle, start: &Position) -> Vec<Cell> {
    if puzzle.blank_count() == 1 {
        return start.blanks().collect();
    }
    let orbits = Orbits::new(puzzle.board(), start.tokens());
    let cells = orbits.components().filter(|&(_, blanks)| blanks == 1).flat_map(|(cells, _)| cells);
    cells.copied().filter(|&cell| start.tokens()[cell] == BLANK).collect()
}

/// The moves that solve every component with two or more blanks, for a solvable `start`.
pub(crate) fn solve(
    puzzle: &Puzzle,
    start: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<Move>, Error> {
    let (board, start, goal) = (puzzle.board(), start.tokens(), puzzle.goal().tokens());
    let orbits = Orbits::new(board, goal);
    let labels = Labels::new(&orbits, start, goal);
    let yard = |position: &[_]| Yard::new(board, position.to_vec(), &labels.orbits, budget);
    let mut placer = Placer::new(yard(&labels.start), yard(&labels.goal));
    let mut moves = Vec::new();
    for (cells, blanks) in orbits.components() {
        if blanks < 2 || cells.iter().all(|&cell| start[cell] == goal[cell]) {
            continue;
        }
        let found = if cells.iter().all(|&cell| board.neighbours(cell).len() <= 2) {
            // The cells begin at an end, if there is one.
            lane::solve(cells, board.neighbours(cells[0]).len() == 2, start, goal, budget)?
        } else {
            placer.solve(cells, blanks)?
        };
        moves.extend(found);
        budget.check(moves.len() as u64)?;
    }
    Ok(moves)
}
