//! Finding a named token's moves, without looking at every blank, twin or neighbour of a hub.

use std::collections::BTreeSet;

use crate::{BLANK, Board, Cell, Move, Position, Token};

/// So many edges are cheaper to look along than to avoid.
pub(super) const SCANNED_EDGES: usize = 64;

/// Where each token and each blank is.
pub(super) struct Places<'a> {
    board: &'a Board,
    cells: BTreeSet<(Token, Cell)>,
    blanks: usize,
    /// The sum of the degrees of the blanks' cells.
    blank_edges: usize,
}

impl<'a> Places<'a> {
    pub(super) fn new(board: &'a Board, position: &Position) -> Self {
        Self {
            board,
            cells: position.tokens().iter().copied().zip(board.cells()).collect(),
            blanks: position.blanks().count(),
            blank_edges: position.blanks().map(|cell| board.neighbours(cell).len()).sum(),
        }
    }

    pub(super) fn slide(&mut self, token: Token, Move { from, to }: Move) {
        self.cells.remove(&(token, from));
        self.cells.remove(&(BLANK, to));
        self.cells.extend([(token, to), (BLANK, from)]);
        self.blank_edges += self.board.neighbours(from).len();
        self.blank_edges -= self.board.neighbours(to).len();
    }

    /// The legal moves of `token`, or two of them.
    pub(super) fn moves_of(&self, token: Token, position: &Position) -> Vec<Move> {
        let around = |cell| self.board.neighbours(cell).iter().copied();
        let is_legal = |step: &Move| {
            let tokens = position.tokens();
            token != BLANK && tokens[step.from] == token && tokens[step.to] == BLANK
        };
        if self.blank_edges <= SCANNED_EDGES {
            let ways = self.of(BLANK).flat_map(|to| around(to).map(move |from| Move { from, to }));
            return ways.filter(is_legal).take(2).collect();
        }
        let mut moves = Vec::new();
        for from in self.of(token) {
            let way = |to| Move { from, to };
            if self.board.neighbours(from).len() <= self.blanks {
                moves.extend(around(from).map(way).filter(is_legal).take(2));
            } else {
                let blanks = self.of(BLANK).filter(|&to| self.board.has_edge(from, to));
                moves.extend(blanks.map(way).filter(is_legal).take(2));
            }
            if moves.len() >= 2 {
                break;
            }
        }
        moves
    }

    fn of(&self, token: Token) -> impl Iterator<Item = Cell> {
        let places = self.cells.range((token, Cell::new(0))..);
        places.take_while(move |place| place.0 == token).map(|place| place.1)
    }
}
