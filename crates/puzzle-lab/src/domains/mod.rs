//! The standard domains, each behind the feature of its name.
//!
//! Each has `seeded`, which gives instances without end: the same ones for a seed on every
//! platform and in every release. Each also has `read`, for a file with one instance a line after
//! an optional index; a grid's is a scenario. Lines without an index are numbered from 1.
//!
//! Every heuristic here is declared consistent. For focal search and EES each also has a
//! [distance to go](puzzle_graph::Heuristic::distance_to_go) and an inadmissible
//! [best guess](puzzle_graph::Heuristic::best_guess). Where every move costs 1, the distance is the
//! estimate itself.
//!
//! | domain | distance, where costs differ | best guess |
//! |---|---|---|
//! | `slide` | the tokens' distances | those, and one more move for each token that is not home |
//! | `pancake` | | the gaps, with the ignored pairs as often apart as the others, and one more if no flip closes one |
//! | `topspin` | | the sum of the entries, each weighted by its pattern's share of the ring |
//! | `hanoi` | | each pattern's moves, twice over for each pattern of smaller discs |
//! | `grid` | the greater of the two offsets | their sum |
//! | `hourglass` | the estimate of steps | the estimate, and a step or a flip for each smaller glass |
//! | `crown` | | the estimate, once for each screw that is not home |
//! | `rings` | | the estimate, which is exact |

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
