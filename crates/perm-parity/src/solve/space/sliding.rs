use std::marker::PhantomData;

use puzzle_graph::{Reversible, Space};

use super::Packed;
use crate::{Board, Cell, Move, Position, Token};

/// A [`Move`] on a board that is small enough to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub(crate) from: u16,
    pub(crate) to: u16,
}

impl From<Slide> for Move {
    fn from(Slide { from, to }: Slide) -> Self {
        Self { from: Cell::new(from.into()), to: Cell::new(to.into()) }
    }
}

/// Numbers a goal's different tokens without gaps. The blank, being least, gets 0.
#[derive(Clone, Debug)]
pub(crate) struct Labels(Vec<Token>);

impl Labels {
    pub(crate) fn new(goal: &Position) -> Self {
        let mut tokens = goal.tokens().to_vec();
        tokens.sort_unstable();
        tokens.dedup();
        Self(tokens)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn of(&self, token: Token) -> Option<usize> {
        self.0.binary_search(&token).ok()
    }

    /// Packs a position that has the goal's tokens.
    pub(crate) fn pack<P: Packed>(&self, position: &Position) -> P {
        let label = |&token| self.of(token).unwrap_or(0) as u16;
        P::pack(&position.tokens().iter().map(label).collect::<Vec<_>>())
    }
}

/// Packed positions on a board, with any blanks and tokens.
#[derive(Debug)]
pub(crate) struct Sliding<'a, P> {
    board: &'a Board,
    packing: PhantomData<P>,
}

impl<'a, P> Sliding<'a, P> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, packing: PhantomData }
    }
}

impl<P: Packed> Space for Sliding<'_, P> {
    type State = P;
    type Move = Slide;
    type Cost = u32;

    #[inline]
    fn moves(&self, state: &P) -> impl Iterator<Item = Slide> {
        let into = |to: usize| {
            let neighbours = self.board.neighbours(Cell::new(to)).iter();
            neighbours.map(move |from| Slide { from: from.index() as u16, to: to as u16 })
        };
        state.blanks().flat_map(into).filter(|step| state.label(step.from.into()) != 0)
    }

    #[inline]
    fn apply(&self, state: &P, step: Slide) -> P {
        state.slide(step.from.into(), step.to.into())
    }

    #[inline]
    fn cost(&self, _: &P, _: &Slide) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

impl<P: Packed> Reversible for Sliding<'_, P> {
    #[inline]
    fn predecessors(&self, state: &P) -> impl Iterator<Item = P> {
        self.moves(state).map(|step| self.apply(state, step))
    }
}
