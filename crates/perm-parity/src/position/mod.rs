//! Positions, goals, and the moves between them.
//!
//! ```
//! use perm_parity::{Board, Position};
//!
//! let (board, mut position) = (Board::rectangle(2, 2)?, "1 2/0 3".parse::<Position>()?);
//! let step = position.moves(&board).last().unwrap();
//! assert_eq!(position.apply(&board, step), Ok(3));
//! assert_eq!(position.to_string(), "1 2 3 0");
//! # Ok::<(), perm_parity::Error>(())
//! ```

mod error;
mod goal;
mod metric;
mod moves;
mod partial;
mod puzzle;
mod replay;
mod script;
mod tokens;

pub use error::Error;
pub use goal::Goal;
pub(crate) use goal::misnumbered;
pub use metric::Metric;
pub use moves::{IllegalMove, Move, MoveError, Replay};
pub use partial::PartialGoal;
pub use puzzle::Puzzle;
pub use script::Letters;
pub use tokens::{BLANK, Position, Token};

#[cfg(feature = "files")]
pub use crate::read::PositionFormat as Format;
