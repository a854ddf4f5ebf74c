//! Telling identical tokens apart.

use crate::solvability::group::{Group, by_token, is_odd, shifts};
use crate::solvability::orbits::Orbits;
use crate::solve::quick::{Budget, Flood};
use crate::{BLANK, Cell, Error, Position, Puzzle};

/// For each cell of a solvable `start`, the goal cell that is to be the home of its token or blank.
///
/// The puzzle stays solvable with every token bound to its home, and homes are near where there is
/// a choice.
pub(crate) fn homes(
    puzzle: &Puzzle,
    start: &Position,
    budget: &Budget<'_>,
) -> Result<Vec<Cell>, Error> {
    let board = puzzle.board();
    let orbits = Orbits::new(board, puzzle.goal().tokens());
    let mut homes: Vec<_> = board.cells().collect();
    let blanks = |position: &Position| {
        let cells = orbits.components().flat_map(|(cells, _)| cells.iter().copied());
        cells.filter(|&cell| position.tokens()[cell] == BLANK).collect::<Vec<_>>()
    };
    for (blank, home) in blanks(start).into_iter().zip(blanks(puzzle.goal())) {
        homes[blank] = home;
    }
    let (start, goal) = (orbits.seat(start.tokens()), orbits.seat(puzzle.goal().tokens()));
    let mut flood = Flood::new(board);
    // The seat of each goal cell that still waits for a token of the kind in hand.
    let mut waiting = vec![None; homes.len()];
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
                    let cell =
                        flood.spread(board, [from[seat]], |_| true, |at| waiting[at].is_some());
                    to[seat] = waiting[cell].take().expect("it was waiting");
                    budget.check(0)?;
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
