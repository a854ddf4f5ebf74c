//! Memory that outlasts a search, and arrays in place of hashing.

mod memory;
mod reusable;

pub(crate) use memory::Arrays;
pub use memory::KeptMemory;
pub use reusable::{Lifted, Reusable};
