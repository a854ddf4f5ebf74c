//! Searches on a part of few cells.

use puzzle_graph::{Heuristic, Outcome, Reason, Reversible, Search, Space};

use super::budget::Budget;
use super::part::{Part, Walk};
use crate::{Board, Cell, Error};

/// The largest part that is searched.
pub(super) const MAX_CELLS: usize = 64;

/// A shortest walk that solves a core. Its few states are part of the draft, and so count
/// towards no node limit.
pub(super) fn shortest(part: &Part, budget: &Budget) -> Result<Walk, Error> {
    let space = Slides(&part.board);
    let search = Search::new(&space, State::new(part.tokens.iter().copied(), part.blank));
    let goal = State::new(part.board.cells(), Part::ROOT);
    let report = search.limits(budget.remaining().unlimited_nodes()).bidirectional(goal)?;
    match report.into_outcome() {
        Outcome::Found(path) => Ok(path.into_moves()),
        Outcome::GaveUp(stop) => Err(budget.give_up(stop.reason)),
        Outcome::NoSolution => unreachable!("retiring an ear keeps the rest solvable"),
    }
}

/// A walk that solves `part`, or else comes as near as a beam does within so many nodes.
pub(super) fn approach(part: &Part, nodes: u64, budget: &Budget) -> Result<Walk, Error> {
    let (space, disorder) = (Slides(&part.board), Disorder::new(part));
    let branching = 2.0 * part.board.edge_count() as f64 / part.tokens.len() as f64;
    let width = nodes as f64 / (f64::from(disorder.patience) * branching);
    let limits = budget.remaining();
    let nodes = nodes.min(limits.node_limit().unwrap_or(nodes));

    let search = Search::new(&space, State::new(part.tokens.iter().copied(), part.blank));
    let goal = State::new(part.board.cells(), Part::ROOT);
    let search = search.limits(limits.max_nodes(nodes));
    let report = search.beam_with(width as usize + 1, |state| *state == goal, &disorder)?;
    budget.spend(report.stats());
    let path = match report.into_outcome() {
        Outcome::Found(path) => Some(path),
        Outcome::GaveUp(stop) => stop.most_promising,
        Outcome::NoSolution => None,
    };
    Ok(path.ok_or_else(|| budget.give_up(Reason::BeamWidth))?.into_moves())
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

/// The tokens' summed distances from home, where those from the rim count up to three times: the
/// beam then works inwards, and leaves no stray tokens far from each other.
struct Disorder {
    /// By token and then by cell. The blank's row is zero.
    costs: Vec<Vec<u32>>,
    /// How many moves a beam should be able to afford.
    patience: u32,
}

impl Disorder {
    /// The weight of the most central token.
    const UNIT: u32 = 32;

    fn new(part: &Part) -> Self {
        let board = &part.board;
        let mut costs: Vec<_> = board.cells().map(|home| board.distances_from([home])).collect();
        let distance: u32 = board.cells().map(|cell| costs[part.tokens[cell]][cell]).sum();

        let remoteness: Vec<u32> =
            costs.iter().map(|row| row.iter().map(|d| d * d).sum()).collect();
        let (least, most) =
            remoteness.iter().fold((u32::MAX, 0), |(a, b), &r| (a.min(r), b.max(r)));
        for (row, remoteness) in costs.iter_mut().zip(remoteness) {
            let weight = Self::UNIT + 2 * Self::UNIT * (remoteness - least) / (most - least).max(1);
            for cost in row {
                *cost *= weight;
            }
        }
        costs[Part::ROOT].fill(0);
        Self { costs, patience: 3 * distance / 2 + board.cell_count() as u32 }
    }
}

impl Heuristic<Slides<'_>> for Disorder {
    type Memo = u32;

    fn start(&self, state: &State) -> u32 {
        (0..self.costs.len()).map(|cell| self.costs[usize::from(state.tokens[cell])][cell]).sum()
    }

    fn step(&self, sum: &u32, state: &State, &next: &Cell) -> Option<u32> {
        let costs = &self.costs[usize::from(state.tokens[next.index()])];
        Some(sum - costs[next] + costs[usize::from(state.blank)])
    }

    fn value(&self, sum: &u32) -> Option<u32> {
        Some(*sum)
    }
}
