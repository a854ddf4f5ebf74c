use puzzle_graph::parts::{Halt, greatest, least};
use puzzle_graph::{Cost, Error, Heuristic, Path, PathOf, ReportOf, Search, Space};

use super::rounds::{Rounds, Weights};

/// A weight this close to 1 saves too little to be worth a round.
const LEAST_EXCESS: f64 = 0.01;

/// Anytime Repairing A\* (Likhachev, Gordon and Thrun, 2003): ever cheaper paths, and at last the
/// cheapest, if the estimate is admissible.
///
/// It runs [`weighted_once`](crate::weighted_once) in rounds that reuse each other's work. After
/// each, the weight falls halfway to 1 from the factor that is proven by then. `on_solution` is
/// given each better path, with a cost that no path is below. At a limit, the report has the best
/// path so far.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 5)]);
/// let (estimate, mut costs) = (EstimateFn(|&n: &u32| 6_u32.saturating_sub(n)), Vec::new());
/// let keep = |path: &puzzle_graph::Path<_, _, u32>, _bound| costs.push(path.cost());
/// let report = puzzle_strategies::ara(&Search::new(&steps, 0), 3.0, |&n| n == 6, &estimate, keep)?;
/// assert!(report.is_optimal());
/// assert_eq!((costs[0], costs[costs.len() - 1]), (10, 6));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`weighted_once`](crate::weighted_once).
pub fn ara<S: Space>(
    search: &Search<'_, S>,
    weight: f64,
    mut is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
    mut on_solution: impl FnMut(&PathOf<S>, S::Cost),
) -> Result<ReportOf<S>, Error> {
    let (mut weights, mut rounds) =
        (Weights::on_estimate(weight)?, Rounds::new(search, heuristic)?);
    let (mut best, mut proven) = (None::<PathOf<S>>, S::Cost::ZERO);
    let ended = (|| -> Result<(), Halt> {
        rounds.begin()?;
        loop {
            let goal = rounds.round(weights, best.as_ref().map(Path::cost), &mut is_goal)?;
            let better = goal.map(|id| rounds.tree.path_to(id)).transpose()?;
            let cost = better.as_ref().or(best.as_ref()).map(Path::cost);
            proven = greatest(proven, least(rounds.lower_bound(), cost.unwrap_or(S::Cost::MAX)));
            if let Some(path) = better {
                rounds.tree.meter.note_solution(path.cost().to_f64());
                on_solution(&path, if heuristic.is_admissible() { proven } else { S::Cost::ZERO });
                best = Some(path);
            }
            if cost.map_or(!rounds.has_postponed(), |cost| cost <= proven) {
                return Ok(());
            }
            let factor = cost.map_or(f64::INFINITY, |cost| cost.to_f64() / proven.to_f64());
            let excess = (weights.estimate.min(factor) - 1.0) / 2.0;
            weights.estimate = if excess < LEAST_EXCESS { 1.0 } else { 1.0 + excess };
        }
    })();
    rounds.tree.report_best(ended, best, greatest(proven, rounds.lower_bound()))
}
