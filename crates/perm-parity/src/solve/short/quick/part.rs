use std::iter::successors;

use puzzle_graph::{Meter, Reason};

use crate::board::Subgraphs;
use crate::{Board, Cell, Move};

/// The cells that a blank visits, without the one on which it starts.
pub(super) type Walk = Vec<Cell>;

/// A puzzle with one blank on a piece of the board, whose cells it numbers afresh.
///
/// A token, the blank included, is known by its home: the cell on which it must end.
#[derive(Debug)]
pub(super) struct Part {
    /// What the whole board calls each cell.
    names: Vec<Cell>,
    pub(super) board: Board,
    /// The token on each cell.
    pub(super) tokens: Vec<Cell>,
    pub(super) blank: Cell,
}

impl Part {
    /// The blank's home.
    pub(super) const ROOT: Cell = Cell::new(0);

    /// The piece of a board on `root` and `others`. The root is the blank's home; `home` gives the
    /// home of the token on any cell but `blank`.
    pub(super) fn cut(
        subgraphs: &mut Subgraphs<'_>,
        root: Cell,
        others: impl IntoIterator<Item = Cell>,
        blank: Cell,
        home: impl Fn(Cell) -> Cell,
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let names: Vec<Cell> = [root].into_iter().chain(others).collect();
        let board = subgraphs.cut(&names, meter)?;
        let local = |cell| subgraphs.local(cell).expect("a piece keeps its own tokens");
        let token = |&cell| if cell == blank { Self::ROOT } else { local(home(cell)) };
        let (tokens, blank) = (names.iter().map(token).collect(), local(blank));
        Ok(Self { names, board, tokens, blank })
    }

    /// Turns a piece of `outer` into a piece of the board that `outer` was cut from.
    pub(super) fn within(mut self, outer: &Self) -> Self {
        for name in &mut self.names {
            *name = outer.names[*name];
        }
        self
    }

    pub(super) fn follow(&mut self, walk: &[Cell]) {
        for &next in walk {
            self.tokens.swap(self.blank.index(), next.index());
            self.blank = next;
        }
    }

    /// The whole board's moves that take the blank from `start` along `walk`.
    pub(super) fn moves(&self, start: Cell, walk: &[Cell]) -> Vec<Move> {
        moves_along(self.names[start], self.named(walk))
    }

    /// What the whole board calls these cells.
    pub(super) fn named(&self, cells: &[Cell]) -> impl Iterator<Item = Cell> {
        cells.iter().map(|&cell| self.names[cell])
    }
}

/// The moves that take a blank from `start` along `walk`.
pub(super) fn moves_along(mut start: Cell, walk: impl IntoIterator<Item = Cell>) -> Vec<Move> {
    walk.into_iter().map(|from| Move { from, to: std::mem::replace(&mut start, from) }).collect()
}

/// The walk that takes back `walk`, which began on `start`.
pub(super) fn reversed(start: Cell, walk: &[Cell]) -> Walk {
    walk.iter().rev().copied().chain([start]).skip(1).collect()
}

/// The next cell of a shortest path from `cell` to where `distances` are zero.
pub(super) fn downhill(board: &Board, distances: &[u32], cell: Cell) -> Option<Cell> {
    board.neighbours(cell).iter().copied().find(|&next| distances[next] < distances[cell])
}

/// A shortest walk from `start` to where `distances` are zero.
pub(super) fn path_down(board: &Board, distances: &[u32], start: Cell) -> Walk {
    successors(Some(start), |&cell| downhill(board, distances, cell)).skip(1).collect()
}
