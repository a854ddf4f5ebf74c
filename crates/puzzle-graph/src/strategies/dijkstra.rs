use crate::{Blind, Error, ReportOf, Search, Space};

impl<S: Space> Search<'_, S> {
    /// Dijkstra's algorithm: the cheapest path, without an estimate.
    ///
    /// O(*E* · *w*) time for costs of *w* bits, and close to O(*E*) for small integers.
    ///
    /// # Errors
    /// If a cost is invalid, or a sum overflows.
    pub fn dijkstra(&self, is_goal: impl FnMut(&S::State) -> bool) -> Result<ReportOf<S>, Error> {
        self.astar_with(is_goal, &Blind)
    }
}
