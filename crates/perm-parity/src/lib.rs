//! Permutations, parity, and sliding puzzles on any graph.
//!
//! A [`Board`] is a graph of cells, a [`Position`] puts a token or a blank on each, and a [`Move`]
//! slides a token along an edge into a blank. There may be several blanks, and identical tokens. A
//! [`Puzzle`] is a board with a goal, and every question about a start is asked of one.
//!
//! ```
//! use perm_parity::{Board, Goal, Position, Puzzle};
//!
//! let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?;
//! let start: Position = "1 2 3/4 5 6/0 7 8".parse()?;
//! assert!(puzzle.check(&start)?.is_solvable());
//! assert!(!puzzle.check(&"2 1 3/4 5 6/7 8 0".parse()?)?.is_solvable());
//!
//! let moves = puzzle.read_moves(&start, "7 8", None)?;
//! assert!(puzzle.verify(&start, &moves)?.is_solved());
//! # Ok::<(), perm_parity::Error>(())
//! ```
//!
//! | module | what it has |
//! |---|---|
//! | [`permutation`] | inversions, parity, cycles, products and ranks |
//! | [`board`] | named boards and grids, and readers for lists and tables of edges, DIMACS and maps |
//! | [`position`] | positions, goals and moves, and readers for files and scenarios |
//! | [`solvability`] | exact verdicts with their reasons, counts and uniform scrambles |
//! | [`solve`] | quick, anytime and optimal solutions, hints, and Lucas's method |
//!
//! In code cells count from 0, and in text from 1. A blank is 0 in both.
//!
//! | feature | what it adds |
//! |---|---|
//! | `parallel` (default) | searches on several threads |
//! | `petgraph` | `Board::from_petgraph` |
//! | `serde` | stored boards, positions, puzzles and permutations, checked on load |

mod error;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod names;
mod poll;
mod puzzle;
mod text;
mod warning;

pub mod board;
pub mod permutation;
pub mod position;
pub mod solvability;
pub mod solve;

pub use board::{Board, Cell, Steps};
pub use error::Error;
pub use num_bigint::BigUint;
pub use permutation::{Parity, Permutation, inversions};
pub use position::{
    BLANK, Goal, IllegalMove, Instance, Letters, Metric, Move, PartialGoal, Position, Reader,
    Replay, Scenario, Token,
};
pub use puzzle::Puzzle;
pub use puzzle_graph::{self, Cancel, Limits, Reason, Stats, Strategy};
pub use solvability::Verdict;
pub use solve::{Answer, Hints, Method, Solver};
pub use text::read_text;
pub use warning::Warning;
