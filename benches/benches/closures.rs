//! The closures benchmarks.

fn main() {}
