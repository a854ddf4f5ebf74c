//! The standard domains, each behind the feature of its name.
//!
//! Each has `seeded`, which gives instances without end: the same ones for a seed on every
//! platform and in every release. Each also has `read`, for a file with one instance a line after
//! an optional index; a grid's is a scenario. Lines without an index are numbered from 1.

#[cfg(feature = "crown")]
mod crown;
#[cfg(feature = "grid")]
mod grid;
#[cfg(feature = "hanoi")]
mod hanoi;
#[cfg(feature = "hourglass")]
mod hourglass;
#[cfg(any(feature = "pancake", feature = "topspin"))]
mod ordering;
#[cfg(feature = "pancake")]
mod pancake;
#[allow(dead_code, reason = "the domains that are switched on may use only a part")]
mod records;
#[cfg(feature = "rings")]
mod rings;
#[cfg(feature = "slide")]
mod slide;
#[cfg(feature = "topspin")]
mod topspin;

#[cfg(feature = "crown")]
pub use crown::Crown;
#[cfg(feature = "grid")]
pub use grid::{Grid, Route};
#[cfg(feature = "hanoi")]
pub use hanoi::Hanoi;
#[cfg(feature = "hourglass")]
pub use hourglass::Hourglass;
#[cfg(feature = "pancake")]
pub use pancake::Pancake;
#[cfg(feature = "rings")]
pub use rings::Rings;
#[cfg(feature = "slide")]
pub use slide::{Costs, Slide};
#[cfg(feature = "topspin")]
pub use topspin::TopSpin;
