use puzzle_graph::{Error, Heuristic, ReportOf, Search, Space};

use super::rounds::{Rounds, Weights};

/// Greedy best-first search (Doran and Michie, 1966): some path, by always expanding the state with
/// the least estimate.
///
/// Any estimate will do, though the report's lower bound needs an admissible one. Ties go to the
/// costlier path, and no state is expanded twice.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::greedy(&Search::new(&steps, 0), |&n| n == 6, &estimate)?;
/// assert_eq!(report.solution().unwrap().states(), [0, 3, 6]);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a start is foreign, a cost or an estimate is invalid, or a sum overflows.
pub fn greedy<S: Space>(
    search: &Search<'_, S>,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    Rounds::new(search, heuristic)?.once(Weights { cost: 0.0, estimate: 1.0 }, is_goal)
}
