//! Boards: the graphs on which tokens slide.

mod bfs;
mod cell;
mod counts;
mod dimacs;
mod edge_line;
mod edge_list;
mod edge_table;
mod graph;
mod grid;
mod map;
mod named;
mod named_edges;
mod notation;
#[cfg(feature = "petgraph")]
mod petgraph;
mod reader;
mod subgraph;

pub(crate) use bfs::CellBfs;
pub use cell::Cell;
pub use graph::Board;
pub use grid::Steps;
pub use reader::{BoardFile, BoardReader, Format};
pub(crate) use subgraph::Subgraphs;
