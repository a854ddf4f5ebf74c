//! Ways to solve a position.

pub(crate) mod quick;
