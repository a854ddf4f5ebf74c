//! Searches for the fewest moves. Each module uses only those before it in this list.
//!
//! | module | job |
//! |---|---|
//! | `policy` | says when a table or an automaton is worth building, as a pure function |
//! | `cache` | keeps finished ones |
//! | `search` | runs one strategy on the packed space that fits |
//! | `engine` | holds the caller's settings and the caches, and gets what a search needs |
//! | `growth` | applies the policy during one call |

mod cache;
mod engine;
mod estimate;
mod growth;
pub(super) mod multi;
mod policy;
mod search;

pub(super) use engine::Engine;
pub use estimate::Estimate;
pub(super) use growth::Growth;
pub(super) use policy::Forecast;
pub(super) use search::{OtherStrategies, SearchResources};
