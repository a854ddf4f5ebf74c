//! The [`Solver`], which decides a position, runs a method on it and gives an [`Answer`].
//!
//! | module | job |
//! |---|---|
//! | `solver`, `table_settings` | hold the caller's settings |
//! | `batch`, `outbox` | share positions among threads, and put their answers back in order |
//! | `job` | shares the time that tables take among those positions |
//! | `attempt`, `iterations`, `anytime` | run the methods on one position |
//! | `phases`, `count`, `hardest` | ask a solver several questions to answer one |
//! | `ration` | says what a position has left of its limits |
//! | `bound` | gives a lower bound without search |

mod answer;
mod anytime;
mod attempt;
mod batch;
mod bound;
mod count;
mod hardest;
#[cfg(feature = "tables")]
mod iterations;
mod job;
mod method;
mod outbox;
mod phases;
mod ration;
mod solver;
#[cfg(feature = "tables")]
mod table_settings;

pub use answer::{Advice, Answer};
pub use hardest::Hardest;
pub use method::Method;
pub use phases::Phases;
pub use solver::Solver;
