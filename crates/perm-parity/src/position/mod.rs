//! Positions, the moves between them, and the text that both are written in.

mod batch;
mod goal;
mod moves;
mod reader;
mod replay;
mod rows;
mod scenario;
mod script;
mod tokens;
mod written;

pub use goal::Goal;
pub use moves::{IllegalMove, Move, Replay};
pub use reader::{Instance, Reader};
pub use scenario::{End, Scenario};
pub use script::Letters;
pub(crate) use script::MAX_REPEATS;
pub use tokens::{BLANK, Position, Token};
