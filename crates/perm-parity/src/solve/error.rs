use super::space::{Packed, Packed64, PackedHeap};
use crate::Token;
use crate::solvability::Obstacle;

/// Why a solver or a packed space refuses its input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A board has more cells than [`Solver::MAX_SEARCH_CELLS`](crate::Solver::MAX_SEARCH_CELLS).
    #[error(
        "a board of {0} cells is too large to search for the fewest moves: the limit is {max}",
        max = PackedHeap::CELLS
    )]
    TooLargeToSearch(usize),
    /// A board has more cells than a [packed state](Packed) of the chosen type.
    #[error("this packing holds at most {most} cells, not {cells}")]
    #[non_exhaustive]
    TooLargeToPack {
        /// The board's cell count.
        cells: usize,
        /// The type's.
        most: usize,
    },
    /// A goal with cells that do not matter was given where one goal state is needed.
    #[error("this needs one goal position, and a goal with `?`, or a phase, is many")]
    PartialGoal,
    /// Pruning was asked for with several blanks, or on a large board.
    #[error("pruning needs one blank and at most {max} cells", max = Packed64::CELLS)]
    CannotPrune,
    /// This token's weight is not above zero, or its moves would overflow the type of costs.
    #[error("the weight of token {0} is not above zero, or is too large for its type")]
    InvalidWeight(Token),
    /// Moves that were to be shortened are legal, but do not reach the goal.
    #[error("the moves are legal, but do not reach the goal")]
    NotASolution,
    /// A phase has this token, which the goal does not want or another phase has too.
    #[error("token {0} is in two phases, or is not one that the goal wants")]
    NotInOnePhase(Token),
    /// The start is solvable, but not by these phases with their tokens frozen.
    #[error(
        "phase {phase} cannot be done while the tokens placed before it are frozen. {why} The \
         position itself can be solved: let those move, or group the tokens otherwise"
    )]
    PhaseBlocked {
        /// The phase, from 1.
        phase: usize,
        /// What stands in its way, once the phases before it are done.
        why: Obstacle,
    },
    /// Solutions were to be counted in another metric.
    #[error("shortest solutions are counted only in the metric `single`")]
    CountsSingleMoves,
}
