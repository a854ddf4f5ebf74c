use super::best_first::{BestFirst, Priority};
use crate::parts::{Halt, add, check_weight};
use crate::stateful;
use crate::{Cost, Error, EstimateFn, Heuristic, ReportOf, Search, Space};

impl<S: Space> Search<'_, S> {
    /// Weighted A\*: usually far fewer nodes than [A\*](Search::astar), for a path that costs at
    /// most `weight` times the cheapest. O(log *V*) time a node.
    ///
    /// # Errors
    /// If the weight is below 1 or not finite, a cost or an estimate is invalid, or a sum
    /// overflows.
    pub fn weighted_astar(
        &self,
        weight: f64,
        is_goal: impl FnMut(&S::State) -> bool,
        estimate: impl FnMut(&S::State) -> S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        self.weighted_astar_with(weight, is_goal, &EstimateFn(stateful(estimate)))
    }

    /// [`Search::weighted_astar`] with an incremental estimate.
    ///
    /// # Errors
    /// As for [`Search::weighted_astar`].
    pub fn weighted_astar_with(
        &self,
        weight: f64,
        is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &impl Heuristic<S>,
    ) -> Result<ReportOf<S>, Error> {
        BestFirst::new(self, heuristic, Weighted(check_weight(weight)?))?.solve(self, is_goal)
    }
}

struct Weighted(f64);

impl<C: Cost> Priority<C> for Weighted {
    type Key = f64;

    #[inline]
    fn key(&self, cost: C, estimate: C, _: C) -> Result<f64, Halt> {
        // The estimate is valid, but may be a zero that was rounded down.
        add(cost.to_f64(), self.0 * estimate.to_f64().max(0.0))
    }

    #[inline]
    fn proves(&self, _: f64) -> C {
        C::ZERO
    }
}
