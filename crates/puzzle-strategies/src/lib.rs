//! Further search strategies and table heuristics, on the public API of [`puzzle_graph`].
//!
//! Each strategy is a function of a [`Search`](puzzle_graph::Search), honours all of its limits,
//! and gives the same kind of report as the core's own. [`Algorithm`] names them at run time, and
//! [`closures`] has the short ways in.
//!
//! ```
//! use puzzle_graph::{EstimateFn, Search, UnitFn};
//!
//! let space = UnitFn::new(|&n: &usize| [n + 1, n * 2]);
//! let estimate = EstimateFn(|&n: &usize| usize::from(n != 100));
//! let report = puzzle_strategies::fringe(&Search::new(&space, 1), |&n| n == 100, &estimate)?;
//! assert_eq!(report.solution().unwrap().cost(), 8);
//! assert!(report.is_optimal());
//! # Ok::<(), puzzle_graph::Error>(())
//! ```
//!
//! Each takes the `search`, with its space, starts and limits; a test `is_goal`, or one `goal` state;
//! and a `heuristic`, which is *admissible* if it is never too high.
//!
//! | strategy | finds | the estimate must be |
//! |---|---|---|
//! | [`fringe`] | the cheapest path | admissible |
//! | [`rbfs`], [`bts`] | the same, in memory linear in its length | admissible |
//! | [`bidirectional_dijkstra`] | the same, from both ends | |
//! | [`nbs`], [`mm`], [`dvcbs`] | the same, guided both ways | admissible |
//! | [`bae`] | the same, usually sooner if both are declared consistent | admissible |
//! | [`greedy`] | some path | anything |
//! | [`weighted_once`], [`focal`], [`ees`], [`dps`] | a path within a factor of the cheapest | admissible |
//! | [`ara`] | ever cheaper paths, each with a bound | admissible |
//! | [`yen`] | the paths that repeat no state, cheapest first | admissible |
//! | [`all_shortest_paths`] | every cheapest path, or their number | admissible |
//! | [`count_paths`] | the number of all paths, where there is no cycle | |
//!
//! | estimate | is |
//! |---|---|
//! | [`AbstractionTable`] | a pattern database, from a function that forgets part of a state |
//! | [`Max`] | the greatest of several estimates |
//! | [`Sum`] | the sum of estimates that count different costs |
//! | [`Guided`] | an estimate with guesses of the distance and the cost to go |
//!
//! [`OpenList`] and [`FocalList`] are for strategies of your own.

mod algorithm;
mod bidirectional;
mod bounded;
pub mod closures;
mod estimates;
mod forward;
mod linear;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod open;
mod paths;

pub use algorithm::{Algorithm, ParseAlgorithmError};
pub use bidirectional::{bae, bidirectional_dijkstra, dvcbs, mm, nbs};
pub use bounded::{dps, ees, focal};
pub use estimates::{AbstractionError, AbstractionTable, Guided, Max, Sum};
pub use forward::{ara, fringe, greedy, weighted_once};
pub use linear::{bts, rbfs};
pub use open::{FocalList, OpenList};
pub use paths::{count_paths, yen};
pub use puzzle_graph::parts::{Named, all_shortest_paths};
pub use puzzle_graph::{self, ShortestPaths};

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
