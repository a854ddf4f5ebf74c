//! Strategies that search from the starts and from one goal state at once.

mod bae;
mod dijkstra;
mod dvcbs;
mod frontiers;
mod mm;
mod nbs;
mod pairs;
mod ready;

pub use bae::bae;
pub use dijkstra::bidirectional_dijkstra;
pub use dvcbs::dvcbs;
pub use mm::mm;
pub use nbs::nbs;
