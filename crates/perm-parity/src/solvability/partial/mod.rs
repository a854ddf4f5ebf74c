//! The verdict on a partial goal: whether any position that meets it can be reached.
//!
//! Once the blanks are placed, every wanted token has a seat, and each orbit either can fill its
//! seats or cannot. So the only choice is where the blanks go. A placing is known by the number of
//! blanks in each subtree of the forest, and a cell's seat depends on one such count, or on a few.
//!
//! A placing that fails therefore gives a *conflict*: ranges of counts that cannot all hold. If
//! there is one way out of it, that narrows the ranges for good, and with distinct tokens there
//! nearly always is. Otherwise each way is tried. Where identical tokens lie in different orbits,
//! choosing among them is a packing problem, and so the tries are counted.

mod conflict;
mod line;
mod placing;

use puzzle_graph::{Meter, Reason};

use self::conflict::{Conflict, Seats};
use self::placing::{Bound, Placing};
use super::Obstacle;
use super::orbits::Orbits;
use crate::{BLANK, Cell, Puzzle, Token};

/// The cells that all tries together may visit: about a minute's work.
pub(super) const MOST_WORK: u64 = 1 << 30;

/// A position that meets the goal and can be reached, or why there is none.
pub(super) type Completion = Result<Vec<Token>, Obstacle>;

/// `None` if the tries visit more than `most_work` cells.
pub(super) fn complete(
    puzzle: &Puzzle,
    start: &[Token],
    most_work: u64,
    meter: &mut Meter,
) -> Result<Option<Completion>, Reason> {
    let board = puzzle.board();
    let mut wanted: Vec<_> = board.cells().map(|cell| puzzle.wanted(cell)).collect();
    let orbits = Orbits::new_within(board, start, meter)?;
    // Blames a wanted cell: the one that is named, or else the first of these.
    let refusal = |cells: &[Cell]| {
        let blame = |cell| Some(Obstacle::Unplaceable { token: puzzle.wanted(cell)?, cell });
        Ok(cells.iter().copied().chain(board.cells()).find_map(blame).map(Err))
    };
    for (cells, blanks) in orbits.components() {
        let is_line = blanks > 0 && cells.iter().all(|&cell| board.neighbours(cell).len() <= 2);
        let is_ring = board.neighbours(cells[0]).len() == 2;
        if is_line && !line::fill(cells, is_ring, start, &mut wanted, meter)? {
            return refusal(cells);
        }
    }
    let seats = Seats::new(board, &orbits, start, &wanted, meter)?;
    let mut placing = Placing::new(&orbits, start, &wanted);
    // The ways not yet tried, each with the number of bounds that hold before it.
    let mut untried: Vec<(usize, Vec<Bound>)> = Vec::new();
    let (mut component, mut blamed) = (None, None);
    for _ in 0..=most_work / start.len() as u64 {
        if let Err(cells) = placing.choose(meter)? {
            blamed = blamed.or(cells.iter().copied().find(|&cell| puzzle.wanted(cell).is_some()));
        } else {
            let conflicts = match seats.fill(&placing, meter)? {
                Ok(goal) => return Ok(Some(Ok(goal))),
                Err(conflicts) => conflicts,
            };
            // Components are independent, so one that is settled is never tried again.
            let first = conflicts.iter().map(|conflict| conflict.component).min();
            if std::mem::replace(&mut component, first) != first {
                untried.clear();
            }
            let is_due = |one: &&Conflict| untried.is_empty() || Some(one.component) == first;
            let ways = |one: &Conflict| (one.component, placing.ways_out(&one.bounds), one.cell);
            let all: Vec<_> = conflicts.iter().filter(is_due).map(ways).collect();
            let tightest =
                all.iter().min_by_key(|(own, ways, _)| (ways.len().min(2), *own, ways.len()));
            let (_, ways, cell) = tightest.expect("the first component has a conflict");
            blamed = Some(*cell);
            if ways.len() == 1 {
                let forced = all.iter().filter(|(_, ways, _)| ways.len() == 1);
                forced.for_each(|(_, ways, _)| placing.narrow(&ways[0]));
                continue;
            }
            untried.extend(ways.iter().map(|way| (placing.depth(), way.clone())));
        }
        let Some((depth, way)) = untried.pop() else { return refusal(blamed.as_slice()) };
        placing.undo_to(depth);
        placing.narrow(&way);
    }
    Ok(None)
}

/// Whether a cell that wants this must hold a token.
fn wants_token(wanted: Option<Token>) -> Option<Token> {
    wanted.filter(|&token| token != BLANK)
}
