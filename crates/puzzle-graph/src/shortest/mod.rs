//! Every cheapest path: the moves that lie on them, their number, and their list.

mod count;
mod explore;
mod list;

use std::fmt;
use std::ops::Range;

pub use list::Listed;

use self::list::Walk;
use crate::parts::{NodeId, Store};
use crate::{Error, Heuristic, Meter, Search, Space, Stats};

/// Every cheapest path that repeats no state, by one A\* search that runs on through all ties.
///
/// - `search` has the space, the starts and the limits. Paths past its limit on cost are left out.
/// - `is_goal` tells the goals. A path ends at the first that it meets.
/// - `heuristic` must be admissible.
///
/// Paths differ in their states: of equally cheap moves between two, only the first is taken.
/// Float costs tie if their sums are equal, as added or exactly, so the order of the moves does not
/// matter.
///
/// ```
/// use puzzle_graph::parts::all_shortest_paths;
/// use puzzle_graph::{Blind, Search, UnitFn};
///
/// let lattice = UnitFn::new(|&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)]);
/// let mut paths = all_shortest_paths(&Search::new(&lattice, (0, 0)), |&at| at == (20, 20), &Blind)?;
/// assert_eq!((paths.cost(), paths.total()?), (Some(40), 137_846_528_820));
/// assert_eq!(paths.states()?.len(), 21 * 21);
/// assert_eq!(paths.next().unwrap()?.states()[20], (20, 0));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// [`Error::GaveUp`] at a limit, and [`Error::Inadmissible`]; or if a start is foreign, a cost or an
/// estimate is invalid, or a sum overflows.
pub fn all_shortest_paths<'a, S: Space>(
    search: &Search<'a, S>,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ShortestPaths<'a, S>, Error> {
    ShortestPaths::find(search, is_goal, heuristic, Parallel::First)
}

/// Which of several moves between two states make paths of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parallel {
    First,
    Each,
}

/// The cheapest paths, from [`all_shortest_paths`] or
/// [`Distances::shortest_paths_to`](crate::Distances::shortest_paths_to).
///
/// It is an iterator over them, in the order of the moves, which takes polynomial time for each. If
/// a limit stops it, its last item is that error. [`ShortestPaths::total`] counts them without
/// listing any.
#[must_use = "iterators are lazy"]
pub struct ShortestPaths<'a, S: Space> {
    store: Store<'a, S, Label<S::Cost>>,
    meter: Meter,
    links: Vec<Link<S::Move>>,
    /// The starts that begin a cheapest path.
    roots: Vec<NodeId>,
    cost: Option<S::Cost>,
    walk: Walk<S>,
}

struct Label<C> {
    cost: C,
    /// What rounding has taken from `cost`.
    residue: f64,
    /// Its moves, among the links.
    links: Range<u32>,
    /// The last link that leads to it; past their end for none.
    way_in: u32,
    is_goal: bool,
    /// Whether a cheapest path may pass it.
    is_useful: bool,
    /// While listing: it is on the route, or leads only back to it.
    is_blocked: bool,
}

struct Link<Move> {
    step: Move,
    from: NodeId,
    /// The link before it that leads to the same state.
    earlier: u32,
    /// Set once the move is known to lie on a cheapest path.
    to: Option<NodeId>,
}

impl<'a, S: Space> ShortestPaths<'a, S> {
    pub(crate) fn find(
        search: &Search<'a, S>,
        is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &impl Heuristic<S>,
        parallel: Parallel,
    ) -> Result<Self, Error> {
        if !heuristic.is_admissible() {
            return Err(Error::Inadmissible);
        }
        let mut paths = Self {
            store: Store::new(search.space),
            meter: search.meter()?,
            links: Vec::new(),
            roots: Vec::new(),
            cost: None,
            walk: Walk::new(),
        };
        let goals = paths.explore(search, is_goal, heuristic);
        let pruned = goals.and_then(|goals| paths.prune(goals, search.max_cost, parallel));
        pruned.map_err(|halt| halt.into_error(&paths.meter))?;
        Ok(paths)
    }

    /// The least cost, if there is any path.
    pub fn cost(&self) -> Option<S::Cost> {
        self.cost
    }

    /// What the search has spent.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }
}

impl<S: Space> fmt::Debug for ShortestPaths<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").field("cost", &self.cost).finish_non_exhaustive()
    }
}
