//! Hand-written baselines and peer set-ups for the benchmarks.

pub mod algorithm_h;
pub mod chart;
pub mod closures;
mod contest;
pub mod fifteen;
pub mod sliding;

pub use contest::{Contest, Entry};
