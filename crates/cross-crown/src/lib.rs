//! Simulate, solve and design Cross & Crown and Kugellager puzzles from their angle tables.
//!
//! Each screw of these puzzles runs in a zigzag slot of a disc, and all of them turn together on
//! a cross. A [`Table`] gives the angles of the slots, and everything else follows from it:
//!
//! ```
//! # #[cfg(feature = "codes")] {
//! use cross_crown::{Family, Limits, Puzzle, Table};
//!
//! let table = Table::named("cross-crown")?;
//! let check = table.check(&Limits::new())?;
//! assert_eq!(check.length(), Some(&624_u32.into()));
//! assert_eq!(check.code(), Some(Family::Nested));
//!
//! let lost = table.position("2223")?;
//! let hint = Puzzle::new(table).hint(&lost, &Limits::new())?.unwrap();
//! assert_eq!(*hint.remaining(), 543_u32.into());
//! assert_eq!(hint.step().unwrap().to_string(), "turn anticlockwise to 7, move B in");
//! # }
//! # Ok::<(), cross_crown::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | read, write or generate a table | `Table::read`, [`Table::generate`], [`Table::named`] |
//! | judge a design and find its tolerance | `Table::check` |
//! | draw it or make it | `Simulator::to_svg`, `Disc`, [`Table::to_burrtools`] |
//! | solve it, or find the way from part-way | [`Puzzle::solve`], `Puzzle::hint` |
//! | see what a loose copy allows | [`Puzzle::with_slack`], [`Puzzle::shortcuts`] |
//! | turn the cross and move the screws | [`Simulator`], [`Puzzle::verify`] |
//! | run any strategy of [`puzzle_graph`] | [`Puzzle`], which is a state space |
//!
//! Text gives the last screw first and screw `A` last; slices and iterators begin with `A`.
//!
//! | feature | adds |
//! |---|---|
//! | `codes` (default) | `Table::check` and `Puzzle::hint`, by Gray codes and dense searches |
//! | `files` (default) | `Table::read`, for tables from documents and spreadsheets |
//! | `svg` | `Simulator::to_svg`, a picture |
//! | `cut` | `Disc`: outlines for a laser cutter, and what their play allows |
//! | `serde` | values stored as their text, and checked on loading |

mod angle;
mod blocks;
mod burrtools;
#[cfg(feature = "codes")]
mod codes;
#[cfg(feature = "cut")]
mod cut;
#[cfg(feature = "svg")]
mod draw;
mod error;
mod format;
mod gates;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod names;
mod position;
mod puzzle;
#[cfg(feature = "files")]
mod read;
mod replay;
mod screw;
mod shortcut;
mod simulator;
mod solve;
mod space;
#[cfg(feature = "serde")]
mod stored;
mod table;

pub use angle::{Angle, Span, Turn};
#[cfg(feature = "codes")]
pub use codes::{Check, Hint};
#[cfg(feature = "cut")]
pub use cut::{CutError, Dimensions, Disc, Length};
#[cfg(feature = "svg")]
pub use draw::Form;
pub use error::{Error, Place};
pub use format::Format;
#[cfg(feature = "codes")]
pub use num_bigint::BigUint;
pub use position::Position;
pub use puzzle::{Puzzle, Range, Stop};
pub use puzzle_graph::{self, Cancel, Limits, Reason, Stats};
#[cfg(feature = "files")]
pub use read::{Reading, Warning};
pub use replay::Replay;
pub use screw::{Direction, Move, Screw};
pub use shortcut::Shortcut;
pub use simulator::{Refusal, Simulator};
pub use solve::{Answer, Solution, Step};
pub use table::{Cut, Family, Overlap, Table};

#[cfg(all(doctest, feature = "codes"))]
#[doc = include_str!("../README.md")]
struct Readme;

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
