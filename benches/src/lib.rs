//! Hand-written baselines and peer set-ups for the benchmarks.
