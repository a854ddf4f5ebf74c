//! Ways to solve a position. A [`Solver`] is the way in to all of them.
//!
//! To run a strategy of your own, take the parts that it is made of: a packed [`space`], and
//! [`tables`] as an estimate.

mod answer;
mod attempt;
mod batch;
mod bound;
mod census;
pub mod lucas;
mod method;
mod optimal;
mod outbox;
mod pebbles;
mod positions;
pub(crate) mod quick;
mod solver;
pub mod space;
pub mod tables;
mod work;

pub use answer::{Advice, Answer};
pub use method::{Estimate, Method};
pub use positions::DistanceSum;
pub use solver::Solver;
pub use tables::{TableEvent, TableFault};
