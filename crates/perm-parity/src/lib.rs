//! Permutations, parity, and sliding puzzles on any graph.

// Unit tests share the oracle of the integration tests, which names the crate.
#[cfg(test)]
extern crate self as perm_parity;

mod error;
mod puzzle;
mod text;

pub mod board;
pub mod permutation;
pub mod position;
pub mod solvability;
pub mod solve;

pub use board::{Board, Cell, Steps};
pub use error::Error;
pub use permutation::{Parity, Permutation, inversions};
pub use position::{
    BLANK, Goal, IllegalMove, Instance, Letters, Move, Position, Reader, Replay, Scenario, Token,
};
pub use puzzle::Puzzle;
pub use solvability::Verdict;
pub use solve::{Answer, Method, Solver};
