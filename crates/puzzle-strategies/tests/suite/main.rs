//! The crate's tests, as one binary.

mod cases;
mod estimates;
mod graph;
mod open;
mod paths;
mod random;
