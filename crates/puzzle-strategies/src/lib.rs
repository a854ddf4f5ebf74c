//! Further search strategies and table heuristics, on the public API of [`puzzle_graph`].
//!
//! | estimate | is |
//! |---|---|
//! | [`AbstractionTable`] | a pattern database, from a function that forgets part of a state |
//! | [`Max`] | the greatest of several estimates |
//! | [`Sum`] | the sum of estimates that count different costs |

mod estimates;

pub use estimates::{AbstractionError, AbstractionTable, Max, Sum};
pub use puzzle_graph;
