//! Open lists for strategies that order their nodes in more than one way.
//!
//! The core's [`Queue`](puzzle_graph::parts::Queue) is faster, but removes only its first entry, and
//! has one rule for ties. A key here is anything with an order, so a tuple breaks ties as you like.
//! Both lists count their bytes on the meter, and fail only at its limits.
#![allow(clippy::missing_errors_doc, reason = "each fails with the limit that was reached")]

mod focal;
mod heap;
mod list;

pub use focal::FocalList;
pub use list::OpenList;
