//! The search core against naive oracles.

mod budget;
#[cfg(feature = "compare")]
mod compare;
mod costs;
mod depth_first;
mod graph;
#[cfg(feature = "laws")]
mod laws;
mod limits;
mod parts;
mod stepper;
mod strategies;
mod whole;
