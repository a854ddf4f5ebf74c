//! Hand-written baselines and peer set-ups for the benchmarks.

pub mod algorithm_h;
