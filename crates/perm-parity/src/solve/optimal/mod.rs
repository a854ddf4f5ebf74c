//! Searches for the fewest moves. Each module uses only those before it in this list.
//!
//! | module | job |
//! |---|---|
//! | `policy` | says when a table or an automaton is worth building, as a pure function |
//! | `cache` | keeps finished ones |
//! | `shelf` | holds the settings for tables, and gets tables by them |
//! | `look_ahead` | lets an iteration of IDA\* find a solution of the next, to spare it the last |
//! | `search` | runs one strategy on the packed space that fits |
//! | `engine` | holds the caller's settings and the caches, and gets what a search needs |
//! | `count` | counts the shortest solutions |
//! | `guide` | chooses the tables with which an iteration looks ahead |
//! | `growth` | applies the policy during one call |
//! | `multi` | searches in the multi-tile metric |

mod cache;
mod count;
mod engine;
mod estimate;
mod growth;
#[cfg(feature = "tables")]
mod guide;
mod look_ahead;
pub(super) mod multi;
mod policy;
mod search;
#[cfg_attr(not(feature = "tables"), path = "no_shelf.rs")]
mod shelf;

pub(super) use engine::Engine;
pub use estimate::Estimate;
pub(super) use growth::Growth;
#[cfg(feature = "tables")]
pub(super) use guide::{Guidance, Guide, Schedule};
pub(super) use look_ahead::Bounds;
pub(super) use policy::{Forecast, Need};
pub(super) use search::{OtherStrategies, SearchResources};
