//! Ways to solve a position.
