//! The sliding benchmarks.

fn main() {}
