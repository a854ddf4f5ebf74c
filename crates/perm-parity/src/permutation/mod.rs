//! Permutations: inversions, parity, cycles, products and ranks.
//!
//! In code the points count from 0, and in text from 1 unless the text holds a 0. A permutation
//! *sends* each point to its image, and in a product the left factor acts first.
//!
//! ```
//! use perm_parity::{Parity, Permutation};
//!
//! let p: Permutation = "42153".parse()?;
//! assert_eq!((p.inversions(), p.parity()), (5, Parity::Odd));
//! assert_eq!(p.cycles().to_string(), "(1,4,5,3)");
//! assert_eq!(p.apply(&['a', 'b', 'c', 'd', 'e'])?, ['c', 'b', 'e', 'a', 'd']);
//! assert_eq!(p.then(&p.inverse()), Permutation::identity(5)?);
//! # Ok::<(), perm_parity::Error>(())
//! ```

mod brackets;
mod cycles;
mod error;
mod images;
mod lehmer;
mod notation;
mod parity;
mod parse;
mod tally;

pub use cycles::Cycles;
pub use error::{Error, ParseError};
pub use images::Permutation;
pub use lehmer::inversions;
pub use notation::{Base, Notation};
pub use parity::Parity;
#[cfg(feature = "files")]
pub(crate) use parse::Conventions;
#[cfg(feature = "puzzle")]
pub(crate) use tally::Bits;

#[cfg(feature = "files")]
pub use crate::read::permutation::{PermutationReader, Reading};
