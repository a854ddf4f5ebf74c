//! Random walks.

use super::random::Random;
use crate::{BLANK, Board, Cell, Move, Position};

/// A position that makes random moves, and goes straight back only out of a dead end.
pub(crate) struct RandomWalk<'a> {
    board: &'a Board,
    position: Position,
    /// The cells of the blanks or of the tokens, whichever are fewer.
    movers: Vec<Cell>,
    last: Option<Move>,
}

impl<'a> RandomWalk<'a> {
    /// Guesses at a move before all are listed, so that a step seldom depends on the board's size.
    const GUESSES: usize = 16;

    pub(crate) fn new(board: &'a Board, position: Position) -> Self {
        let (blanks, tokens): (Vec<_>, Vec<_>) =
            board.cells().partition(|&cell| position.tokens()[cell] == BLANK);
        let movers = if blanks.len() <= tokens.len() { blanks } else { tokens };
        Self { board, position, movers, last: None }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Makes so many moves, unless nothing can move.
    pub(crate) fn walk(&mut self, moves: usize, random: &mut Random) {
        for _ in 0..moves {
            let Some((mover, onto)) = self.choose(random) else { return };
            let step = self.step(mover, onto).expect("the move is legal");
            self.position.apply(self.board, step).expect("the move is legal");
            (self.movers[mover], self.last) = (onto, Some(step));
        }
    }

    /// One of the movers, and its next cell.
    fn choose(&self, random: &mut Random) -> Option<(usize, Cell)> {
        let around = |mover: usize| self.board.neighbours(self.movers[mover]);
        let is_onward = |&(mover, onto): &(usize, Cell)| {
            self.step(mover, onto).is_some_and(|step| Some(step.inverse()) != self.last)
        };
        for _ in 0..if self.movers.is_empty() { 0 } else { Self::GUESSES } {
            let mover = random.below(self.movers.len());
            let guess = around(mover).get(random.below(around(mover).len()));
            if let Some(guess) = guess.map(|&onto| (mover, onto)).filter(is_onward) {
                return Some(guess);
            }
        }
        let all = (0..self.movers.len())
            .flat_map(|mover| around(mover).iter().map(move |&onto| (mover, onto)));
        let (onward, back): (Vec<_>, Vec<_>) =
            all.filter(|&(mover, onto)| self.step(mover, onto).is_some()).partition(is_onward);
        onward.get(random.below(onward.len())).or(back.first()).copied()
    }

    /// The move that takes a mover to an adjacent cell, if it is legal.
    fn step(&self, mover: usize, onto: Cell) -> Option<Move> {
        let step = Move { from: self.movers[mover], to: onto };
        let is_blank = |cell: Cell| self.position.tokens()[cell] == BLANK;
        let is_legal = is_blank(step.from) != is_blank(step.to);
        is_legal.then(|| if is_blank(step.to) { step } else { step.inverse() })
    }
}
