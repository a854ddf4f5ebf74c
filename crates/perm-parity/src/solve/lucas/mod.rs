//! Lucas's method: sort the tokens round a closed tour, through one shortcut.
//!
//! Moves along a [`Tour`] keep the order of the tokens round it, their [`Chain`]. A move through
//! its [`Garage`] carries one token past two others, and that is enough to sort any solvable
//! position. The method is a proof rather than a practical solver: it takes on the order of n³
//! moves on n cells. It needs one blank and distinct tokens.
//!
//! An insertion sort of such jumps orders all but perhaps the last two tokens. If those are swapped,
//! then on a tour of odd length one of them jumps the whole way round, past an even number of
//! others. On an even tour it cannot happen if the board is bipartite, as a solvable start has the
//! goal's parity. Any other board has an edge that cuts an odd number of cells off the tour, and one
//! move along it corrects the parity before the sort.
//!
//! Cells that are filled first come in an order that leaves the rest without a cut vertex, and the
//! goal's blank lies on the tour. The search tries the longest tours first, each on a small budget,
//! and steps to the cell with the fewest ways on (Warnsdorff's rule).
//!
//! ```
//! use perm_parity::solve::lucas::Tour;
//! use perm_parity::{Board, Goal, Parity, Puzzle};
//! use puzzle_graph::Limits;
//!
//! let puzzle = Puzzle::with_goal(Board::hexadecagon(), Goal::Last)?;
//! let tour = Tour::find(&puzzle, &Limits::new())?;
//! assert_eq!(tour.garage().to_string(), "1-4");
//!
//! let chain = tour.chain(&"3 0 1 2 4 5 6 7 8 9 10 11 12 13 14 15".parse()?)?;
//! assert_eq!(chain.to_string(), "1 2 4 5 6 7 8 9 10 11 12 13 14 15 3");
//! assert_eq!(chain.parity(), Parity::Even);
//! # Ok::<(), perm_parity::Error>(())
//! ```

mod chain;
mod error;
mod find;
mod obstacle;
mod paths;
mod sort;
#[cfg(test)]
mod tests;
mod tour;

pub use chain::Chain;
pub use error::TourError;
pub use obstacle::TourObstacle;
pub(crate) use sort::solve;
pub use tour::{Garage, Tour};
