//! Permutations, parity, and sliding puzzles on any graph.

mod error;
mod puzzle;

pub mod board;
pub mod position;
pub mod solvability;
pub mod solve;

pub use board::{Board, Cell};
pub use error::Error;
pub use position::{BLANK, Move, Position, Token};
pub use puzzle::Puzzle;
