//! Reflected, modular and nested Gray codes in any radix, ranked and iterated at any size.
//!
//! A [`Code`] lists every word of its radices once, so that neighbours differ in one digit.
//!
//! ```
//! use gray_nary::{Change, Code, Kind};
//!
//! let ternary = Code::uniform(Kind::Reflected, 3, 2)?;
//! let words: Vec<String> = ternary.words().map(|word| word.to_string()).collect();
//! assert_eq!(words, ["00", "01", "02", "12", "11", "10", "20", "21", "22"]);
//! assert_eq!(ternary.changes().nth(2), Some(Change { digit: 1, from: 0, to: 1 }));
//!
//! let quinary = Code::uniform(Kind::Nested, 5, 4)?;
//! let word = quinary.unrank(81)?;
//! assert_eq!(word.to_string(), "2223");
//! assert_eq!(quinary.rank::<u64>(&word)?, 81);
//! # Ok::<(), gray_nary::Error>(())
//! ```
//!
//! # Order of digits
//! Digit 0 changes fastest. Every **slice** is indexed by digit, so `word[change.digit]` is the
//! digit that changed and `code.radices()[change.digit]` its radix. **Text** runs the other way,
//! as numbers do: the word `[3, 2, 2, 2]` prints as `2223`.
//!
//! # Size
//! Ranks are of any [`Rank`] type. A code that is too long for the type says so when asked for its
//! [`length`](Code::length), and still iterates, skips ahead and gives the ranks that do fit.
//!
//! # Features
//! | feature | adds |
//! |---|---|
//! | `rings` (default) | the Chinese rings as a `puzzle-graph` space |
//! | `bigint` | `num_bigint::BigUint` as a [`Rank`] |
//! | `serde` | `Serialize` and `Deserialize`, with checks on loading |
//!
//! Without `rings` the crate needs only `core` and `alloc`.
#![no_std]
#![allow(clippy::inline_always, reason = "a step that is not inlined halves the speed of a loop")]

extern crate alloc;

mod change;
mod code;
mod error;
mod iter;
mod kind;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod natural;
mod nested;
mod odometer;
mod rank;
#[cfg(feature = "rings")]
pub mod rings;
mod text;
mod walker;
mod word;

pub use change::Change;
pub use code::Code;
pub use error::Error;
pub use iter::{Changes, Words};
pub use kind::Kind;
#[cfg(feature = "bigint")]
pub use num_bigint::BigUint;
#[cfg(feature = "rings")]
pub use puzzle_graph;
pub use rank::Rank;
pub use word::Word;

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
