//! Sliding puzzles as spaces for `puzzle-graph`.

mod automaton;
mod distance;
pub(crate) mod lehmer;
mod open;
mod packed;
mod ranked;
mod sliding;

#[cfg(test)]
pub(crate) use automaton::affordable_moves;
pub(crate) use automaton::{Automaton, Pruned};
pub use distance::DistanceSum;
pub(crate) use packed::{Bytes, Heap, Inline, Nibbles, Packed, Quintets, set_bits};
pub(crate) use ranked::Arrangements;
pub(crate) use sliding::{Labels, Slide, Sliding};
