//! The search core against naive oracles.

mod budget;
mod closures;
mod costs;
#[cfg(feature = "dense")]
mod dense;
mod depth_first;
mod graph;
#[cfg(all(feature = "laws", feature = "dense"))]
mod laws;
mod limits;
mod parts;
mod reuse;
mod stepper;
mod strategies;
mod whole;
