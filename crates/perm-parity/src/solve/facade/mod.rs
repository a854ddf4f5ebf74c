//! The [`Solver`], which decides a position, runs a method on it and gives an [`Answer`].
//!
//! | module | job |
//! |---|---|
//! | `solver` | holds the caller's settings |
//! | `batch`, `outbox` | share positions among threads, and put their answers back in order |
//! | `attempt`, `anytime` | run the methods on one position |
//! | `ration` | says what a position has left of its limits |
//! | `bound` | gives a lower bound without search |

mod answer;
mod anytime;
mod attempt;
mod batch;
mod bound;
mod method;
mod outbox;
mod ration;
mod solver;

pub use answer::{Advice, Answer};
pub use method::Method;
pub use solver::Solver;
