//! Ways to solve a position.

mod pebbles;
pub(crate) mod quick;
