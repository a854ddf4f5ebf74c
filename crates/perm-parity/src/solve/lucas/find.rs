//! The search for a tour: short tries at each length and garage, the longest tours first.

use puzzle_graph::{Budget, Limits, Meter, Reason};

use super::paths::{Demands, Paths};
use super::tour::{SHORTEST, home, sides};
use super::{Tour, TourError};
use crate::solvability::blocks::Blocks;
use crate::solvability::poll::Poll;
use crate::{Board, Cell, Error, Puzzle};

const DEFAULT_NODES: u64 = 5_000_000;
/// The board's depth-first forest, which outweighs the sides and distances that follow it.
const BYTES_PER_CELL: usize = 44;

/// A tour that leaves out just the cells in `filled`, or with `None` as few as it can.
pub(super) fn find(
    puzzle: &Puzzle,
    filled: Option<&[Cell]>,
    limits: &Limits,
) -> Result<Tour, Error> {
    let budget =
        Budget::new(&limits.clone().max_nodes(limits.node_limit().unwrap_or(DEFAULT_NODES)));
    let found = search(puzzle, home(puzzle)?, filled, &budget);
    found.map_err(|reason| Error::GaveUp { reason, stats: budget.stats() })?
}

fn search(
    puzzle: &Puzzle,
    home: Cell,
    filled: Option<&[Cell]>,
    budget: &Budget,
) -> Result<Result<Tour, Error>, Reason> {
    let (board, meter) = (puzzle.board(), &mut budget.meter());
    let cells = board.cell_count();
    meter.claim(cells * BYTES_PER_CELL)?;
    if Blocks::new_within(board, [home], |_| true, meter)?
        .iter()
        .all(|block| block.cells.len() + 1 < cells)
    {
        return Ok(Err(TourError::NoTour.into()));
    }
    let sides = sides(board, meter)?;
    let (is_exact, filled, sides) =
        (filled.is_some(), filled.unwrap_or_default(), sides.as_deref());
    let mut is_filled = vec![false; cells];
    for &cell in filled {
        is_filled[cell] = true;
    }
    let most = cells - filled.len();
    let on_side_1 =
        sides.map(|sides| board.cells().filter(|&c| sides[c] == 1 && !is_filled[c]).count());
    // A tour of a bipartite board alternates between its sides.
    let spare = |length: usize| match on_side_1 {
        None => Some([most - length, 0]),
        Some(_) if length % 2 == 1 => None,
        Some(odd) => Some([(most - odd).checked_sub(length / 2)?, odd.checked_sub(length / 2)?]),
    };
    let lengths = (SHORTEST..=most).rev().take(if is_exact { 1 } else { most });
    let demands = lengths
        .filter_map(|length| Some(Demands { home, filled, sides, length, spare: spare(length)? }));
    // A try that succeeds seldom backtracks far, so many short ones beat one long one.
    let (mut garages, mut share) = (64_usize, 20 * cells as u64 + 2_000);
    loop {
        let openings = openings(board, garages, |cell| !is_filled[cell], meter)?;
        if openings.is_empty() {
            return Ok(Err(TourError::NoTour.into()));
        }
        let mut is_exhaustive = openings.len() < garages;
        for demands in demands.clone() {
            for &opening in &openings {
                match attempt(puzzle, demands, opening, share, meter)? {
                    Attempt::Ended(result) => return Ok(result),
                    Attempt::Exhausted => {}
                    Attempt::CutShort => is_exhaustive = false,
                }
            }
        }
        if is_exhaustive {
            return Ok(Err(TourError::NoTour.into()));
        }
        (garages, share) = (garages.saturating_mul(4), share.saturating_mul(4));
    }
}

enum Attempt {
    Ended(Result<Tour, Error>),
    /// No such tour begins with this garage.
    Exhausted,
    /// Its share of the nodes ran out.
    CutShort,
}

fn attempt(
    puzzle: &Puzzle,
    demands: Demands,
    opening: [Cell; 4],
    share: u64,
    meter: &mut Meter,
) -> Result<Attempt, Reason> {
    let paths = Paths::new(puzzle.board(), demands, opening, meter)?;
    let (start, limits) = (paths.start(meter)?, meter.limits());
    let nodes = limits.node_limit().map_or(share, |left| left.min(share));
    match paths.first_tour(puzzle, start, limits.max_nodes(nodes)).transpose() {
        None => Ok(Attempt::Exhausted),
        Some(Err(Error::GaveUp { reason: Reason::MaxNodes, .. })) if nodes == share => {
            Ok(Attempt::CutShort)
        }
        Some(Err(Error::GaveUp { reason, .. })) => Err(reason),
        Some(result) => Ok(Attempt::Ended(result)),
    }
}

/// Up to `count` paths of four open cells whose ends are joined, each in one direction.
pub(super) fn openings<P: Poll>(
    board: &Board,
    count: usize,
    is_open: impl Fn(Cell) -> bool,
    poll: &mut P,
) -> Result<Vec<[Cell; 4]>, P::Stop> {
    let around = |cell| board.neighbours(cell).iter().copied();
    let mut found = Vec::new();
    for (a, d) in board.edges() {
        for b in around(a).filter(|&b| b != d) {
            // Scanning the shorter list keeps a hub from costing its degree for each of its edges.
            let (few, many) = if around(b).len() < around(d).len() { (b, d) } else { (d, b) };
            for c in around(few) {
                poll.tick()?;
                if c != a && board.has_edge(many, c) && [a, b, c, d].into_iter().all(&is_open) {
                    found.push([a, b, c, d]);
                }
                if found.len() == count {
                    return Ok(found);
                }
            }
        }
    }
    Ok(found)
}
