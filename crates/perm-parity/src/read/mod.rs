//! Other people's files of boards, positions, scenarios and permutations.
//!
//! Every reader follows one rule. Each format is strict, and accounts for the whole text. What is
//! known of the question, such as the board or the goal, rules readings out. If those that remain
//! agree, that is the answer. If they differ, the [`Error`] shows each, and how to choose it.
//!
//! ```
//! use perm_parity::read::{BoardFormat, BoardReader, ErrorKind};
//!
//! // Is the first line an edge, or does it count the cells and the edges?
//! let file = "4 3\n1 2\n1 3\n1 4\n".as_bytes();
//! let refusal = BoardReader::new().read(file).unwrap_err();
//! assert!(matches!(refusal.kind(), ErrorKind::Ambiguous(readings) if readings.len() == 2));
//!
//! let named = BoardReader::new().format(BoardFormat::Counted).read(file)?;
//! assert_eq!(named.board().edge_count(), 3);
//! # Ok::<(), perm_parity::Error>(())
//! ```

mod board;
mod error;
mod format;
pub(crate) mod permutation;
mod position;
mod readings;
mod scenario;
mod table;
mod text;
mod warning;

pub use board::{BoardFile, BoardReader, Map, Terrain};
pub use error::{Choice, Error, ErrorKind, IoError, Item, Unit};
pub use format::{BoardFormat, PositionFormat};
pub use position::{Instance, Instances, Reader};
pub use scenario::{Agent, Scenario};
pub use text::{check_extension, read_text};
pub use warning::Warning;
