//! Additive pattern databases (Korf and Felner, 2002), for any board of up to 64 cells with one
//! blank and distinct tokens.
//!
//! A *pattern* is a few tokens. Its *table* holds, for each placement of them and each region that
//! they leave to the blank, the fewest moves of these tokens that reach the goal. A *partition* puts
//! each token in one pattern. No move is then of two patterns, so the tables add up to an
//! admissible estimate: a [`PatternDatabase`].
//!
//! ```
//! use perm_parity::solve::space::{Packed16, PackedSpace};
//! use perm_parity::solve::tables::PatternDatabase;
//! use perm_parity::{Board, Goal, Limits, Puzzle};
//! use puzzle_graph::Search;
//!
//! let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?;
//! let builder = PatternDatabase::builder(&puzzle).partition([[1, 2, 3, 4], [5, 6, 7, 8]])?;
//! let tables = builder.build(&Limits::new())?;
//!
//! let space = PackedSpace::<Packed16>::new(puzzle)?;
//! let (start, goal) = (space.pack(&"0 8 7/6 5 4/3 2 1".parse()?)?, space.goal());
//! let pruned = space.pruned(1 << 12, &Limits::new())?;
//! let report = Search::new(&pruned, start).ida_with(|&at| at == goal, &tables)?;
//! assert_eq!(report.solution().unwrap().cost(), 28);
//! # Ok::<(), perm_parity::Error>(())
//! ```

mod affinity;
mod assemble;
mod builder;
mod database;
mod error;
mod event;
mod facts;
mod file;
mod layout;
mod lookup;
mod max_of_partitions;
mod pages;
mod partition;
mod pattern_space;
mod plan;
mod reorder;
mod set_rank;
mod settings;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tier;

pub use builder::TableBuilder;
pub use database::PatternDatabase;
pub use error::{PartitionFault, TableError};
pub use event::{TableEvent, TableFault};
pub(crate) use max_of_partitions::MaxOfPartitions;
pub(crate) use plan::{BRIEF_BUILD, LONG_BUILD, TablePlanner};
pub(crate) use settings::{TableSettings, tables_serve};
