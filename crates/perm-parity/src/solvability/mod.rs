//! Whether a position can reach the goal, and why.
//!
//! [`Puzzle::check`](crate::Puzzle::check) decides,
//! [`Puzzle::reachable_count`](crate::Puzzle::reachable_count) counts the solvable positions, and
//! [`Puzzle::scrambles`](crate::Puzzle::scrambles) draws from them. None of them searches.
//!
//! ```
//! use perm_parity::solvability::{Obstacle, Verdict};
//! use perm_parity::{Board, Position, Puzzle};
//!
//! // Two tokens on a path of four cells.
//! let board = Board::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
//! let puzzle = Puzzle::new(board, Position::new([1, 2, 0, 0])?)?;
//! assert!(puzzle.check(&Position::new([0, 1, 0, 2])?)?.is_solvable());
//! let verdict = puzzle.check(&Position::new([0, 2, 0, 1])?)?;
//! assert!(matches!(verdict, Verdict::Unsolvable(Obstacle::CannotPass { tokens: [2, 1], .. })));
//! assert_eq!(puzzle.reachable_count().to_u128(), Some(6));
//! # Ok::<(), perm_parity::Error>(())
//! ```

pub(crate) mod blocks;
mod check;
mod count;
pub(crate) mod group;
pub(crate) mod orbits;
mod partial;
pub(crate) mod poll;
pub(crate) mod random;
mod scramble;
mod verdict;
pub(crate) mod walk;

pub use count::Count;
pub use scramble::Scrambles;
pub use verdict::{Freedom, Obstacle, Verdict};
