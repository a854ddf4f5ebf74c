//! The hourglass benchmarks.

fn main() {}
