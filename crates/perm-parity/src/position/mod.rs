//! Positions, and the moves between them.

mod goal;
mod moves;
mod tokens;

pub use goal::Goal;
pub use moves::{IllegalMove, Move, Replay};
pub use tokens::{BLANK, Position, Token};
