//! The short ways in: a start and closures, under the default limits.
//!
//! In each, `start` is the first state, `successors` gives the states that are one move from a state
//! with the moves' costs, `is_goal` tells the goals, and `estimate` is never too high.
#![allow(clippy::missing_errors_doc, reason = "each fails as the function that it calls")]

use std::hash::Hash;

use puzzle_graph::{
    Blind, Cost, Error, EstimateFn, Listed, Path, Search, UnitFn, WeightedFn, WeightedReport,
    stateful,
};

/// A path through closures with costs. A move is the next state and its cost.
pub type WeightedPath<State, C> = Path<State, (State, C), C>;

/// [`fringe`](crate::fringe) through [closures](self).
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 2), (n + 2, 3)];
/// let report = puzzle_strategies::closures::fringe(0, steps, |&n| n == 4, |&n| 4_u32.saturating_sub(n))?;
/// assert_eq!(report.solution().unwrap().states(), [0, 2, 4]);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub fn fringe<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    estimate: impl FnMut(&State) -> C,
) -> Result<WeightedReport<State, C>, Error> {
    let space = WeightedFn::new(stateful(successors));
    crate::fringe(&Search::new(&space, start), is_goal, &EstimateFn(stateful(estimate)))
}

/// [`bidirectional_dijkstra`](crate::bidirectional_dijkstra) through [closures](self).
/// `predecessors` gives the states with a move to a state, and the costs of those moves.
///
/// ```
/// let line = |&n: &i32| [(n - 1, 2), (n + 1, 2)];
/// let report = puzzle_strategies::closures::bidirectional_dijkstra(0, &5, line, line)?;
/// assert_eq!(report.solution().unwrap().cost(), 10);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub fn bidirectional_dijkstra<State, C, I, J>(
    start: State,
    goal: &State,
    successors: impl FnMut(&State) -> I,
    predecessors: impl FnMut(&State) -> J,
) -> Result<WeightedReport<State, C>, Error>
where
    State: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (State, C)>,
    J: IntoIterator<Item = (State, C)>,
{
    let space = WeightedFn::new(stateful(successors)).with_predecessors(stateful(predecessors));
    crate::bidirectional_dijkstra(&Search::new(&space, start), goal)
}

/// The first `k` paths of [`yen`](crate::yen), through [closures](self).
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|to| to.0 <= 4);
/// assert_eq!(puzzle_strategies::closures::yen(0, steps, |&n| n == 4, 2)?[1].cost(), 7);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub fn yen<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    k: usize,
) -> Result<Vec<WeightedPath<State, C>>, Error> {
    let space = WeightedFn::new(stateful(successors));
    crate::yen(&Search::new(&space, start), is_goal, &Blind).take(k).collect()
}

/// The first `most` paths of [`all_shortest_paths`](crate::all_shortest_paths), through
/// [closures](self), and whether they are all. Their number can be exponential in their length.
///
/// ```
/// let lattice = |&(x, y): &(u8, u8)| [((x + 1, y), 1), ((x, y + 1), 1)];
/// let some = puzzle_strategies::closures::all_shortest_paths((0, 0), lattice, |&at| at == (3, 3), |_| 0, 5)?;
/// assert_eq!((some.paths.len(), some.paths[0].cost(), some.is_complete), (5, 6, false));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub fn all_shortest_paths<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    estimate: impl FnMut(&State) -> C,
    most: usize,
) -> Result<Listed<State, (State, C), C>, Error> {
    let (space, estimate) = (WeightedFn::new(stateful(successors)), EstimateFn(stateful(estimate)));
    crate::all_shortest_paths(&Search::new(&space, start), is_goal, &estimate)?.up_to(most)
}

/// [`count_paths`](crate::count_paths) through [closures](self). Here successors have no costs.
///
/// ```
/// let stairs = |&n: &u32| [n + 1, n + 2].into_iter().filter(|&next| next <= 10);
/// assert_eq!(puzzle_strategies::closures::count_paths(0, stairs, |&n| n == 10), Ok(89));
/// ```
pub fn count_paths<State: Clone + Eq + Hash, I: IntoIterator<Item = State>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<u128, Error> {
    crate::count_paths(&Search::new(&UnitFn::new(stateful(successors)), start), is_goal)
}
