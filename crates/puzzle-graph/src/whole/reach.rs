//! The reachable states, one at a time.

use crate::parts::{Halt, NodeId, Store};
use crate::strategies::{BestFirst, BreadthFirst, Total};
use crate::{Blind, Error, Heuristic, Reason, Search, Space};

/// A state that [`Search::bfs_reach`] or its like has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached<State, C> {
    /// The state.
    pub state: State,
    /// The state before it on its path. A start has none.
    pub parent: Option<State>,
    /// The cost of that path; in a breadth-first search, its number of moves.
    pub cost: C,
}

type Item<S, C> = Result<Reached<<S as Space>::State, C>, Error>;

/// Each iterator searches only as far as it is read, and ends at [`Search::max_cost`]. If a limit
/// or an invalid cost stops it, its last item is that error.
impl<'a, S: Space> Search<'a, S> {
    /// Every reachable state, in order of the number of moves to it.
    pub fn bfs_reach(&self) -> impl Iterator<Item = Item<S, usize>> + use<'a, S> {
        let (search, mut given) = (self.clone(), 0);
        until_error(BreadthFirst::new(self), move |bfs| {
            while given == bfs.layers.store.len() {
                // The first round only stores the starts.
                let mut turns = 0..given.min(1);
                match bfs.run(&search, &mut |_| false, || turns.next().is_none()) {
                    Err(halt) if halt.reason() == Some(Reason::MaxCost) => return Ok(None),
                    Err(halt) => return Err(halt.into_error(&bfs.meter)),
                    Ok(_) if bfs.layers.width() == 0 => return Ok(None),
                    Ok(_) => {}
                }
            }
            given += 1;
            Ok(Some(reached(&bfs.layers.store, NodeId::at(given - 1), bfs.meter.bound as usize)))
        })
    }

    /// Every reachable state, in order of its least cost.
    ///
    /// ```
    /// use puzzle_graph::{Search, WeightedFn};
    ///
    /// let coins = WeightedFn::new(|&sum: &u32| [(sum + 3, 3), (sum + 5, 5)]);
    /// let sums = Search::new(&coins, 0).dijkstra_reach().take(5).map(|at| Ok(at?.state));
    /// assert_eq!(sums.collect::<Result<Vec<_>, puzzle_graph::Error>>(), Ok(vec![0, 3, 5, 6, 8]));
    /// ```
    pub fn dijkstra_reach(&self) -> impl Iterator<Item = Item<S, S::Cost>> + use<'a, S> {
        self.astar_reach(Blind)
    }

    /// Every reachable state but the dead ends, in order of its cost plus its estimate. Under an
    /// inconsistent estimate a state comes again when a cheaper path to it is found.
    pub fn astar_reach<H: Heuristic<S>>(
        &self,
        heuristic: H,
    ) -> impl Iterator<Item = Item<S, S::Cost>> + use<'a, S, H> {
        let (starts, mut last) = (self.starts.clone(), None);
        until_error(BestFirst::new(self, heuristic, Total), move |astar| {
            let next = match &last {
                Some(open) => astar.expand(open),
                None => astar.begin(&starts),
            };
            last = next
                .and_then(|()| astar.pop())
                .map_err(|halt: Halt| halt.into_error(&astar.meter))?;
            Ok(last.as_ref().map(|open| reached(&astar.store, open.node, open.cost)))
        })
    }
}

fn reached<S: Space, T, C>(store: &Store<'_, S, T>, id: NodeId, cost: C) -> Reached<S::State, C> {
    Reached { state: store.state(id).clone(), parent: store.parent_state(id).cloned(), cost }
}

/// Calls `next` on the engine until it has no item or fails, and then drops the engine.
fn until_error<Engine, T>(
    engine: Result<Engine, Error>,
    mut next: impl FnMut(&mut Engine) -> Result<Option<T>, Error>,
) -> impl Iterator<Item = Result<T, Error>> {
    let mut running = Some(engine);
    std::iter::from_fn(move || {
        let item = running.as_mut()?.as_mut().map_err(|error| error.clone()).and_then(&mut next);
        if !matches!(item, Ok(Some(_))) {
            running = None;
        }
        item.transpose()
    })
}
