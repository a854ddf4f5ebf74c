//! A position that records its moves, and the simplest things to do with it.

use std::mem;

use puzzle_graph::{Budget, Meter, Reason};

use super::paths::{self, HUB_DEGREE};
use crate::board::CellBfs;
use crate::solvability::group::by_token;
use crate::solvability::orbits::{Orbits, Seating};
use crate::solve::short::landmarks::Landmarks;
use crate::solve::short::move_memory::BYTES_PER_MOVE;
use crate::{BLANK, Board, Cell, Move, Token};

/// A start and a goal, renamed so that two tokens are identical only if either can take the other's
/// place.
pub(super) struct Labels {
    pub(super) start: Vec<Token>,
    pub(super) goal: Vec<Token>,
    /// For each label, a number that it shares with those that it can trade places with.
    orbits: Vec<u32>,
    /// For each label, whether only one token has it.
    is_unique: Vec<bool>,
}

impl Labels {
    pub(super) fn new(
        orbits: &Orbits,
        start: &[Token],
        goal: &[Token],
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        let mut orbit_of = vec![0; goal.len() + 1];
        let mut is_unique = vec![false; goal.len() + 1];
        let mut rename = |position: &[Token]| {
            let Seating { tokens, cells } = orbits.seat_within(position, meter)?;
            let mut labels = vec![BLANK; position.len()];
            for seats in orbits.sets() {
                let sorted = by_token(&tokens[seats.clone()]);
                for (label, twins) in (seats.start + 1..).zip(sorted.chunk_by(|a, b| a.0 == b.0)) {
                    for &(_, seat) in twins {
                        meter.tick()?;
                        labels[cells[seats.start + seat as usize]] = label as Token;
                    }
                    orbit_of[label] = seats.start as u32;
                    is_unique[label] = twins.len() == 1;
                }
            }
            Ok::<_, Reason>(labels)
        };
        Ok(Self { start: rename(start)?, goal: rename(goal)?, orbits: orbit_of, is_unique })
    }
}

/// Why a manoeuvre ended early.
pub(super) enum Stop {
    /// It does not work here; another may.
    Blocked,
    Limit(Reason),
}

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Self {
        Self::Limit(reason)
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

pub(super) struct PebbleState<'a> {
    pub(super) board: &'a Board,
    pub(super) budget: &'a Budget,
    pub(super) meter: Meter,
    pub(super) tokens: Vec<Token>,
    pub(super) is_open: Vec<bool>,
    pub(super) moves: Vec<Move>,
    /// For the path of a token, which outlasts the walks that fetch blanks for it.
    pub(super) route: CellBfs,
    /// All false between exchanges.
    pub(super) marks: Vec<bool>,
    /// Set where tokens are few and have far to go.
    pub(super) landmarks: Option<Landmarks>,
    labels: &'a Labels,
    /// For each label, the cell of one of its tokens.
    places: Vec<Cell>,
    /// The moves whose memory is claimed.
    claimed: usize,
    bfs: CellBfs,
    /// Set on a board with a hub.
    backward_bfs: Option<CellBfs>,
}

impl<'a> PebbleState<'a> {
    pub(super) fn new(
        board: &'a Board,
        tokens: Vec<Token>,
        labels: &'a Labels,
        budget: &'a Budget,
    ) -> Self {
        let mut places = vec![Cell::default(); tokens.len() + 1];
        board.cells().for_each(|cell| places[tokens[cell] as usize] = cell);
        let has_hub = board.cells().any(|cell| board.neighbours(cell).len() > HUB_DEGREE);
        Self {
            board,
            budget,
            meter: budget.meter(),
            is_open: vec![true; tokens.len()],
            marks: vec![false; tokens.len()],
            tokens,
            moves: Vec::new(),
            route: CellBfs::new(board),
            landmarks: None,
            labels,
            places,
            claimed: 0,
            bfs: CellBfs::new(board),
            backward_bfs: has_hub.then(|| CellBfs::new(board)),
        }
    }

    pub(super) fn is_blank(&self, cell: Cell) -> bool {
        self.tokens[cell] == BLANK
    }

    /// Whether the tokens on two cells can trade places.
    pub(super) fn can_trade(&self, a: Cell, b: Cell) -> bool {
        let orbit = |cell: Cell| self.labels.orbits[self.tokens[cell] as usize];
        orbit(a) == orbit(b)
    }

