//! Searches for the fewest moves. Each module uses only those before it in this list.
//!
//! | module | job |
//! |---|---|
//! | `policy` | says when a table or an automaton is worth building, as a pure function |
//! | `cache` | keeps finished ones |
//! | `shelf` | holds the settings for tables, and gets tables by them |
//! | `search` | runs one strategy on the packed space that fits |
//! | `engine` | holds the caller's settings and the caches, and gets what a search needs |
//! | `count` | counts the shortest solutions |
//! | `shortcut` | runs a beam before an iteration of IDA\*, to spare it the last |
//! | `growth` | applies the policy during one call |
//! | `multi` | searches in the multi-tile metric |

mod cache;
mod count;
mod engine;
mod estimate;
mod growth;
pub(super) mod multi;
mod policy;
mod search;
#[cfg_attr(not(feature = "tables"), path = "no_shelf.rs")]
mod shelf;
#[cfg(feature = "tables")]
mod shortcut;

pub(super) use engine::Engine;
pub use estimate::Estimate;
pub(super) use growth::Growth;
pub(super) use policy::Forecast;
pub(super) use search::{OtherStrategies, SearchResources};
#[cfg(feature = "tables")]
pub(super) use shortcut::Shortcut;
