//! Estimates for a caller's own space.

mod abstraction;
mod combined;

pub use abstraction::{AbstractionError, AbstractionTable};
pub use combined::{Max, Sum};
