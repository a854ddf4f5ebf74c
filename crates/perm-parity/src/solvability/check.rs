use std::ops::Range;

use super::group::{Group, by_token};
use super::orbits::{Orbits, Seating};
use super::{Freedom, Obstacle, Verdict};
use crate::{BLANK, Cell, Error, Position, Puzzle, Token};

impl Puzzle {
    /// Decides whether `start` can reach the goal.
    ///
    /// The answer is exact on any board, with any number of blanks and any identical tokens. It
    /// takes time linear in the board, plus that of sorting the tokens, and searches nothing.
    ///
    /// # Errors
    /// If `start` does not fit the board, or its tokens are not the goal's.
    pub fn check(&self, start: &Position) -> Result<Verdict, Error> {
        self.admit(start)?;
        let (start, goal) = (start.tokens(), self.goal().tokens());
        let orbits = Orbits::new(self.board(), goal);
        if let Some(obstacle) = between_components(&orbits, start, goal) {
            return Ok(Verdict::Unsolvable(obstacle));
        }
        let (start, goal) = (orbits.seat(start), orbits.seat(goal));
        let mut freedom = Freedom::InOrder;
        for (group, seats) in orbits.iter() {
            let (ours, theirs) = (&start.tokens[seats.clone()], &goal.tokens[seats.clone()]);
            if ours != theirs && group.carry(ours, theirs).is_none() {
                return Ok(Verdict::Unsolvable(within(&orbits, &start, &goal, group, seats)));
            }
            freedom = match (freedom, group) {
                _ if ours.len() == 1 => freedom,
                (_, Group::Trivial) => freedom,
                (Freedom::InOrder, Group::Rotations) => Freedom::Rotation,
                (Freedom::InOrder, Group::Theta(_)) => Freedom::Theta,
                (Freedom::InOrder, Group::Even) => Freedom::EvenPermutation,
                (Freedom::InOrder, Group::Symmetric) => Freedom::AnyOrder,
                _ => Freedom::EachRegion,
            };
        }
        Ok(Verdict::Solvable(freedom))
    }
}

/// A token in the wrong component, or out of place in one without a blank.
fn between_components(orbits: &Orbits, start: &[Token], goal: &[Token]) -> Option<Obstacle> {
    let mut proper = orbits.components().filter(|(cells, _)| cells.len() < start.len());
    let disconnected = proper.find_map(|(cells, _)| {
        let on = |position: &[Token]| cells.iter().map(|&cell| position[cell]).collect::<Vec<_>>();
        let cell = cells[surplus(&on(start), &on(goal))?];
        Some(Obstacle::Disconnected { token: start[cell], cell })
    });
    disconnected.or_else(|| {
        let frozen = orbits.components().filter(|&(_, blanks)| blanks == 0);
        let cell = *frozen.flat_map(|(cells, _)| cells).find(|&&cell| start[cell] != goal[cell])?;
        Some(Obstacle::Frozen { token: start[cell], cell })
    })
}

/// Why the tokens on these seats cannot become the goal's.
fn within(
    orbits: &Orbits,
    start: &Seating,
    goal: &Seating,
    group: Group,
    seats: Range<usize>,
) -> Obstacle {
    let (ours, theirs) = (&start.tokens[seats.clone()], &goal.tokens[seats.clone()]);
    let cell: Cell = start.cells[seats.start];
    let (extra, missing) = match (group, surplus(ours, theirs).zip(surplus(theirs, ours))) {
        (Group::Trivial, _) => {
            let first = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
            (first, first)
        }
        (_, Some(pair)) => pair,
        (Group::Rotations, None) => return Obstacle::CyclicOrder { cell },
        (Group::Theta(_), None) => return Obstacle::Theta { cell },
        (Group::Even | Group::Symmetric, None) => return Obstacle::Parity { cell },
    };
    // Of the tokens like the missing one, name one that is itself where the goal has no use for it.
    let needed = theirs[missing];
    let is_spare = |seats: &Range<usize>| {
        let count =
            |side: &Seating| side.tokens[seats.clone()].iter().filter(|&&t| t == needed).count();
        count(start) > count(goal)
    };
    let spare = orbits
        .sets()
        .filter(is_spare)
        .flatten()
        .find(|&seat| start.tokens[seat] == needed)
        .expect("the start has the goal's tokens");
    let pair = [seats.start + extra, spare];
    Obstacle::CannotPass {
        tokens: pair.map(|seat| start.tokens[seat]),
        cells: pair.map(|seat| start.cells[seat]),
    }
}

/// The index of a token that `ours` has more of than `theirs`.
fn surplus(ours: &[Token], theirs: &[Token]) -> Option<usize> {
    if ours == theirs {
        return None;
    }
    let mut theirs = by_token(theirs).into_iter().map(|(token, _)| token).peekable();
    let unmatched = by_token(ours).into_iter().find(|&(token, _)| {
        while theirs.next_if(|&other| other < token).is_some() {}
        token != BLANK && theirs.next_if_eq(&token).is_none()
    });
    unmatched.map(|(_, index)| index as usize)
}
