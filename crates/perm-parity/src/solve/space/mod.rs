//! Sliding puzzles as fast spaces, for any strategy of [`puzzle_graph`] or of your own.
//!
//! These are the parts that a [`Solver`](crate::Solver) searches with. A state is a [`Packed`]
//! position: choose the smallest type that holds the board.
//!
//! ```
//! use perm_parity::solve::space::{Packed16, PackedSpace};
//! use perm_parity::{Board, Goal, Puzzle};
//! use puzzle_graph::Search;
//!
//! let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?;
//! let space = PackedSpace::<Packed16>::new(puzzle)?;
//! let (start, goal) = (space.pack(&"0 8 7/6 5 4/3 2 1".parse()?)?, space.goal());
//! let report = Search::new(&space, start).astar_with(|&at| at == goal, &space.distance_to(&goal))?;
//! assert_eq!(report.solution().unwrap().cost(), 28);
//! # Ok::<(), perm_parity::Error>(())
//! ```
//!
//! | space | a move costs | depth-first searches skip | estimates |
//! |---|---|---|---|
//! | [`PackedSpace`] | 1 | the move straight back | [`PackedDistance`], `PatternDatabase` |
//! | [`PrunedSpace`] | 1 | also longer walks that repeat an earlier one | the same |
//! | [`WeightedSpace`] | its token's weight | the move straight back | [`WeightedDistance`], [`WeightedTables`] |

mod automaton;
mod demands;
mod distance;
pub(crate) mod lehmer;
mod packed;
mod pruned;
mod ranked;
mod sliding;
#[cfg(test)]
pub(crate) mod tests;
mod weighted;

pub(crate) use automaton::Automaton;
pub(crate) use demands::Demands;
pub use distance::PackedDistance;
pub(crate) use packed::Packing;
#[cfg(feature = "tables")]
pub(crate) use packed::set_bits;
pub use packed::{Packed, Packed16, Packed25, Packed64, PackedHeap};
pub use pruned::PrunedSpace;
pub(crate) use ranked::Arrangements;
pub(crate) use sliding::Labels;
pub use sliding::{PackedSpace, Slide};
pub use weighted::{Weight, WeightedDistance, WeightedSpace, WeightedTables};
