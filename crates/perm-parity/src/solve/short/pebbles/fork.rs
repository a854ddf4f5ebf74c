//! Bringing two adjacent tokens to a junction where they can pass each other.

use super::state::{PebbleState, Reach, Stop};
use crate::Cell;
use crate::solve::work::sort_by_number;

/// The cells of two adjacent tokens, which travel as one.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) head: Cell,
    pub(super) tail: Cell,
}

impl Pair {
    fn turned(self) -> Self {
        Self { head: self.tail, tail: self.head }
    }

    fn cells(self) -> [Cell; 2] {
        [self.head, self.tail]
    }
}

/// A pair whose head has two blank neighbours.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    pub(super) pair: Pair,
    pub(super) prongs: [Cell; 2],
}

impl<'a> PebbleState<'a> {
    /// Swaps the two tokens at a fork, in six moves.
    pub(super) fn pass(&mut self, Fork { pair: Pair { head, tail }, prongs: [left, right] }: Fork) {
        self.slide(head, left);
        self.slide_along(&[tail, head, right]);
        self.slide_along(&[left, head, tail]);
        self.slide(right, head);
    }

    /// Takes a pair to a fork, disturbing any other token. It succeeds if the two can trade places.
    ///
    /// If their edge is a bridge, one of the two ends of its corridor has room for them; or all the
    /// blanks lie down another corridor from where they stand, and its far end has. Otherwise they
    /// go round a cycle until they pass the side turning that holds the second blank.
    pub(super) fn reach_fork(&mut self, pair: Pair) -> Result<Fork, Stop> {
        if let Some(fork) = self.attempt(|state| state.fork_here(pair))? {
            return Ok(fork);
        }
        let mut ways = Vec::new();
        for pair in [pair, pair.turned()] {
            for first in self.ahead(pair) {
                ways.push((pair, self.corridor(pair.head, first)));
            }
        }
        sort_by_number(&mut ways, |(_, corridor)| corridor.len() as u64);
        for (pair, corridor) in ways {
            let is_tail = |cell, _| cell == pair.tail;
            let way_round = |state: &mut Self| {
                state.path([corridor[0]], &[pair.head], Reach::Everywhere, is_tail)
            };
            let way = match self.attempt(way_round)? {
                // The second blank may join the cycle at the very end of the first lap.
                Some(back) => {
                    back.into_iter().rev().chain([pair.head]).collect::<Vec<_>>().repeat(2)
                }
                None => corridor,
            };
            if let Some(fork) = self.attempt(|state| state.fork_along(pair, &way))? {
                return Ok(fork);
            }
        }
        Err(Stop::Blocked)
    }

    /// The cells from `first`, away from `behind`, up to the next junction or dead end.
    fn corridor(&self, mut behind: Cell, first: Cell) -> Vec<Cell> {
        let mut cells = vec![first];
        let mut cell = first;
        while let &[a, b] = self.board.neighbours(cell) {
            (behind, cell) = (cell, if a == behind { b } else { a });
            cells.push(cell);
        }
        cells
    }

    fn fork_along(&mut self, mut pair: Pair, way: &[Cell]) -> Result<Fork, Stop> {
        for &next in way {
            pair = self.advance(pair, [next])?;
            if let Some(fork) = self.attempt(|state| state.fork_here(pair))? {
                return Ok(fork);
            }
        }
        Err(Stop::Blocked)
    }

    /// Makes a fork at either of the pair's cells.
    fn fork_here(&mut self, pair: Pair) -> Result<Fork, Stop> {
        for manoeuvre in [Self::clear_prongs, Self::back_up] {
            for pair in [pair, pair.turned()] {
                if self.board.neighbours(pair.head).len() > 2
                    && let Some(fork) = self.attempt(|state| manoeuvre(state, pair))?
                {
                    return Ok(fork);
                }
            }
        }
        Err(Stop::Blocked)
    }

    fn clear_prongs(&mut self, pair: Pair) -> Result<Fork, Stop> {
        let left = self.clear(self.ahead(pair), &pair.cells(), None, Reach::Everywhere)?;
        let others = self.ahead(pair).filter(|&cell| cell != left);
        let right = self.clear(others, &pair.cells(), Some(left), Reach::Everywhere)?;
        Ok(Fork { pair, prongs: [left, right] })
    }

    /// Where the blanks are all down one branch, steps off the junction to let one into another.
    fn back_up(&mut self, pair: Pair) -> Result<Fork, Stop> {
        let left = self.clear(self.ahead(pair), &pair.cells(), None, Reach::Everywhere)?;
        let back = self.advance(pair.turned(), self.ahead(pair.turned()))?;
        let others = self.ahead(pair).filter(|&cell| cell != left && cell != back.head);
        self.clear(others, &back.cells(), Some(pair.head), Reach::Everywhere)?;
        self.advance(back.turned(), [pair.head])?;
        self.clear_prongs(pair)
    }

    /// Moves the pair's head to one of `cells`, and its tail after it.
    fn advance(&mut self, pair: Pair, cells: impl IntoIterator<Item = Cell>) -> Result<Pair, Stop> {
        let next = self.clear(cells, &pair.cells(), None, Reach::Everywhere)?;
        self.slide(pair.head, next);
        self.slide(pair.tail, pair.head);
        Ok(Pair { head: next, tail: pair.head })
    }

    fn ahead(&self, pair: Pair) -> impl Iterator<Item = Cell> + use<'a> {
        self.board.neighbours(pair.head).iter().copied().filter(move |&cell| cell != pair.tail)
    }
}
