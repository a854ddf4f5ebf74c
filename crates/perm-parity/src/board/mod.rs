//! Boards: the graphs on which tokens slide.

mod cell;
mod graph;

pub use cell::Cell;
pub use graph::Board;
