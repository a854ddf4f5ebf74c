//! Boards, positions, moves and verdicts.

#[path = "../common/mod.rs"]
mod common;
mod solvability;
mod values;
