//! Searches without a goal, over all that the starts can reach.

mod census;
mod dense;
mod distances;
mod marks;
mod sweep;

pub use census::Census;
pub use dense::DistanceTable;
pub use distances::Distances;
