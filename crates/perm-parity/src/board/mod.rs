//! Boards: the graphs on which tokens slide.
//!
//! ```
//! use perm_parity::Board;
//!
//! let ring = Board::from_edges(3, [(0, 1), (1, 2), (2, 0)])?;
//! assert_eq!(ring, "cycle:3".parse()?);
//! assert_eq!(Board::rectangle(4, 4)?.edge_count(), 24);
//! # Ok::<(), perm_parity::Error>(())
//! ```

#[cfg(any(feature = "solve", feature = "svg"))]
#[cfg_attr(not(feature = "solve"), expect(dead_code, reason = "pictures need only distances"))]
mod bfs;
mod cell;
mod error;
mod graph;
mod grid;
mod named;
mod notation;
#[cfg(feature = "petgraph")]
mod petgraph;
#[cfg(feature = "solve")]
mod subgraph;

#[cfg(any(feature = "solve", feature = "svg"))]
pub(crate) use bfs::CellBfs;
pub use cell::Cell;
pub use error::Error;
pub use graph::Board;
pub use grid::Steps;
#[cfg(feature = "solve")]
pub(crate) use subgraph::Subgraphs;

#[cfg(feature = "files")]
pub use crate::read::{BoardFile, BoardFormat as Format, BoardReader};
