use puzzle_graph::parts::Halt;
use puzzle_graph::{Cost, Error, Heuristic, Path, PathOf, ReportOf, Search, Space};

use super::rounds::{Rounds, Weights};

/// Weighted A\* without reopening (Likhachev, Gordon and Thrun, 2003): a path that costs at most
/// `weight` times the cheapest, if the estimate is admissible.
///
/// Ties go to the costlier path. A state that is reached more cheaply takes the new parent, and is
/// not expanded again. That keeps the factor only under a [consistent](Heuristic::is_consistent)
/// estimate. Under any other, further rounds reopen such states until the factor is proven.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::weighted_once(&Search::new(&steps, 0), 1.5, |&n| n == 6, &estimate)?;
/// assert!(report.solution().unwrap().cost() <= 9);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If the weight is below 1 or not finite, a start is foreign, a cost or an estimate is invalid, or
/// a sum overflows.
pub fn weighted_once<S: Space>(
    search: &Search<'_, S>,
    weight: f64,
    mut is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let (weights, mut rounds) = (Weights::on_estimate(weight)?, Rounds::new(search, heuristic)?);
    if heuristic.is_consistent() || !heuristic.is_admissible() {
        return rounds.once(weights, is_goal);
    }
    let mut best = None::<PathOf<S>>;
    let ended = (|| -> Result<(), Halt> {
        rounds.begin()?;
        loop {
            let before = rounds.tree.meter.stats().expanded;
            if let Some(goal) =
                rounds.round(weights, best.as_ref().map(Path::cost), &mut is_goal)?
            {
                best = Some(rounds.tree.path_to(goal)?);
            }
            let most = weight * rounds.lower_bound().to_f64();
            // A round with nothing to expand has proven it too, whatever `most` was rounded to.
            let is_idle = rounds.tree.meter.stats().expanded == before;
            let is_proven = |best: &PathOf<S>| is_idle || best.cost().to_f64() <= most;
            if best.as_ref().map_or(!rounds.has_postponed(), is_proven) {
                return Ok(());
            }
        }
    })();
    rounds.tree.report_best(ended, best, rounds.lower_bound())
}
