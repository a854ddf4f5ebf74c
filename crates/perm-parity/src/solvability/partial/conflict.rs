//! Filling the orbits' seats as a partial goal wants them, or finding what rules a placing out.

use std::collections::BTreeMap;

use puzzle_graph::{Meter, Reason};

use super::placing::{Bound, Placing};
use crate::solvability::group::Group;
use crate::solvability::orbits::Orbits;
use crate::{BLANK, Board, Cell, Token};

/// Bounds that the last placing keeps to, and that no placing which serves can all keep to.
pub(super) struct Conflict {
    pub(super) bounds: Vec<Bound>,
    /// A cell that cannot have what it wants.
    pub(super) cell: Cell,
    pub(super) component: usize,
}

pub(super) struct Seats<'a> {
    board: &'a Board,
    orbits: &'a Orbits,
    wanted: &'a [Option<Token>],
    /// The start's token on each seat.
    tokens: Vec<Token>,
    /// Each cell's component, and the blanks there.
    components: Vec<(u32, i32)>,
    /// For a cell between the ends of a corridor: its steps from the top, and those of the bottom.
    steps: Vec<Option<(i32, i32)>>,
}

impl<'a> Seats<'a> {
    pub(super) fn new(
        board: &'a Board,
        orbits: &'a Orbits,
        start: &[Token],
        wanted: &'a [Option<Token>],
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let mut components = vec![(0, 0); start.len()];
        for (index, (cells, blanks)) in (0..).zip(orbits.components()) {
            for &cell in cells {
                components[cell] = (index, blanks as i32);
            }
        }
        let mut steps = vec![None; start.len()];
        for cells in orbits.corridors() {
            for (&cell, down) in cells[..cells.len() - 1].iter().zip(1..) {
                steps[cell] = Some((down, cells.len() as i32));
            }
        }
        let tokens = orbits.seat_within(start, meter)?.tokens;
        Ok(Self { board, orbits, wanted, tokens, components, steps })
    }

    /// A reachable position that has this placing and meets the goal, or else some conflicts.
    pub(super) fn fill(
        &self,
        placing: &Placing<'_>,
        meter: &mut Meter,
    ) -> Result<Result<Vec<Token>, Vec<Conflict>>, Reason> {
        let mut goal: Vec<_> =
            placing.blanks.iter().map(|&n| if n == 0 { 1 } else { BLANK }).collect();
        let (seated, mut conflicts) = (self.orbits.seat_within(&goal, meter)?.cells, Vec::new());
        for (orbit, group, seats) in self.orbits.numbered() {
            meter.tick()?;
            let (ours, cells) = (&self.tokens[seats.clone()], &seated[seats]);
            let wanted: Vec<_> = cells.iter().map(|&cell| self.wanted[cell]).collect();
            let mut blame = |cell: Cell, bounds| {
                conflicts.push(Conflict {
                    bounds,
                    cell,
                    component: self.components[cell].0 as usize,
                });
            };
            let filled = if group == Group::Trivial {
                for seat in
                    (0..ours.len()).filter(|&seat| wanted[seat].is_some_and(|t| t != ours[seat]))
                {
                    let is_wrong = |token: &&Token| Some(**token) != wanted[seat];
                    let run = || {
                        let before = ours[..seat].iter().rev().take_while(is_wrong).count();
                        [before, ours[seat + 1..].iter().take_while(is_wrong).count()]
                    };
                    blame(cells[seat], self.seat_bounds(cells[seat], placing, run));
                }
                Some(ours.to_vec())
            } else {
                match with_spares(ours, &wanted) {
                    Ok(filled) => group.meet(ours, &wanted, filled).or_else(|| {
                        let seat = wanted.iter().position(Option::is_some).unwrap_or(0);
                        blame(cells[seat], self.entrance_bounds(orbit, cells[0], placing));
                        None
                    }),
                    Err(shortages) => {
                        for seats in shortages {
                            let bounds =
                                |&seat: &usize| self.seat_bounds(cells[seat], placing, || [0, 0]);
                            blame(cells[seats[0]], seats.iter().flat_map(bounds).collect());
                        }
                        None
                    }
                }
            };
            cells
                .iter()
                .zip(filled.unwrap_or_default())
                .for_each(|(&cell, token)| goal[cell] = token);
        }
        Ok(if conflicts.is_empty() { Ok(goal) } else { Err(conflicts) })
    }

