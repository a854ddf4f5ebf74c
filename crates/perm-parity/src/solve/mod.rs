//! Ways to solve a position. A [`Solver`] is the way in to all of them.

mod answer;
mod attempt;
mod batch;
mod census;
pub mod lucas;
mod method;
mod optimal;
mod pebbles;
pub(crate) mod quick;
mod solver;
mod space;
mod tables;
mod workers;

pub use answer::Answer;
pub use method::{Estimate, Method};
pub use solver::Solver;
pub use space::DistanceSum;
pub use tables::{TableEvent, TableFault};
