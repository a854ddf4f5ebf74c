use puzzle_graph::{Error, Heuristic, ReportOf, Search, Space};

use super::rounds::{Rounds, Weights};

/// Weighted A\* without reopening (Likhachev, Gordon and Thrun, 2003): a path that costs at most
/// `weight` times the cheapest, if the estimate is consistent.
///
/// The report's lower bound needs only an admissible estimate. Ties go to the costlier path. No
/// state is expanded twice, but one that is reached more cheaply takes the new parent.
///
/// # Errors
/// If the weight is below 1 or not finite, a start is foreign, a cost or an estimate is invalid, or
/// a sum overflows.
pub fn weighted_once<S: Space>(
    search: &Search<'_, S>,
    weight: f64,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    Rounds::new(search, heuristic)?.once(Weights::on_estimate(weight)?, is_goal)
}