    fn children(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let neighbours = self.board.neighbours(cell).iter().copied();
        neighbours.filter(move |&child| self.orbits.forest.parent(child) == cell)
    }

    /// What keeps a cell's token in its orbit. One that is stuck in a corridor is kept on its seat,
    /// or on as many before and after it as `run` gives.
    fn seat_bounds(
        &self,
        cell: Cell,
        placing: &Placing<'_>,
        run: impl Fn() -> [usize; 2],
    ) -> Vec<Bound> {
        let (Orbits { forest, usual, .. }, (_, blanks)) = (self.orbits, self.components[cell]);
        let below = placing.below[cell];
        if let Some((down, length)) = self.steps[cell] {
            let span = if length + 2 <= blanks {
                [0, blanks]
            } else if below < blanks - down {
                [0, blanks - down - 1]
            } else if below > length - down {
                [length - down + 1, blanks]
            } else {
                let [before, after] = run().map(|seats| seats as i32);
                [(below - before).max(blanks - down), (below + after).min(length - down)]
            };
            return vec![(cell, span)];
        }
        // Elsewhere it leaves its orbit only for a block or a corridor that has all the blanks.
        let is_door = |&child: &Cell| match blanks {
            0 => false,
            1 => usual[child] != usual[cell],
            _ => forest.is_below_bridge(child),
        };
        let doors = self.children(cell).filter(is_door);
        let mut bounds: Vec<_> = doors.map(|child| (child, [0, blanks - 1])).collect();
        let is_bottom = blanks > 1 && forest.is_below_bridge(cell);
        match bounds.iter().find(|&&(child, _)| placing.below[child] == blanks) {
            Some(&(child, _)) => bounds = vec![(child, [blanks; 2])],
            None if is_bottom && below == 0 => bounds = vec![(cell, [0; 2])],
            None => bounds.extend(is_bottom.then_some((cell, [1, blanks]))),
        }
        bounds
    }

    /// What keeps a lone blank on, or behind, the same cell of an orbit's block. `first` is the cell
    /// of the orbit's first seat.
    fn entrance_bounds(&self, orbit: u32, first: Cell, placing: &Placing<'_>) -> Vec<Bound> {
        let inside = |cell| self.children(cell).filter(|&child| self.orbits.usual[child] == orbit);
        if self.orbits.usual[first] == orbit {
            return vec![(first, [0, 0])];
        }
        let onward = |&cell: &Cell| inside(cell).find(|&child| placing.below[child] == 1);
        let entrance = std::iter::successors(Some(first), onward).last().unwrap_or(first);
        inside(entrance).map(|child| (child, [0, 0])).chain([(entrance, [1, 1])]).collect()
    }
}

/// What is wanted, with the rest of `tokens` on the free seats. If there are too few of some kinds,
/// the error has for each the seats of one more than there are.
fn with_spares(tokens: &[Token], wanted: &[Option<Token>]) -> Result<Vec<Token>, Vec<Vec<usize>>> {
    // For each kind, how many there are and the seats that want one.
    let mut kinds = BTreeMap::<Token, (usize, Vec<usize>)>::new();
    for (seat, &token) in
        wanted.iter().enumerate().filter_map(|(seat, t)| Some((seat, t.as_ref()?)))
    {
        kinds.entry(token).or_default().1.push(seat);
    }
    let mut spares = tokens.to_vec();
    spares.retain(|token| {
        kinds.get_mut(token).is_none_or(|(count, seats)| {
            *count += 1;
            *count > seats.len()
        })
    });
    let shortages: Vec<_> =
        kinds.values().filter_map(|(count, seats)| Some(seats.get(..=*count)?.to_vec())).collect();
    let mut spares = spares.into_iter();
    let filled = wanted.iter().filter_map(|token| token.or_else(|| spares.next()));
    if shortages.is_empty() { Ok(filled.collect()) } else { Err(shortages) }
}
