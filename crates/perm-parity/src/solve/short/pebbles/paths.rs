//! Paths between cells that are both known, where a plain breadth-first search would be slow.

use puzzle_graph::{Budget, Meter, Outcome, Reason, Search, UnitFn};

use crate::board::CellBfs;
use crate::solve::short::landmarks::Landmarks;
use crate::{Board, Cell};

/// A cell with more neighbours is a hub, which a search should not expand if it can help it.
pub(super) const HUB_DEGREE: usize = 64;

/// A shortest path over open cells, by A\*.
pub(super) fn guided(
    board: &Board,
    landmarks: &Landmarks,
    [from, to]: [Cell; 2],
    is_open: &[bool],
    budget: &Budget,
) -> Result<Option<Vec<Cell>>, Reason> {
    let cells = UnitFn::new(|&cell: &Cell| {
        board.neighbours(cell).iter().copied().filter(|&next| is_open[next])
    });
    let search = Search::new(&cells, from).limits(budget.limits().unlimited_nodes());
    let report =
        search.astar(|&cell| cell == to, |&cell| landmarks.least_distance(cell, to) as usize);
    match report.expect("distances on a board are valid costs").into_outcome() {
        Outcome::Found(path) => Ok(Some(path.into_states())),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp(stop) => Err(stop.reason),
    }
}

/// Goes on with a search that has begun, and meets it with one from some of its ends. The side
/// with fewer edges advances, so that they meet on a hub without either expanding it.
///
/// The path goes back to a source, from the only cell on it that `is_end` accepts.
pub(super) fn bidirectional(
    board: &Board,
    [forward, backward]: [&mut CellBfs; 2],
    is_open: &dyn Fn(Cell) -> bool,
    is_end: &dyn Fn(Cell) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>, Reason> {
    let edges = |bfs: &CellBfs| -> usize {
        bfs.frontier().iter().map(|&cell| board.neighbours(cell).len()).sum()
    };
    let (near, far) = loop {
        let (ahead, behind) = (edges(forward), edges(backward));
        if ahead == 0 {
            return Ok(None);
        }
        let (ours, theirs) = (forward.frontier(), backward.frontier());
        if ours.len().saturating_mul(theirs.len()) < ahead.min(behind) / HUB_DEGREE {
            let mut pairs = ours.iter().flat_map(|&a| theirs.iter().map(move |&b| (a, b)));
            if let Some(hubs) = pairs.find(|&(a, b)| board.has_edge(a, b)) {
                break hubs;
            }
        }
        let is_backward = (1..ahead).contains(&behind);
        (0..=if is_backward { behind } else { ahead } / HUB_DEGREE)
            .try_for_each(|_| meter.tick())?;
        let met = if is_backward {
            let is_met = |cell| forward.has_visited(cell);
            backward.advance(board, |cell| is_open(cell) || is_met(cell), is_met)
        } else {
            forward.advance(board, is_open, |cell| is_end(cell) || backward.has_visited(cell))
        };
        if let Some(cell) = met {
            break (cell, cell);
        }
    };
    let mut path = Vec::new();
    if !is_end(near) {
        path.extend(backward.path_back(board, far).skip(usize::from(near == far)));
        path.truncate(path.iter().take_while(|&&cell| !is_end(cell)).count() + 1);
        path.reverse();
    }
    path.extend(forward.path_back(board, near));
    Ok(Some(path))
}
