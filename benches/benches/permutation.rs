//! The permutation benchmarks.

fn main() {}
