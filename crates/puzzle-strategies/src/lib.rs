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
//! An estimate is *admissible* if it is never too high, and *consistent* if, besides, no move
//! lowers it by more than the move's cost.
//!
//! | strategy | finds | the estimate must be |
//! |---|---|---|
//! | [`fringe`] | the cheapest path | admissible |
//! | [`rbfs`], [`bts`] | the same, in memory linear in its length | admissible |
//! | [`bidirectional_dijkstra`] | the same, from both ends | |
//! | [`nbs`] | the same, guided both ways | admissible |
//! | [`bae`] | the same, usually sooner | consistent |
//! | [`greedy`] | some path | anything |
//! | [`weighted_once`] | a path within a factor of the cheapest | consistent |
//! | [`ara`] | ever cheaper paths, each with a bound | admissible |
//! | [`yen`] | the paths that repeat no state, cheapest first | admissible |
//! | [`all_shortest_paths`] | every cheapest path | admissible |
//!
//! | estimate | is |
//! |---|---|
//! | [`AbstractionTable`] | a pattern database, from a function that forgets part of a state |
//! | [`Max`] | the greatest of several estimates |
//! | [`Sum`] | the sum of estimates that count different costs |

mod algorithm;
mod bidirectional;
pub mod closures;
mod estimates;
mod forward;
mod linear;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod paths;

pub use algorithm::{Algorithm, ParseAlgorithmError};
pub use bidirectional::{bae, bidirectional_dijkstra, nbs};
pub use estimates::{AbstractionError, AbstractionTable, Max, Sum};
pub use forward::{ara, fringe, greedy, weighted_once};
pub use linear::{bts, rbfs};
pub use paths::{ShortestPaths, all_shortest_paths, yen};
pub use puzzle_graph;
