//! One strategy a file, each a method of [`Search`](crate::Search).

mod astar;
pub(crate) mod backtrack;
mod beam;
pub(crate) mod best_first;
pub(crate) mod bfs;
mod bidirectional;
mod dijkstra;
mod ida;
#[cfg(feature = "parallel")]
mod parallel_ida;
mod route;
mod walker;
mod weighted_astar;
