//! Permutations, parity, and sliding puzzles on any graph.
//!
//! ```
//! assert_eq!(perm_parity::inversions(&[4, 2, 1, 5, 3]), 5);
//! ```
#![cfg_attr(
    feature = "puzzle",
    doc = r#"
A [`Board`] is a graph of cells, a [`Position`] puts a token or a blank on each, and a [`Move`]
slides a token along an edge into a blank. There may be several blanks, and identical tokens. A
[`Puzzle`] is a board with a goal, and every question about a start is asked of one. In code cells
count from 0, and in text from 1. A blank is 0 in both.

```
use perm_parity::{Board, Goal, Position, Puzzle};

let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?;
let start: Position = "1 2 3/4 5 6/0 7 8".parse()?;
assert!(puzzle.check(&start)?.is_solvable());
assert!(!puzzle.check(&"2 1 3/4 5 6/7 8 0".parse()?)?.is_solvable());

let moves = puzzle.read_moves(&start, "7 8", None)?;
assert!(puzzle.verify(&start, &moves)?.is_solved());
Ok::<(), perm_parity::Error>(())
```"#
)]
//!
//! A dependent compiles only the layers that it names. The last three are not on by default.
//!
//! | feature | modules | what it adds |
//! |---|---|---|
//! | none | [`permutation`] | inversions, parity, cycles, products and ranks |
//! | `puzzle` | `board`, `position`, `solvability` | exact verdicts, counts and uniform scrambles |
//! | `files` | `read` | other people's formats |
//! | `solve` | `solve` | short and optimal solutions, hints, and Lucas's method |
//! | `tables` | `solve::tables` | pattern databases and their files |
//! | `parallel` | | searches on several threads |
//! | `svg` | `draw` | pictures and animations |
//! | `petgraph` | | `Board::from_petgraph` |
//! | `serde` | | stored boards, positions, puzzles and permutations, checked on load |

mod error;
#[cfg(all(doc, not(doctest), feature = "files", feature = "tables"))]
pub mod manual;
mod names;
mod words;

pub mod permutation;

#[cfg(feature = "puzzle")]
pub mod board;
#[cfg(feature = "puzzle")]
pub mod position;
#[cfg(feature = "puzzle")]
pub mod solvability;

#[cfg(feature = "svg")]
pub mod draw;
#[cfg(feature = "files")]
pub mod read;
#[cfg(feature = "solve")]
pub mod solve;

pub use error::Error;
pub use names::UnknownName;
pub use num_bigint::BigUint;
pub use permutation::{Parity, Permutation, inversions};
#[cfg(feature = "files")]
pub use read::{Instance, Reader, Scenario, Warning, read_text};
#[cfg(feature = "solve")]
pub use solve::{Answer, Hints, Method, Solver};
#[cfg(feature = "puzzle")]
pub use {
    board::{Board, Cell, Steps},
    position::{
        BLANK, Goal, IllegalMove, Letters, Metric, Move, PartialGoal, Position, Puzzle, Replay,
        Token,
    },
    puzzle_graph::{self, Cancel, Limits, Reason, Stats, Strategy},
    solvability::Verdict,
};

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
