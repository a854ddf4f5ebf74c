//! Strategies that give or count many paths.

mod count;
mod yen;

pub use count::count_paths;
pub use yen::yen;
