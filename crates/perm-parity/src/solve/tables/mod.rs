//! Additive pattern databases for any board with one blank and distinct tokens.
//!
//! A *pattern* is a few tokens. Its table holds, for each placement of them and each region that
//! they leave to the blank, the fewest moves of these tokens that reach the goal. No move is of
//! two patterns, so the tables of a partition of the tokens add up to an admissible estimate.

mod affinity;
mod build;
mod ensemble;
mod estimate;
mod event;
mod file;
mod ground;
mod layout;
mod partition;
mod reorder;
mod settings;
mod shelf;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tier;
mod workshop;

pub use event::{TableEvent, TableFault};
pub(crate) use layout::MAX_PATTERN;
pub(crate) use settings::TableSettings;
pub(crate) use shelf::Shelf;
pub(crate) use workshop::Tables;
