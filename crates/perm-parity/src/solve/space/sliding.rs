use std::sync::Arc;

use puzzle_graph::{Reversible, Space, Trail};

use super::{Packed, PackedDistance};
use crate::solve::SolveError;
use crate::{BLANK, Cell, Error, Move, Position, Puzzle, Token};

/// A [`Move`] in four bytes. It converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    pub(crate) from: u16,
    pub(crate) to: u16,
}

impl Slide {
    /// The trail that remembers this move. Its cells differ, so it is never [`Trail::START`].
    #[inline]
    pub(crate) fn trail(self) -> Trail {
        Trail(u32::from(self.from) << 16 | u32::from(self.to))
    }
}

impl From<Slide> for Move {
    fn from(Slide { from, to }: Slide) -> Self {
        Self { from: Cell::new(from.into()), to: Cell::new(to.into()) }
    }
}

/// Numbers a goal's different tokens without gaps. The blank, being least, gets 0.
#[derive(Clone, Debug)]
pub(crate) struct Labels(Arc<[Token]>);

impl Labels {
    pub(crate) fn new(goal: &Position) -> Self {
        let mut tokens = goal.tokens().to_vec();
        tokens.sort_unstable();
        tokens.dedup();
        Self(tokens.into())
    }

    /// By label.
    pub(super) fn tokens(&self) -> &[Token] {
        &self.0
    }

    pub(crate) fn of(&self, token: Token) -> Option<usize> {
        self.0.binary_search(&token).ok()
    }

    /// The label on each cell of a position that has the goal's tokens.
    pub(crate) fn of_cells(&self, position: &Position) -> impl Iterator<Item = usize> {
        position.tokens().iter().map(|&token| self.of(token).unwrap_or(0))
    }

    pub(crate) fn pack<P: Packed>(&self, position: &Position) -> P {
        P::pack(&self.of_cells(position).map(|label| label as u16).collect::<Vec<_>>())
    }
}

/// The solvable positions of a puzzle, packed as `P`, with any blanks and tokens. Every move costs
/// one. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct PackedSpace<P> {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) labels: Labels,
    goal: P,
}

impl<P: Packed> PackedSpace<P> {
    /// The space of this puzzle. The [module](super) has an example.
    ///
    /// # Errors
    /// [`SolveError::TooLargeToPack`] if the board has more than [`Packed::CELLS`] cells, and
    /// [`SolveError::PartialGoal`] if the goal is no one state.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Result<Self, Error> {
        let puzzle = puzzle.into();
        let cells = puzzle.board().cell_count();
        if cells > P::CELLS {
            return Err(SolveError::TooLargeToPack { cells, most: P::CELLS }.into());
        }
        if puzzle.is_partial() {
            return Err(SolveError::PartialGoal.into());
        }
        Ok(Self::fitting(puzzle))
    }

    /// The space of a puzzle whose board `P` is known to hold.
    pub(crate) fn fitting(puzzle: Arc<Puzzle>) -> Self {
        let labels = Labels::new(puzzle.goal());
        Self { goal: labels.pack(puzzle.goal()), labels, puzzle }
    }

    /// The puzzle whose positions these are.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle's goal, as a state.
    pub fn goal(&self) -> P {
        self.goal.clone()
    }

    /// The state of a position.
    ///
    /// # Errors
    /// If it does not fit the puzzle, or is [unsolvable](Error::Unsolvable): a depth-first search
    /// from there would never end.
    pub fn pack(&self, position: &Position) -> Result<P, Error> {
        self.puzzle.require_solvable(position)?;
        Ok(self.labels.pack(position))
    }

    /// The position of a state.
    ///
    /// # Errors
    /// If the state belongs to another puzzle's space.
    pub fn unpack(&self, state: &P) -> Result<Position, Error> {
        if !self.contains(state) {
            return Err(puzzle_graph::Error::ForeignState.into());
        }
        let tokens = self.puzzle.board().cells().map(|cell| self.token(state, cell));
        Ok(Position::new(tokens.collect::<Vec<_>>())?)
    }

    /// What stands on a cell of the board, in O(1): for estimates of your own.
    #[inline]
    pub fn token(&self, state: &P, cell: Cell) -> Token {
        self.labels.tokens().get(state.label(cell.index())).copied().unwrap_or(BLANK)
    }

    /// The tokens' summed distances to `target`: the goal, or the start for a backward search.
    pub fn distance_to(&self, target: &P) -> PackedDistance {
        PackedDistance::new(Arc::clone(&self.puzzle), self.labels_of(target).collect())
    }

    fn labels_of(&self, state: &P) -> impl Iterator<Item = usize> {
        let count = self.labels.tokens().len();
        (0..self.puzzle.board().cell_count()).map(move |cell| state.label(cell).min(count))
    }
}

impl Puzzle {
    pub(crate) fn require_solvable(&self, position: &Position) -> Result<(), Error> {
        let verdict = self.check(position)?;
        if verdict.is_solvable() { Ok(()) } else { Err(Error::Unsolvable(verdict)) }
    }
}

impl<P: Packed> Space for PackedSpace<P> {
    type State = P;
    type Move = Slide;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;

    #[inline]
    fn moves(&self, state: &P) -> impl Iterator<Item = Slide> {
        let board = self.puzzle.board();
        let into = move |to: usize| {
            let neighbours = board.neighbours(Cell::new(to)).iter();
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

    fn contains(&self, state: &P) -> bool {
        let sorted = |state| {
            let mut labels: Vec<_> = self.labels_of(state).map(|label| label as Token).collect();
            labels.sort_unstable();
            labels
        };
        sorted(state) == sorted(&self.goal) && state.blanks().count() == self.puzzle.blank_count()
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    #[inline]
    fn pruned_moves(&self, state: &P, trail: Trail) -> impl Iterator<Item = (Slide, Trail)> {
        let back = Trail(trail.0.rotate_left(16));
        self.moves(state).map(|step| (step, step.trail())).filter(move |&(_, next)| next != back)
    }
}

impl<P: Packed> Reversible for PackedSpace<P> {
    #[inline]
    fn predecessors(&self, state: &P) -> impl Iterator<Item = P> {
        self.moves(state).map(|step| self.apply(state, step))
    }
}
