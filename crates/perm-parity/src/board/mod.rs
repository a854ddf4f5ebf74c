//! Boards: the graphs on which tokens slide.

mod cell;
mod graph;
mod grid;
mod named;

pub use cell::Cell;
pub use graph::Board;
pub use grid::Steps;
