//! Pictures of boards as SVG, and the parts that a game draws with: a [`Layout`] and [`Pipes`].

mod error;
mod layout;
mod picture;
mod pipes;

pub use error::Error;
pub use layout::{Layout, Spot};
pub use picture::Picture;
pub use pipes::{Piece, Pipes};
