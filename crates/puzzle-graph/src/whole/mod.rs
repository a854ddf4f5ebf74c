//! Searches without a goal, over all that the starts can reach.

mod census;
#[cfg(feature = "dense")]
mod dense;
mod distances;
mod reach;

pub use census::Census;
#[cfg(feature = "dense")]
pub use dense::DistanceTable;
pub use distances::Distances;
pub use reach::Reached;
