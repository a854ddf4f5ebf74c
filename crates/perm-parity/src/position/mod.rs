//! Positions, and the moves between them.

mod moves;
mod tokens;

pub use moves::Move;
pub use tokens::{BLANK, Position, Token};
