//! Ways to solve a position. A [`Solver`] is the way in to all of them.
//!
//! To run a strategy of your own, take the parts that it is made of: a packed [`space`], and
//! `tables` as an estimate.

// Each module uses only those above it.
mod error;
mod work;

pub mod space;

#[cfg(feature = "tables")]
pub mod tables;

pub mod lucas;
mod short;

mod optimal;

mod census;
mod facade;

mod games;

pub use census::Census;
pub use error::SolveError;
pub use facade::{Advice, Answer, Hardest, Method, Phases, Solver};
pub use games::{DepthScrambles, Hints};
pub use optimal::Estimate;
#[cfg(feature = "tables")]
pub use tables::{TableEvent, TableFault};
