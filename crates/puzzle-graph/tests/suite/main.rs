//! The search core against naive oracles.

mod budget;
#[cfg(feature = "compare")]
mod compare;
mod costs;
mod graph;
#[cfg(feature = "laws")]
mod laws;
mod limits;
mod strategies;
mod whole;
