//! Whole positions as a space, with their estimate: the simplest way to search, and the slowest.

use std::sync::Arc;

use puzzle_graph::{Heuristic, Reversible, Space, Trail};

use super::space::{Labels, PackedDistance, Slide};
use crate::{BLANK, Cell, Error, Move, Position, Puzzle};

/// A puzzle is a space of positions, in which every move costs one. Its states live on the heap;
/// a [`PackedSpace`](crate::solve::space::PackedSpace) is several times faster.
///
/// ```
/// use perm_parity::{Board, Goal, Puzzle, solve::DistanceSum};
/// use puzzle_graph::Search;
///
/// let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Snail)?;
/// let search = Search::new(&puzzle, "8 1 2/0 4 3/7 6 5".parse()?);
/// let report = search.astar_with(|at| at == puzzle.goal(), &DistanceSum::new(&puzzle))?;
/// assert_eq!(report.solution().unwrap().cost(), 5);
/// # Ok::<(), perm_parity::Error>(())
/// ```
impl Space for Puzzle {
    type State = Position;
    type Move = Move;
    type Cost = u32;

    fn moves(&self, state: &Position) -> impl Iterator<Item = Move> {
        state.moves(self.board())
    }

    /// An illegal move changes nothing.
    fn apply(&self, state: &Position, step: Move) -> Position {
        let mut next = state.clone();
        let _ = next.apply(self.board(), step);
        next
    }

    fn cost(&self, _: &Position, _: &Move) -> u32 {
        1
    }

    fn contains(&self, state: &Position) -> bool {
        self.admit(state).is_ok()
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// Leaves out the move straight back.
    fn pruned_moves(&self, state: &Position, trail: Trail) -> impl Iterator<Item = (Move, Trail)> {
        let trail_of = |step| Slide::narrow(step).map(Slide::trail);
        self.moves(state)
            .filter(move |step| trail_of(step.inverse()) != Some(trail))
            .map(move |step| (step, trail_of(step).unwrap_or(Trail::START)))
    }
}

impl Reversible for Puzzle {
    fn predecessors(&self, state: &Position) -> impl Iterator<Item = Position> {
        self.moves(state).map(|step| self.apply(state, step))
    }
}

/// The sum of each token's distance to the nearest cell where the goal has such a token: the
/// Manhattan distance, on a rectangle. It is admissible and consistent.
///
/// A step takes O(1). Past 64 cells, unless a formula gives them, a token's distances are found
/// when it is first out of place, and kept in two bytes a cell.
#[derive(Debug)]
pub struct DistanceSum {
    labels: Labels,
    distances: Box<PackedDistance>,
}

impl DistanceSum {
    /// The estimate towards this puzzle's goal.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::to(puzzle, puzzle.goal())
    }

    /// The estimate towards another position: the start, for a search from both ends.
    ///
    /// # Errors
    /// If `target` does not fit the board, or its tokens are not the goal's.
    pub fn towards(puzzle: &Puzzle, target: &Position) -> Result<Self, Error> {
        puzzle.admit(target)?;
        Ok(Self::to(puzzle, target))
    }

    fn to(puzzle: &Puzzle, target: &Position) -> Self {
        let labels = Labels::new(puzzle.goal());
        let target = labels.of_cells(target).collect();
        Self { labels, distances: PackedDistance::new(Arc::new(puzzle.clone()), target).into() }
    }

    fn of_cell(&self, position: &Position, token_on: Cell, cell: Cell) -> u64 {
        let token = position.tokens().get(token_on.index()).copied().unwrap_or(BLANK);
        self.labels.of(token).map_or(0, |label| self.distances.of(label, cell.index()).into())
    }
}

impl Heuristic<Puzzle> for DistanceSum {
    type Memo = u64;

    fn start(&self, state: &Position) -> u64 {
        let cells = (0..self.distances.cell_count()).map(Cell::new);
        cells.map(|cell| self.of_cell(state, cell, cell)).sum()
    }

    fn step(&self, memo: &u64, parent: &Position, step: &Move) -> Option<u64> {
        (memo + self.of_cell(parent, step.from, step.to))
            .checked_sub(self.of_cell(parent, step.from, step.from))
    }

    fn value(&self, memo: &u64) -> Option<u32> {
        Some((*memo).try_into().unwrap_or(u32::MAX))
    }
}
