//! Ways to solve a position. A [`Solver`] is the way in to all of them.
//!
//! To run a strategy of your own, take the parts that it is made of: a packed [`space`], and
//! [`tables`] as an estimate.

mod answer;
mod anytime;
mod attempt;
mod batch;
mod beam;
mod bound;
mod census;
mod depth;
mod detours;
mod hints;
mod improve;
mod landmarks;
pub mod lucas;
mod method;
mod move_memory;
mod multi;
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
pub use depth::DepthScrambles;
pub use hints::Hints;
pub use method::{Estimate, Method};
pub use positions::DistanceSum;
pub use solver::Solver;
pub use tables::{TableEvent, TableFault};