    /// Where a token is, unless it has twins.
    pub(super) fn place_of(&self, token: Token) -> Option<Cell> {
        self.labels.is_unique[token as usize].then(|| self.places[token as usize])
    }

    /// Hands over the moves so far, and the claim to their memory.
    pub(super) fn take_moves(&mut self) -> Vec<Move> {
        self.meter.release(mem::take(&mut self.claimed) * BYTES_PER_MOVE);
        mem::take(&mut self.moves)
    }

    pub(super) fn slide(&mut self, from: Cell, to: Cell) {
        debug_assert!(self.board.has_edge(from, to) && !self.is_blank(from) && self.is_blank(to));
        self.tokens[to] = mem::replace(&mut self.tokens[from], BLANK);
        self.places[self.tokens[to] as usize] = to;
        self.moves.push(Move { from, to });
    }

    /// Slides the token on the first cell of a path over the others, which are blank.
    pub(super) fn slide_along(&mut self, path: &[Cell]) {
        for step in path.windows(2) {
            self.slide(step[0], step[1]);
        }
    }

    /// A path, backwards, from one of `sources` to the first cell on it that `is_end` accepts, with
    /// its token. It enters none of `spared`, and is a shortest one unless it meets a hub.
    pub(super) fn path(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        spared: &[Cell],
        reach: Reach,
        is_end: impl Fn(Cell, Token) -> bool,
    ) -> Result<Vec<Cell>, Stop> {
        self.path_with_guess(sources, spared, reach, is_end, None)
    }

    /// A shortest path over open cells, if there is a faster way to find it than breadth first.
    pub(super) fn direct_path(&mut self, from: Cell, to: Cell) -> Result<Option<Vec<Cell>>, Stop> {
        if self.backward_bfs.is_some() {
            self.path_with_guess([to], &[], Reach::Open, |cell, _| cell == from, Some(from))
                .map(Some)
        } else if let Some(landmarks) = &self.landmarks {
            let path =
                paths::guided(self.board, landmarks, [from, to], &self.is_open, self.budget)?;
            path.ok_or(Stop::Blocked).map(Some)
        } else {
            Ok(None)
        }
    }

    fn path_with_guess(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        spared: &[Cell],
        reach: Reach,
        is_end: impl Fn(Cell, Token) -> bool,
        likely_end: Option<Cell>,
    ) -> Result<Vec<Cell>, Stop> {
        const RECENT_MOVES: usize = 32;
        let Self { board, tokens, is_open, moves, claimed, bfs, meter, .. } = self;
        meter.set_bound(moves.len() as f64);
        meter.tick()?;
        meter.claim(moves.len().saturating_sub(*claimed).saturating_mul(BYTES_PER_MOVE))?;
        *claimed = moves.len().max(*claimed);

        let may_enter =
            |cell| (reach == Reach::Everywhere || is_open[cell]) && !spared.contains(&cell);
        let is_end = |cell| is_end(cell, tokens[cell]);
        let Some(backward) = &mut self.backward_bfs else {
            let end = bfs.find_within(board, sources, may_enter, is_end, meter)?;
            return Ok(bfs.path_back(board, end.ok_or(Stop::Blocked)?).collect());
        };
        if let Some(source) = bfs.begin(sources, is_end) {
            return Ok(vec![source]);
        }
        // Most paths fetch a blank, and those are where tokens have lately left.
        let vacated = moves.iter().rev().take(RECENT_MOVES).map(|step| step.from);
        let ends = likely_end.into_iter().chain(vacated);
        backward.begin(ends.filter(|&cell| may_enter(cell) && is_end(cell)), |_| false);
        paths::bidirectional(board, [bfs, backward], &may_enter, &is_end, meter)?
            .ok_or(Stop::Blocked)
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
    ) -> Result<Option<T>, Reason> {
        let mark = self.moves.len();
        match manoeuvre(self) {
            Ok(value) => Ok(Some(value)),
            Err(Stop::Limit(reason)) => Err(reason),
            Err(Stop::Blocked) => {
                for Move { from, to } in self.moves.drain(mark..).rev() {
                    self.tokens.swap(from.index(), to.index());
                    self.places[self.tokens[from] as usize] = from;
                }
                Ok(None)
            }
        }
    }
}
