//! Additive pattern databases (Korf and Felner, 2002), for any board of up to 64 cells with one
//! blank.
//!
//! A *pattern* is a few tokens. Its *table* holds, for each placement of them and each region that
//! they leave to the blank, the fewest moves of these tokens that reach the goal. A *partition* puts
//! each token in one pattern. No move is then of two patterns, so the tables add up to an
//! admissible estimate: a [`PatternDatabase`].
//!
//! - **Size.** A move changes an entry by at most one, so two bits of it are enough to follow a
//!   search, and one on a bipartite board. While a table is built, it takes two more bits an entry.
//! - **Choice.** The planner measures how far the table of each pair and triple of tokens lowers the
//!   nodes of IDA\*, and anneals to the partition with the greatest sum.
//! - **Symmetry.** A position and its mirror image are equally far from the goal, if the mirror
//!   keeps the goal's blank. Up to four such views give further sums, and the greatest counts.
//! - **Pruning.** A solver adds an automaton that forbids short walks of the blank that have the
//!   effect of an earlier one, as [`PackedSpace::pruned`](super::space::PackedSpace::pruned) does.
//! - **Several partitions.** On boards of 17 to 25 cells where large patterns gain little, a solver
//!   takes the best of six partitions into fours. These take 14 MiB and are never kept.
//! - **Loose goals.** A solver tells identical tokens apart, and measures each table from all the
//!   placements that the goal allows. So it does with the cells of a goal that do not matter.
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
//!
//! # Files
//!
//! A table is saved as `BOARD-PATTERN.pdb`, both in hexadecimal: the XXH3-64 of the header before
//! the pattern, and the pattern. It is written to `NAME.RANDOM.part` and then renamed, so processes
//! may share a directory. A save removes the partial files that interrupted saves left: those of
//! its own table, and others after an hour.
//!
//! Format version 1, little-endian. A set of cells is 64 bits, with the first cell lowest.
//!
//! | bytes | holds |
//! |---|---|
//! | 8 | `PERMPDB` and a line feed |
//! | 4 | the version |
//! | 4 | the cell count n, the index of the goal's blank, the bits of an entry, and 1 for a loose goal or else 0 |
//! | 8n | each cell's neighbours |
//! | 8n | for a loose goal only: the cells on which the token of each goal cell may end |
//! | 8 | the pattern: the goal cells of its k tokens |
//! | 8 | the checksum: the wrapping sum of the XXH3-64 of each 256 KiB block of entries, seeded with the block's number plus the XXH3-64 of the header above |
//! | the rest | the entries, from the lowest bit of each byte |
//!
//! An entry is the distance modulo 4, or where it has one bit, bit 1 of that. Entries lie in rows,
//! one for each lexicographic rank of the tokens' goal cells read in the order of their present
//! cells. A row has an entry for each *cohort*, and is padded to a multiple of 64 entries. Cohorts
//! count through the sets of occupied cells in ascending order, and within each through the free
//! regions by their least cells; regions past the 16th count as the 16th.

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
mod threads;
mod tier;

pub use builder::TableBuilder;
pub use database::PatternDatabase;
pub use error::{PartitionFault, TableError};
pub use event::{TableEvent, TableFault};
pub(crate) use facts::branching;
pub(crate) use max_of_partitions::MaxOfPartitions;
pub(crate) use plan::{BRIEF_BUILD, LONG_BUILD, TablePlanner};
pub(crate) use settings::TableSettings;
