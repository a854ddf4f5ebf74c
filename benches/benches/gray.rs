//! The gray benchmarks.

fn main() {}
