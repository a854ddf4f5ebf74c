//! How many solutions are shortest.

use puzzle_graph::{Budget, Limits};

use super::{Answer, Method, Solver};
use crate::solve::SolveError;
use crate::{Error, Metric, Position};

impl Solver {
    /// Solves `start` by [`Method::Optimal`], whatever method is set, and counts the sequences of
    /// moves that are as short: [`Answer::solutions`].
    ///
    /// The count holds every position that the heuristic cannot rule out, so it needs more memory
    /// than the solution. If a limit comes first, the answer has [`Answer::gave_up`] and no count.
    ///
    /// ```
    /// use perm_parity::{Goal, Limits, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Puzzle::with_goal("3x3".parse()?, Goal::Last)?);
    /// let answer = solver.count_shortest(&"8 6 7/2 5 4/3 0 1".parse()?, &Limits::new())?;
    /// assert_eq!((answer.cost(), answer.solutions()), (Some(31), Some(40)));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::solve`], for [`Metric::Multi`], and if the count passes a `u128`.
    #[inline] // So that its searches are compiled only for programs that call it.
    pub fn count_shortest(&self, start: &Position, limits: &Limits) -> Result<Answer, Error> {
        if self.metric != Metric::Single {
            return Err(SolveError::CountsSingleMoves.into());
        }
        let other = (self.chosen_method() != Method::Optimal)
            .then(|| self.for_puzzle(self.puzzle().clone()).method(Method::Optimal));
        let (solver, budget) = (other.as_ref().unwrap_or(self), Budget::new(limits));
        let mut answer = solver.solve(start, &budget.limits())?;
        if !answer.verdict.is_solvable() {
            answer.solutions = Some(0);
        } else if answer.gave_up.is_none() {
            let counting = Budget::new(&budget.limits());
            match solver.engine.count(start, &counting.limits()) {
                Ok((length, count)) => {
                    (answer.lower_bound, answer.solutions) = (length.into(), Some(count))
                }
                Err(puzzle_graph::Error::GaveUp { reason, .. }) => answer.gave_up = Some(reason),
                Err(error) => return Err(error.into()),
            }
            answer.stats += counting.stats();
        }
        Ok(answer)
    }
}
