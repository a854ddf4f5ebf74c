//! Telling identical tokens apart.

use puzzle_graph::{Meter, Reason};

use crate::board::CellBfs;
use crate::solvability::group::{Group, by_token, is_odd, shifts};
use crate::solvability::orbits::Orbits;
use crate::{BLANK, Cell, Position, Puzzle, Token};

/// For each cell of a solvable `start`, the goal cell that is to be the home of its token or blank.
///
/// The puzzle stays solvable with every token bound to its home, and homes are near where there is
/// a choice.
pub(super) fn homes(
    puzzle: &Puzzle,
    start: &Position,
    meter: &mut Meter,
) -> Result<Vec<Cell>, Reason> {
    let board = puzzle.board();
    if puzzle.blank_count() == 1 && puzzle.has_distinct_tokens() {
        return unique_homes(start, puzzle.goal(), meter);
    }
    let orbits = Orbits::new_within(board, puzzle.goal().tokens(), meter)?;
    let mut homes: Vec<_> = board.cells().collect();
    let blanks = |position: &Position| {
        let cells = orbits.components().flat_map(|(cells, _)| cells.iter().copied());
        cells.filter(|&cell| position.tokens()[cell] == BLANK).collect::<Vec<_>>()
    };
    for (blank, home) in blanks(start).into_iter().zip(blanks(puzzle.goal())) {
        homes[blank] = home;
    }
    let start = orbits.seat_within(start.tokens(), meter)?;
    let goal = orbits.seat_within(puzzle.goal().tokens(), meter)?;
    let mut bfs = CellBfs::new(board);
    // The seat of each goal cell that still waits for a token of the kind in hand.
    let mut waiting = vec![None::<u32>; homes.len()];
    for (group, seats) in orbits.iter() {
        let (ours, theirs) = (&start.tokens[seats.clone()], &goal.tokens[seats.clone()]);
        let (from, onto) = (&start.cells[seats.clone()], &goal.cells[seats]);
        let mut to = group.carry(ours, theirs).expect("the start is solvable");
        if group == Group::Rotations {
            let len = to.len();
            let least = shifts(ours, theirs).min_by_key(|&shift| shift.min(len - shift));
            to.sort_unstable();
            to.rotate_left(least.unwrap_or(0));
        } else if matches!(group, Group::Even | Group::Symmetric) {
            let sorted = by_token(ours);
            let kinds = || sorted.chunk_by(|a, b| a.0 == b.0).filter(|kind| kind.len() > 1);
            for kind in kinds() {
                let seats = kind.iter().map(|&(_, seat)| seat as usize);
                for seat in seats.clone() {
                    waiting[onto[to[seat] as usize]] = Some(to[seat]);
                }
                // Those that are home already choose first.
                let (home, away): (Vec<_>, _) =
                    seats.partition(|&seat| waiting[from[seat]].is_some());
                for seat in home.into_iter().chain(away) {
                    let is_waiting = |cell: Cell| waiting[cell].is_some();
                    let cell = bfs.find_within(board, [from[seat]], |_| true, is_waiting, meter)?;
                    to[seat] = cell.and_then(|cell| waiting[cell].take()).expect("one is waiting");
                }
            }
            if group == Group::Even
                && let Some(twins) = kinds().next().filter(|_| is_odd(&to))
            {
                to.swap(twins[0].1 as usize, twins[1].1 as usize);
            }
        }
        for (&cell, seat) in from.iter().zip(to) {
            homes[cell] = onto[seat as usize];
        }
    }
    Ok(homes)
}

/// The homes where there is no choice.
fn unique_homes(start: &Position, goal: &Position, meter: &mut Meter) -> Result<Vec<Cell>, Reason> {
    let sorted = by_token(goal.tokens());
    let home = |&token: &Token| {
        // Tokens are mostly numbered without gaps.
        let direct = sorted.get(token as usize).filter(|entry| entry.0 == token);
        let entry = direct.unwrap_or_else(|| &sorted[sorted.partition_point(|e| e.0 < token)]);
        meter.tick().map(|()| Cell::new(entry.1 as usize))
    };
    start.tokens().iter().map(home).collect()
}
