//! Spaces and searches made of closures: the short way in.

mod searches;
mod spaces;
mod two_way;

use std::cell::RefCell;

pub use searches::{WeightedReport, astar, bfs, dijkstra, ida};
pub use spaces::{UnitFn, WeightedFn};
pub use two_way::TwoWay;

/// Lets a closure that keeps a cache or a count serve where a `Fn` is asked for: in a [`UnitFn`], a
/// [`WeightedFn`] or an [`EstimateFn`](crate::EstimateFn). It then stays on one thread.
///
/// ```
/// use puzzle_graph::{Limits, Search, UnitFn, stateful};
///
/// let mut calls = 0;
/// let line = UnitFn::new(stateful(|&n: &u32| {
///     calls += 1;
///     [n + 1]
/// }));
/// let report = Search::new(&line, 0).limits(Limits::new().max_nodes(100)).bfs(|&n| n == 7)?;
/// drop(line);
/// assert_eq!((report.solution().unwrap().cost(), calls), (7, 7));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub fn stateful<T, U>(closure: impl FnMut(&T) -> U) -> impl Fn(&T) -> U {
    let closure = RefCell::new(closure);
    move |argument| closure.borrow_mut()(argument)
}
