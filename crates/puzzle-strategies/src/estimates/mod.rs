//! Estimates for a caller's own space.

mod abstraction;
mod combined;
mod guided;

pub use abstraction::{AbstractionError, AbstractionTable};
pub use combined::{Max, Sum};
pub use guided::Guided;
