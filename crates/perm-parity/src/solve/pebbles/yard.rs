//! A position that records its moves, and the simplest things to do with it.

use std::mem;

use crate::solvability::group::by_token;
use crate::solvability::orbits::{Orbits, Seating};
use crate::solve::quick::{Budget, Flood};
use crate::{BLANK, Board, Cell, Error, Move, Token};

/// A start and a goal, renamed so that two tokens are identical only if either can take the other's
/// place.
pub(super) struct Labels {
    pub(super) start: Vec<Token>,
    pub(super) goal: Vec<Token>,
    /// For each label, a number that it shares with those that it can trade places with.
    pub(super) orbits: Vec<u32>,
}

impl Labels {
    pub(super) fn new(orbits: &Orbits, start: &[Token], goal: &[Token]) -> Self {
        let mut orbit_of = vec![0; goal.len() + 1];
        let mut rename = |position: &[Token]| {
            let Seating { tokens, cells } = orbits.seat(position);
            let mut labels = vec![BLANK; position.len()];
            for seats in orbits.sets() {
                let sorted = by_token(&tokens[seats.clone()]);
                for (label, twins) in (seats.start + 1..).zip(sorted.chunk_by(|a, b| a.0 == b.0)) {
                    for &(_, seat) in twins {
                        labels[cells[seats.start + seat as usize]] = label as Token;
                    }
                    orbit_of[label] = seats.start as u32;
                }
            }
            labels
        };
        Self { start: rename(start), goal: rename(goal), orbits: orbit_of }
    }
}

/// Why a manoeuvre ended early.
pub(super) enum Stop {
    /// It does not work here; another may.
    Blocked,
    Limit(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

/// The cells that a manoeuvre may disturb.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Those still open: for moves that are here to stay.
    Open,
    /// All of them: for moves that will be undone.
    Everywhere,
}

pub(super) struct Yard<'a> {
    pub(super) board: &'a Board,
    pub(super) budget: &'a Budget<'a>,
    pub(super) tokens: Vec<Token>,
    pub(super) is_open: Vec<bool>,
    pub(super) moves: Vec<Move>,
    /// For the path of a token, which outlasts the walks that fetch blanks for it.
    pub(super) route: Flood,
    /// All false between exchanges.
    pub(super) marks: Vec<bool>,
    orbits: &'a [u32],
    flood: Flood,
}

impl<'a> Yard<'a> {
    pub(super) fn new(
        board: &'a Board,
        tokens: Vec<Token>,
        orbits: &'a [u32],
        budget: &'a Budget<'a>,
    ) -> Self {
        Self {
            board,
            budget,
            is_open: vec![true; tokens.len()],
            marks: vec![false; tokens.len()],
            tokens,
            moves: Vec::new(),
            route: Flood::new(board),
            orbits,
            flood: Flood::new(board),
        }
    }

    pub(super) fn is_blank(&self, cell: Cell) -> bool {
        self.tokens[cell] == BLANK
    }

    /// Whether the tokens on two cells can trade places.
    pub(super) fn can_trade(&self, a: Cell, b: Cell) -> bool {
        self.orbits[self.tokens[a] as usize] == self.orbits[self.tokens[b] as usize]
    }

    pub(super) fn slide(&mut self, from: Cell, to: Cell) {
        debug_assert!(self.board.has_edge(from, to) && !self.is_blank(from) && self.is_blank(to));
        self.tokens[to] = mem::replace(&mut self.tokens[from], BLANK);
        self.moves.push(Move { from, to });
    }

    /// Slides the token on the first cell of a path over the others, which are blank.
    pub(super) fn slide_along(&mut self, path: &[Cell]) {
        for step in path.windows(2) {
            self.slide(step[0], step[1]);
        }
    }

    /// A shortest path, backwards, from one of `sources` to a cell that `is_end` accepts, with its
    /// token. It enters none of `spared`.
    pub(super) fn path(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        spared: &[Cell],
        reach: Reach,
        is_end: impl Fn(Cell, Token) -> bool,
    ) -> Result<Vec<Cell>, Stop> {
        self.budget.check(self.moves.len() as u64)?;
        let Self { board, tokens, is_open, flood, .. } = self;
        let may_enter =
            |cell| (reach == Reach::Everywhere || is_open[cell]) && !spared.contains(&cell);
        let end = flood.find(board, sources, may_enter, |cell| is_end(cell, tokens[cell]));
        let end = end.ok_or(Stop::Blocked)?;
        Ok(std::iter::successors(Some(end), |&cell| flood.nearer(board, cell).next()).collect())
    }

    /// Empties whichever of `cells` is nearest to a blank, and returns it. The tokens on `spared`
    /// stay where they are, and the blank on `kept` is a blank afterwards.
    pub(super) fn clear(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        spared: &[Cell],
        kept: Option<Cell>,
        reach: Reach,
    ) -> Result<Cell, Stop> {
        let is_spare = |cell, token| token == BLANK && Some(cell) != kept;
        let path = self.path(cells, spared, reach, is_spare)?;
        // A kept blank on the way goes ahead, and the spare one takes its place.
        let relay = path.iter().position(|&cell| Some(cell) == kept).unwrap_or(0);
        for step in path[relay..].windows(2).chain(path[..=relay].windows(2)) {
            self.slide(step[1], step[0]);
        }
        Ok(path[path.len() - 1])
    }

    /// Runs a manoeuvre. If it is blocked, its moves are forgotten.
    pub(super) fn attempt<T>(
        &mut self,
        manoeuvre: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Error> {
        let mark = self.moves.len();
        match manoeuvre(self) {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Limit(error)) => Err(error),
            Err(Stop::Blocked) => {
                for Move { from, to } in self.moves.drain(mark..).rev() {
                    self.tokens.swap(from.index(), to.index());
                }
                Ok(None)
            }
        }
    }
}
