//! Searches without a goal, over all that the starts can reach.

mod census;
mod dense;
mod dial;
mod distances;
mod marks;
mod reach;
mod sweep;

pub use census::Census;
pub use dense::DistanceTable;
pub use distances::Distances;
pub use reach::Reached;
