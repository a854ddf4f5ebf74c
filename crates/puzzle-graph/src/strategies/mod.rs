//! One strategy a file, each a method of [`Search`](crate::Search).

mod astar;
pub(crate) mod backtrack;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
pub(crate) mod depth_first;
mod dijkstra;
pub(crate) mod ida;
mod layers;
#[cfg(feature = "parallel")]
mod parallel_ida;
mod weighted_astar;

pub(crate) use best_first::{BestFirst, Total};
pub(crate) use bfs::BreadthFirst;
pub(crate) use layers::Layers;

use crate::parts::NodeId;

/// Where a loop that can be resumed has stopped.
pub(crate) enum Stop {
    Goal(NodeId),
    Exhausted,
    Paused,
}
