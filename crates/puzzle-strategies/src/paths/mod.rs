//! Strategies that give many paths.

mod all_shortest;
mod yen;

pub use all_shortest::{ShortestPaths, all_shortest_paths};
pub use yen::yen;
