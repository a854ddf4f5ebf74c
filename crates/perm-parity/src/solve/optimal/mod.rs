//! Searches for the fewest moves: which space, strategy and estimate, and when to improve them.

mod engine;
mod upgrades;

pub(crate) use engine::{Gear, Optimal};
pub(crate) use upgrades::Upgrades;
