//! What the depth-first strategies share.

mod batches;
mod bounded;
mod cutoff;
mod promising;
mod recursion;
mod route;
mod settle;

pub(super) use bounded::{BoundedDfs, Branch};
pub(super) use route::Route;
#[cfg(feature = "parallel")]
pub(super) use route::heap_bytes;
pub use settle::settle_rounding;
