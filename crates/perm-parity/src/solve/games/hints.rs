//! Hints for a game.

use std::sync::Arc;

use puzzle_graph::{Budget, Limits, Reason};

use crate::solve::short::beam::Effort;
use crate::solve::short::detours::remove_detours;
use crate::solve::short::quick;
use crate::{BLANK, Error, Move, Position, Puzzle, Solver};

/// A beam of this size takes a few milliseconds.
const FRAME_EFFORT: Effort = Effort::new(40_000, 4 << 20);
/// On a larger board, its tables alone would take a frame.
const BEAM_CELLS: usize = 200;
/// On a larger board, so would the draft.
const DRAFT_CELLS: usize = 600;

/// Gives a player the next move. Hints that are followed always end at the goal.
///
/// The first moves of fresh solutions can go round in circles, unless those are shortest ones. So
/// this keeps one solution, its *plan*. A player may make any number of its moves without asking. One
/// who leaves it is led back to it, unless a new plan is shorter.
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
    /// is near the plan is always led back to it.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Self {
        let puzzle = puzzle.into();
        Self { position: puzzle.goal().clone(), planner: Planner::Frame(puzzle), plan: Vec::new() }
    }

    /// Hints whose plans are `solver`'s solutions: shorter ones, for a game that can wait.
    pub fn with_solver(solver: Solver) -> Self {
        let position = solver.puzzle().goal().clone();
        Self { planner: Planner::Solver(Box::new(solver)), position, plan: Vec::new() }
    }

    /// The move to make from `position`, or `None` at the goal. On the plan, it makes no search.
    ///
    /// # Errors
    /// If the position does not fit the puzzle or is [unsolvable](Error::Unsolvable), or a limit
    /// comes before any plan. The old plan is then kept.
    pub fn hint(&mut self, position: &Position, limits: &Limits) -> Result<Option<Move>, Error> {
        if *position != self.position {
            self.follow(position, limits)?;
            // The way back to a plan may meet a partial goal.
            if self.puzzle().is_partial() {
                let mut moves: Vec<_> = self.plan.iter().rev().copied().collect();
                self.puzzle().cut_at_goal(position, &mut moves);
                self.plan.drain(..self.plan.len() - moves.len());
            }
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
        self.puzzle().admit(position)?;
        let (nearest, moves_left) = self.nearest_on_plan(position);
        if nearest == *position {
            self.plan.truncate(moves_left);
            return Ok(());
        }
        self.puzzle().require_solvable(position)?;
        let budget = Budget::new(limits);
        let way_back = self.way_to(nearest, position, &budget).map(|mut moves| {
            moves.extend(self.plan[..moves_left].iter().rev());
            remove_detours(position, &mut moves, &budget);
            moves.reverse();
            moves
        });
        self.plan = match way_back {
            None => self.new_plan(position, &budget)?,
            Some(old) if position.tokens().len() > DRAFT_CELLS => old,
            Some(old) => self
                .new_plan(position, &budget)
                .ok()
                .filter(|new| new.len() < old.len())
                .unwrap_or(old),
        };
        Ok(())
    }

    /// The last position of the plan that differs least from `position`, and the moves after it.
    fn nearest_on_plan(&self, position: &Position) -> (Position, usize) {
        let (theirs, mut ours) = (position.tokens(), self.position.tokens().to_vec());
        let mut differences = theirs.iter().zip(&ours).filter(|(a, b)| a != b).count();
        let mut best = (differences, self.plan.len());
        for (moves_left, &Move { from, to }) in self.plan.iter().enumerate().rev() {
            if differences == 0 {
                break;
            }
            let wrong =
                |ours: &[_]| [from, to].iter().filter(|&&at| ours[at] != theirs[at]).count();
            differences -= wrong(&ours);
            ours.swap(from.index(), to.index());
            differences += wrong(&ours);
            best = best.min((differences, moves_left));
        }
        let mut nearest = self.position.clone();
        for &step in self.plan[best.1..].iter().rev() {
            nearest.apply(self.puzzle().board(), step).expect("a plan's moves are legal");
        }
        (nearest, best.1)
    }

    /// Moves from `position` to `target`, which is on the plan, unless it is far away.
    fn way_to(&self, target: Position, position: &Position, budget: &Budget) -> Option<Vec<Move>> {
        let (board, mut at, mut moves) = (self.puzzle().board(), position.clone(), Vec::new());
        // This takes back a walk that never crossed itself.
        let step_back = |at: &Position| {
            let (now, wanted) = (at.tokens(), target.tokens());
            at.moves(board)
                .find(|&Move { from, to }| now[from] == wanted[to] && now[from] != wanted[from])
        };
        while let Some(step) = step_back(&at).filter(|_| budget.check().is_ok()) {
            at.apply(board, step).ok()?;
            moves.push(step);
        }
        let pairs = at.tokens().iter().zip(target.tokens());
        let misplaced = pairs.filter(|&(now, wanted)| now != wanted && *now != BLANK).count();
        if misplaced > 0 {
            if self.plan.is_empty() || 2 * misplaced > at.tokens().len() {
                return None;
            }
            let puzzle = Puzzle::new(board.clone(), target).ok()?;
            // Starts of a partial goal need not reach each other.
            puzzle.require_solvable(&at).ok()?;
            moves.extend(solve_in_a_frame(&puzzle, &at, budget).ok()?);
        }
        Some(moves)
    }

    /// A plan from a solvable position.
    fn new_plan(&self, position: &Position, budget: &Budget) -> Result<Vec<Move>, Error> {
        let moves = match &self.planner {
            Planner::Frame(puzzle) => solve_in_a_frame(puzzle, position, budget),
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

fn solve_in_a_frame(
    puzzle: &Puzzle,
    start: &Position,
    budget: &Budget,
) -> Result<Vec<Move>, Reason> {
    let effort = if start.tokens().len() <= BEAM_CELLS { FRAME_EFFORT } else { Effort::NONE };
    quick::solve_with(puzzle, start, effort, usize::MAX, budget)
}
