//! A whole search in one call, under the default limits.

use std::hash::Hash;

use super::{UnitFn, WeightedFn, stateful};
use crate::{Cost, Error, Report, Search};

/// The report of a search through closures with costs. A move is the next state and its cost.
pub type WeightedReport<State, C> = Report<State, (State, C), C>;

/// The path with the fewest moves, by [breadth-first search](Search::bfs).
///
/// - `start` is the first state, by value.
/// - `successors` gives the states that are one move from a state. It is called once for each.
/// - `is_goal` tells whether a state ends the search.
///
/// ```
/// let report = puzzle_graph::bfs(1, |&n: &u32| [n + 1, n * 2], |&n| n == 10)?;
/// assert_eq!(report.solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// None arise from unit costs; the signature is that of every other search.
pub fn bfs<State: Clone + Eq + Hash, I: IntoIterator<Item = State>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Report<State, State, usize>, Error> {
    Search::new(&UnitFn::new(stateful(successors)), start).bfs(is_goal)
}

/// The cheapest path, by [Dijkstra's algorithm](Search::dijkstra).
///
/// - `start` is the first state, by value.
/// - `successors` gives the states that are one move from a state, each with the move's [`Cost`].
///   It is called once for each.
/// - `is_goal` tells whether a state ends the search.
///
/// ```
/// use std::time::Duration;
///
/// let (walk, bus) = (Duration::from_secs(300), Duration::from_secs(420));
/// let onward = |&stop: &u32| [(stop + 1, walk), (stop + 3, bus)];
/// let report = puzzle_graph::dijkstra(0, onward, |&stop| stop == 4)?;
/// assert_eq!(report.solution().unwrap().cost(), walk + bus);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a cost is invalid, or a sum overflows.
pub fn dijkstra<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<WeightedReport<State, C>, Error> {
    Search::new(&WeightedFn::new(stateful(successors)), start).dijkstra(is_goal)
}

/// The cheapest path, by [A\*](Search::astar).
///
/// - `start`, `successors` and `is_goal` are as for [`dijkstra`].
/// - `estimate`, which comes last, guesses the cost from a state to a goal. It must never be too
///   high.
///
/// ```
/// let steps = |&(x, y): &(i32, i32)| [((x + 1, y), 2), ((x, y + 1), 2), ((x + 1, y + 1), 3)];
/// let estimate = |&(x, y): &(i32, i32)| 2 * (4 - x).max(2 - y).max(0);
/// let report = puzzle_graph::astar((0, 0), steps, |&at| at == (4, 2), estimate)?;
/// assert_eq!(report.solution().unwrap().cost(), 10);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a cost or an estimate is invalid, or a sum overflows.
pub fn astar<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    estimate: impl FnMut(&State) -> C,
) -> Result<WeightedReport<State, C>, Error> {
    Search::new(&WeightedFn::new(stateful(successors)), start).astar(is_goal, estimate)
}

/// The cheapest path in little memory, by [IDA\*](Search::ida).
///
/// The arguments are those of [`astar`], but `successors` is called each time that a state is met.
///
/// ```
/// let steps = |&n: &u32| [(n + 1, 1), (n * 2, 3)];
/// let report = puzzle_graph::ida(1, steps, |&n| n == 10, |&n| u32::from(n != 10))?;
/// assert_eq!(report.solution().unwrap().cost(), 7);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a cost or an estimate is invalid, or a sum overflows.
pub fn ida<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    estimate: impl FnMut(&State) -> C,
) -> Result<WeightedReport<State, C>, Error> {
    Search::new(&WeightedFn::new(stateful(successors)), start).ida(is_goal, estimate)
}
