//! Small, fast, generic state-space search.
#![allow(dead_code)]

mod cost;
mod error;
mod heuristic;
mod limits;
mod report;
mod space;

pub use cost::Cost;
pub use error::Error;
pub use heuristic::{Blind, Estimate, Heuristic};
pub use limits::{Cancel, Limits, Progress};
pub use report::{GaveUp, Outcome, Path, PathOf, Reason, Report, ReportOf, Stats};
pub use space::{Ranked, Reversible, Space, Trail};
