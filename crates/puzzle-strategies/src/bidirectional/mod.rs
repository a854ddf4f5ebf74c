//! Strategies that search from the starts and from one goal state at once.

mod bae;
mod dijkstra;
mod frontiers;
mod nbs;

pub use bae::bae;
pub use dijkstra::bidirectional_dijkstra;
pub use nbs::nbs;
