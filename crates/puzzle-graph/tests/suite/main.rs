//! The search core against naive oracles.

mod budget;
mod closures;
mod costs;
mod depth_first;
mod graph;
#[cfg(feature = "laws")]
mod laws;
mod limits;
mod parts;
mod reuse;
mod stepper;
mod strategies;
mod whole;
