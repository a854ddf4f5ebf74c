//! Hints for a game.

use std::sync::Arc;

use puzzle_graph::{Budget, Limits};

use super::beam::Effort;
use super::{Solver, quick};
use crate::{Error, Move, Position, Puzzle};

/// A beam of this size takes a few milliseconds.
const FRAME_EFFORT: Effort = Effort::new(40_000, 4 << 20);
/// On a larger board, its tables alone would take a frame.
const BEAM_CELLS: usize = 200;
/// On a larger board, so would the draft.
const DRAFT_CELLS: usize = 600;

/// Gives a player the next move. Hints that are followed always end at the goal.
///
/// The first moves of fresh solutions can go round in circles, unless those are shortest ones. So
/// this keeps one solution, its *plan*, and makes another only when the player leaves it.
///
/// ```
/// use perm_parity::{Board, Goal, Hints, Limits, Puzzle};
///
/// let puzzle = Puzzle::with_goal(Board::rectangle(5, 5)?, Goal::Last)?;
/// let mut position = puzzle.scrambles(1).next().unwrap();
/// let mut hints = Hints::new(puzzle.clone());
/// while let Some(step) = hints.hint(&position, &Limits::new())? {
///     position.apply(puzzle.board(), step).unwrap();
/// }
/// assert_eq!(position, *puzzle.goal());
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Debug)]
pub struct Hints {
    planner: Planner,
    /// Where the plan begins.
    position: Position,
    /// The plan, with its next move last.
    plan: Vec<Move>,
}

#[derive(Debug)]
enum Planner {
    Frame(Arc<Puzzle>),
    Solver(Box<Solver>),
}

impl Hints {
    /// Hints that fit in a frame. Up to about 25x25 a new plan does. On a larger board it takes as
    /// long as the first solution of [`Method::Quick`](crate::Method::Quick), so there a player who
    /// is one move off the plan is led back to it.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Self {
        let puzzle = puzzle.into();
        Self { position: puzzle.goal().clone(), planner: Planner::Frame(puzzle), plan: Vec::new() }
    }

    /// Hints whose plans are `solver`'s solutions: shorter ones, for a game that can wait.
    pub fn with_solver(solver: Solver) -> Self {
        let position = solver.puzzle().goal().clone();
        Self { planner: Planner::Solver(Box::new(solver)), position, plan: Vec::new() }
    }

    /// The move to make from `position`, or `None` at the goal. On the plan, it only compares two
    /// positions.
    ///
    /// # Errors
    /// If the position does not fit the puzzle or is [unsolvable](Error::Unsolvable), or a limit
    /// comes before any plan. The old plan is then kept.
    pub fn hint(&mut self, position: &Position, limits: &Limits) -> Result<Option<Move>, Error> {
        if *position != self.position {
            self.follow(position, limits)?;
            self.position.clone_from(position);
        }
        Ok(self.plan.last().copied())
    }

    /// The moves of the plan, from the position of the last hint and with that hint.
    pub fn moves_left(&self) -> usize {
        self.plan.len()
    }

    fn puzzle(&self) -> &Puzzle {
        match &self.planner {
            Planner::Frame(puzzle) => puzzle,
            Planner::Solver(solver) => solver.puzzle(),
        }
    }

    /// Makes the plan begin at another position.
    fn follow(&mut self, position: &Position, limits: &Limits) -> Result<(), Error> {
        let Some(step) = self.move_to(position) else {
            self.plan = self.new_plan(position, limits)?;
            return Ok(());
        };
        if self.plan.last() == Some(&step) {
            self.plan.pop();
            return Ok(());
        }
        self.plan.push(step.inverse());
        if (position.tokens().len() <= DRAFT_CELLS || position == self.puzzle().goal())
            && let Ok(plan) = self.new_plan(position, limits)
            && plan.len() < self.plan.len()
        {
            self.plan = plan;
        }
        Ok(())
    }

    /// The move from where the plan begins to `position`, if one is enough.
    fn move_to(&self, position: &Position) -> Option<Move> {
        let (board, old) = (self.puzzle().board(), self.position.tokens());
        let mut changed =
            board.cells().filter(|&cell| position.tokens().get(cell.index()) != Some(&old[cell]));
        let step = Move { from: changed.next()?, to: changed.next()? };
        [step, step.inverse()].into_iter().find(|&step| {
            let mut next = self.position.clone();
            next.apply(board, step).is_ok() && next == *position
        })
    }

    fn new_plan(&self, position: &Position, limits: &Limits) -> Result<Vec<Move>, Error> {
        self.puzzle().require_solvable(position)?;
        let budget = Budget::new(limits);
        let moves = match &self.planner {
            Planner::Frame(puzzle) => {
                let is_small = position.tokens().len() <= BEAM_CELLS;
                let effort = if is_small { FRAME_EFFORT } else { Effort::NONE };
                quick::solve_with(puzzle, position, effort, usize::MAX, &budget)
            }
            Planner::Solver(solver) => {
                let answer = solver.solve(position, &budget.limits())?;
                let gave_up = answer.gave_up();
                answer.into_moves().ok_or_else(|| gave_up.expect("only a limit leaves no moves"))
            }
        };
        let mut plan = moves.map_err(|reason| Error::GaveUp { reason, stats: budget.stats() })?;
        plan.reverse();
        Ok(plan)
    }
}
