//! Permutations, parity, and sliding puzzles on any graph.

mod error;
mod puzzle;
mod text;

pub mod board;
pub mod position;
pub mod solvability;
pub mod solve;

pub use board::{Board, Cell};
pub use error::Error;
pub use position::{BLANK, Goal, IllegalMove, Move, Position, Replay, Token};
pub use puzzle::Puzzle;
pub use solvability::Verdict;
