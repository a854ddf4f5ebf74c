use puzzle_graph::parts::NodeId;
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Search, Space};

use super::{Choice, Scores, search_within};
use crate::FocalList;

/// Dynamic potential search (Gilon, Felner and Stern, 2016): a path that costs at most `weight`
/// times the cheapest, if the estimate is admissible.
///
/// With *B* as `weight` times the least total, it expands the node of the greatest *potential*:
/// (*B* − cost) / estimate. Each rise of *B* ranks the nodes afresh, and is
/// [counted](Meter::count) as `reranked`, so it suits few distinct costs. Ties go to the lesser
/// estimate, and a state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::dps(&Search::new(&steps, 0), 1.5, |&n| n == 6, &estimate)?;
/// assert!(report.solution().unwrap().cost() <= 9);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`weighted_once`](crate::weighted_once).
pub fn dps<S: Space>(
    search: &Search<'_, S>,
    weight: f64,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let potentials = Potentials { open: FocalList::new(), costs: Vec::new(), most: 0.0 };
    search_within(search, weight, is_goal, heuristic, potentials)
}

/// Only nodes whose totals are within `most` are ranked: any other has a potential below 1.
struct Potentials<C> {
    open: FocalList<C, (f64, f64)>,
    /// By node.
    costs: Vec<C>,
    most: f64,
}

/// The inverse of the potential, and the estimate.
#[inline]
fn rank<C: Cost>(most: f64, cost: C, total: C) -> (f64, f64) {
    let estimate = total.to_f64() - cost.to_f64();
    (if estimate > 0.0 { estimate / (most - cost.to_f64()) } else { 0.0 }, estimate)
}

impl<C: Cost> Choice<C> for Potentials<C> {
    #[inline]
    fn push<S: Space<Cost = C>, H: Heuristic<S>>(
        &mut self,
        Scores { node, .. }: &Scores<'_, S, H>,
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        while self.costs.len() <= node.id.index() {
            meter.push(&mut self.costs, C::ZERO)?;
        }
        self.costs[node.id.index()] = node.cost;
        self.open.push(node.id, node.total, rank(self.most, node.cost, node.total), meter)
    }

    fn least_total(&mut self) -> Option<C> {
        self.open.first().map(|first| first.1)
    }

    fn take(&mut self, most: f64, meter: &mut Meter) -> Result<Option<NodeId>, Reason> {
        let is_within = |total: C| total.to_f64() <= most;
        if most > std::mem::replace(&mut self.most, most) {
            let afresh = |node: NodeId, total| rank(most, self.costs[node.index()], total);
            self.open.rerank(is_within, afresh, meter)?;
            meter.count("reranked", 1);
        }
        let best = self.open.best_within(is_within, meter)?;
        Ok(best.map(|best| best.0).filter(|&node| self.open.remove(node)))
    }
}
