use std::fmt;

use crate::parts::{NodeId, Store};
use crate::shortest::Parallel;
use crate::strategies::{BestFirst, Total};
use crate::{Blind, Error, Path, PathOf, Search, ShortestPaths, Space, Stats};

/// The cost of the cheapest path to each reachable state, from [`Search::distances`].
pub struct Distances<'a, S: Space> {
    search: Search<'a, S>,
    store: Store<'a, S, S::Cost>,
    stats: Stats,
}

impl<'a, S: Space> Search<'a, S> {
    /// Runs [Dijkstra's algorithm](Search::dijkstra) over every reachable state.
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit; or if a cost is invalid, or a sum overflows.
    pub fn distances(&self) -> Result<Distances<'a, S>, Error> {
        let mut dijkstra = BestFirst::new(self, Blind, Total)?;
        dijkstra
            .run(&self.starts, &mut |_| false, || false)
            .map_err(|halt| halt.into_error(&dijkstra.meter))?;
        Ok(Distances { search: self.clone(), stats: dijkstra.meter.stats(), store: dijkstra.store })
    }
}

impl<S: Space> Distances<'_, S> {
    /// The distance to `state`, if it was reached. O(1).
    pub fn get(&self, state: &S::State) -> Option<S::Cost> {
        self.find(state).map(|id| self.cost(id))
    }

    /// Each state with its distance, in the order of their discovery.
    pub fn iter(&self) -> impl Iterator<Item = (&S::State, S::Cost)> {
        let all = self.store.ids().map(|id| (self.store.state(id), self.cost(id)));
        all.filter(|&(_, cost)| cost <= self.search.max_cost)
    }

    /// What the search spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// One cheapest path to `state`, if it was reached. Linear in its length.
    ///
    /// # Errors
    /// If the space no longer gives the moves that it gave.
    pub fn path_to(&self, state: &S::State) -> Result<Option<PathOf<S>>, Error> {
        let store = &self.store;
        let path = |id| Path::retrace(store.space, store.states_to(id), &store.prices_to(id));
        self.find(state).map(path).transpose()
    }

    /// [Every cheapest path](crate::parts::all_shortest_paths) to `state`, by a further search. Here
    /// two moves between the same states make two paths.
    ///
    /// # Errors
    /// [`Error::GaveUp`] if the search's limits, which apply afresh, stop it.
    pub fn shortest_paths_to(&self, state: &S::State) -> Result<ShortestPaths<'_, S>, Error> {
        ShortestPaths::find(&self.search, |other| other == state, &Blind, Parallel::Each)
    }

    fn find(&self, state: &S::State) -> Option<NodeId> {
        self.store.find(state).filter(|&id| self.cost(id) <= self.search.max_cost)
    }

    fn cost(&self, id: NodeId) -> S::Cost {
        *self.store.data(id)
    }
}

impl<S: Space> fmt::Debug for Distances<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}
