use std::fmt;

use crate::Meter;
use crate::parts::Halt;
use crate::parts::{NodeId, Store};
use crate::strategies::backtrack::Sign;
use crate::strategies::{BestFirst, Total};
use crate::{Blind, Cost, Error, Path, PathOf, Paths, Search, Space, Stats};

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
        self.find(state)
            .map(|id| Path::retrace(self.store.space, self.store.states_to(id)))
            .transpose()
    }

    /// Every cheapest path to `state` that repeats no state, lazily. Float costs that
    /// [match](Cost::matches) count as equal. O(*E* log *E*) time before the first path.
    ///
    /// # Errors
    /// [`Error::GaveUp`] if the search's limits, which apply afresh, stop the preparation.
    pub fn shortest_paths_to(&self, state: &S::State) -> Result<Paths<'_, S>, Error> {
        let target = self.find(state);
        let mut meter = self.search.meter()?;
        let leads_there =
            self.leading_to(target, &mut meter).map_err(|halt| halt.into_error(&meter))?;
        Ok(Paths::new(&self.search, move |state, cost| match self.find(state) {
            Some(id) if leads_there[id.index()] && cost.matches(self.cost(id)) => {
                if Some(id) == target { Sign::Goal } else { Sign::Onward }
            }
            _ => Sign::DeadEnd,
        }))
    }

    /// Marks the nodes on cheapest paths to `target`, so that enumeration wastes no time elsewhere.
    fn leading_to(&self, target: Option<NodeId>, meter: &mut Meter) -> Result<Vec<bool>, Halt> {
        let space = self.search.space;
        let mut tight = Vec::new();
        for parent in self.store.ids() {
            let state = self.store.state(parent);
            for step in space.moves(state) {
                meter.generate()?;
                let cost = self.cost(parent).plus(space.cost(state, &step));
                if let Some(child) = self.find(&space.apply(state, step))
                    && cost.is_ok_and(|cost| cost.matches(self.cost(child)))
                {
                    meter.push(&mut tight, (child, parent))?;
                }
            }
        }
        tight.sort_unstable();
        let mut marked = vec![false; self.store.len()];
        let mut pending = Vec::from_iter(target);
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut marked[id.index()], true) {
                let into = &tight[tight.partition_point(|&(child, _)| child < id)..];
                pending.extend(into.iter().take_while(|edge| edge.0 == id).map(|edge| edge.1));
            }
        }
        Ok(marked)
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
