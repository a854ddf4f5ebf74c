//! The search that solves a core of few cells.

use puzzle_graph::{Budget, Outcome, Reason, Reversible, Search, Space};

use super::part::{Part, Walk};
use crate::{Board, Cell};

/// The largest core that is searched. A larger theta has an arm of three cells, for 3-cycles.
pub(super) const MAX_CELLS: usize = 9;

/// A shortest walk that solves a core. Its few states are part of the draft, and so count
/// towards no node limit.
pub(super) fn shortest(part: &Part, budget: &Budget) -> Result<Walk, Reason> {
    let space = Slides(&part.board);
    let search = Search::new(&space, State::new(part.tokens.iter().copied(), part.blank));
    let goal = State::new(part.board.cells(), Part::ROOT);
    let report = search.limits(budget.limits().unlimited_nodes()).bidirectional(goal);
    match report.expect("unit costs are valid").into_outcome() {
        Outcome::Found(path) => Ok(path.into_moves()),
        Outcome::GaveUp(stop) => Err(stop.reason),
        Outcome::NoSolution => unreachable!("retiring an ear keeps the rest solvable"),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct State {
    tokens: [u8; MAX_CELLS],
    blank: u8,
}

impl State {
    fn new(tokens: impl Iterator<Item = Cell>, blank: Cell) -> Self {
        let mut state = Self { tokens: [0; MAX_CELLS], blank: blank.index() as u8 };
        state.tokens.iter_mut().zip(tokens).for_each(|(slot, token)| *slot = token.index() as u8);
        state
    }
}

/// A move is the cell that the blank goes to.
struct Slides<'a>(&'a Board);

impl Space for Slides<'_> {
    type State = State;
    type Move = Cell;
    type Cost = u32;

    fn moves(&self, state: &State) -> impl Iterator<Item = Cell> {
        self.0.neighbours(Cell::new(state.blank.into())).iter().copied()
    }

    fn apply(&self, state: &State, next: Cell) -> State {
        let mut tokens = state.tokens;
        tokens.swap(state.blank.into(), next.index());
        State { tokens, blank: next.index() as u8 }
    }

    fn cost(&self, _: &State, _: &Cell) -> u32 {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

impl Reversible for Slides<'_> {
    fn predecessors(&self, state: &State) -> impl Iterator<Item = State> {
        self.moves(state).map(|next| self.apply(state, next))
    }
}
