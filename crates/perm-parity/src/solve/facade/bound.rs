//! A lower bound on the moves from a position, in bounded time on any board.

use puzzle_graph::{Meter, Reason};

use crate::{BLANK, Board, Position, Puzzle, Token};

/// The cells and edges that may be visited to find distances.
const AFFORDABLE_STEPS: usize = 1 << 24;

/// At most the tokens' summed distances from the goal, and just that on a rectangle with the usual
/// tokens or on a board that is not large. If a limit comes first, it gives the sum so far.
pub(super) fn distance_bound(puzzle: &Puzzle, start: &Position, meter: &mut Meter) -> u64 {
    let (mut start, mut goal, mut sum) = (start.tokens(), puzzle.goal().tokens(), 0);
    // Each cell that a partial goal wants needs a token of its own, so there the roles are swapped.
    let wanted: Vec<_>;
    if puzzle.is_partial() {
        wanted = puzzle.board().cells().map(|cell| puzzle.wanted(cell).unwrap_or(BLANK)).collect();
        (start, goal) = (&wanted, start);
    }
    let is_numbered = || goal.iter().all(|&token| (token as usize) < goal.len());
    let _ = match puzzle.board().rectangle_size() {
        Some((_, cols)) if puzzle.has_distinct_tokens() && is_numbered() => {
            add_manhattan(goal, start, cols, &mut sum, meter)
        }
        _ => add_searched(puzzle.board(), goal, start, &mut sum, meter),
    };
    sum
}

fn add_manhattan(
    goal: &[Token],
    start: &[Token],
    cols: usize,
    sum: &mut u64,
    meter: &mut Meter,
) -> Result<(), Reason> {
    meter.claim(size_of_val(goal))?;
    let mut homes = vec![0; goal.len()];
    for (cell, &token) in (0_u32..).zip(goal) {
        meter.tick()?;
        homes[token as usize] = cell;
    }
    let cols = cols as u32;
    for (cell, &token) in (0_u32..).zip(start).filter(|&(_, &token)| token != BLANK) {
        meter.tick()?;
        let home = homes[token as usize];
        *sum +=
            u64::from((cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols));
    }
    Ok(())
}

/// Each token that is out of place counts one, and as many kinds as is affordable their distance.
fn add_searched(
    board: &Board,
    goal: &[Token],
    start: &[Token],
    sum: &mut u64,
    meter: &mut Meter,
) -> Result<(), Reason> {
    let misplaced = || board.cells().filter(|&cell| ![BLANK, goal[cell]].contains(&start[cell]));
    *sum = misplaced().count() as u64;
    let affordable = AFFORDABLE_STEPS / (board.cell_count() + board.edge_count());
    let mut kinds: Vec<_> = misplaced().take(affordable).map(|cell| start[cell]).collect();
    kinds.sort_unstable();
    kinds.dedup();
    meter.claim(2 * size_of_val(goal))?;
    for token in kinds {
        meter.tick()?;
        let distances = board.distances_from(board.cells().filter(|&cell| goal[cell] == token));
        let own = misplaced().filter(|&cell| start[cell] == token);
        *sum += own.map(|cell| u64::from(distances[cell]) - 1).sum::<u64>();
    }
    Ok(())
}
