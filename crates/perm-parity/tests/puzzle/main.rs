//! Boards, positions, moves and verdicts.

#[path = "../common/mod.rs"]
mod common;
mod partial;
mod solvability;
mod values;
