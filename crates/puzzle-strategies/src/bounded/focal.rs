use puzzle_graph::parts::NodeId;
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Search, Space};

use super::{Choice, Scores, search_within};
use crate::FocalList;

/// Focal search, or A\*ε (Pearl and Kim, 1982): a path that costs at most `weight` times the
/// cheapest, if the estimate is admissible.
///
/// Of the nodes whose totals are within `weight` times the least, it expands the one with the least
/// [distance to go](Heuristic::distance_to_go), or without one the least estimate. Ties go to the
/// lesser total, and a state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::focal(&Search::new(&steps, 0), 1.5, |&n| n == 6, &estimate)?;
/// assert!(report.solution().unwrap().cost() <= 9);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`weighted_once`](crate::weighted_once).
pub fn focal<S: Space>(
    search: &Search<'_, S>,
    weight: f64,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    search_within(search, weight, is_goal, heuristic, Nearest(FocalList::new()))
}

struct Nearest<C>(FocalList<C, f64>);

impl<C: Cost> Choice<C> for Nearest<C> {
    #[inline]
    fn push<S: Space<Cost = C>, H: Heuristic<S>>(
        &mut self,
        scores: &Scores<'_, S, H>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        self.0.push(scores.node.id, scores.node.total, scores.distance_to_go(), meter)
    }

    fn least_total(&mut self) -> Option<C> {
        self.0.first().map(|first| first.1)
    }

    fn take(&mut self, most: f64, meter: &mut Meter) -> Result<Option<NodeId>, Reason> {
        let best = self.0.best_within(|total| total.to_f64() <= most, meter)?;
        Ok(best.map(|best| best.0).filter(|&node| self.0.remove(node)))
    }
}
