//! Boards: the graphs on which tokens slide.

mod cell;
mod edge_list;
mod graph;
mod grid;
mod map;
mod named;
mod notation;
#[cfg(feature = "petgraph")]
mod petgraph;

pub use cell::Cell;
pub use graph::Board;
pub use grid::Steps;
