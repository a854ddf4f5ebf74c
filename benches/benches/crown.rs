//! The crown benchmarks.

fn main() {}
