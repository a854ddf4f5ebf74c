//! The public face of the space: whole positions, for callers' own strategies and estimates.

use puzzle_graph::{Reversible, Space};

use crate::{Move, Position, Puzzle};

/// A puzzle is a space of positions, in which every move costs one. Its states live on the heap;
/// a [`Solver`](crate::Solver) packs them, and is several times faster.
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
}

impl Reversible for Puzzle {
    fn predecessors(&self, state: &Position) -> impl Iterator<Item = Position> {
        self.moves(state).map(|step| self.apply(state, step))
    }
}
