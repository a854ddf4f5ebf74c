//! The quick benchmarks.

fn main() {}
