use super::best_first::{BestFirst, Total};
use crate::stateful;
use crate::{Error, EstimateFn, Heuristic, ReportOf, Search, Space};

impl<S: Space> Search<'_, S> {
    /// A\*: the cheapest path, if `estimate` is never too high.
    ///
    /// Ties go to the deeper node. With a consistent estimate no state is expanded twice, and the
    /// complexity is [Dijkstra's](Search::dijkstra); with an inconsistent one, states are opened
    /// again as needed.
    ///
    /// # Errors
    /// If a cost or an estimate is invalid, or a sum overflows.
    pub fn astar(
        &self,
        is_goal: impl FnMut(&S::State) -> bool,
        estimate: impl FnMut(&S::State) -> S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        self.astar_with(is_goal, &EstimateFn(stateful(estimate)))
    }

    /// [`Search::astar`] with an incremental estimate.
    ///
    /// # Errors
    /// As for [`Search::astar`].
    pub fn astar_with(
        &self,
        is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &impl Heuristic<S>,
    ) -> Result<ReportOf<S>, Error> {
        BestFirst::new(self, heuristic, Total)?.solve(self, is_goal)
    }
}
