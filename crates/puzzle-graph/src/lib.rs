//! Small, fast, generic state-space search.
//!
//! A first search needs a start and two closures:
//!
//! ```
//! use puzzle_graph::bfs;
//!
//! let knight = |&(x, y): &(i32, i32)| {
//!     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
//!         .map(|(dx, dy)| (x + dx, y + dy))
//! };
//! let report = bfs((1, 1), knight, |&square| square == (4, 6))?;
//! assert_eq!(report.solution().unwrap().cost(), 4);
//! assert!(report.is_optimal());
//! # Ok::<(), puzzle_graph::Error>(())
//! ```
//!
//! For moves of your own, limits or more speed, implement [`Space`] and call a method of
//! [`Search`]. Each gives a [`Report`], whose [`Outcome`] is a [`Path`], a proof that there is
//! none, or the reason why the search gave up with its best lower bound. Paths are the same on
//! every run, and no depth overflows the stack.
//!
//! | to find | call | the space needs |
//! |---|---|---|
//! | the fewest moves | [`Search::bfs`] | |
//! | the same, from both ends | [`Search::bidirectional`] | [`Reversible`] |
//! | the cheapest path | [`Search::dijkstra`] | |
//! | the same, guided by an estimate | [`Search::astar`] | |
//! | the same, in little memory | [`Search::ida`], `Search::parallel_ida` | |
//! | a good path, sooner | [`Search::weighted_astar`], [`Search::beam`] | |
//! | any of those, chosen at run time | [`Search::run`], [`Search::run_to`] | `Sync` |
//! | one of the first three, a little at a time | [`Search::astar_stepper`] and its like | |
//! | the states, lazily, in order of cost | [`Search::dijkstra_reach`] and its like | |
//! | every solution | [`Search::backtrack`] | |
//! | every distance, or all shortest paths | [`Search::distances`] | |
//! | how many states lie at each depth | [`Search::census`] | |
//! | the same in two bits a state, or a table | `Search::dense_census`, `Search::dense_distances` | [`Ranked`] |
//!
//! A method whose name ends in `_with` takes a [`Heuristic`], which is updated move by move, in
//! place of a closure. [`Limits`] bound nodes, time and memory (2 GiB unless set), and carry
//! cancellation and a progress listener. A [`Budget`] shares them between several searches.
//! [`Reusable`] speeds up many searches of one space. A strategy of your own is written with the [`parts`].
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `dense` | yes | `Search::dense_census` and the other searches in arrays of bits |
//! | `laws` | yes | `Laws`: a checker of spaces and heuristics, for your tests |
//! | `parallel` | no | `Search::parallel_ida`, and threads in the dense searches, on rayon |
//! | `serde` | no | serialization of [`Stats`], [`Reason`] and [`Strategy`] |

mod block;
mod budget;
mod closures;
mod cost;
mod error;
mod heuristic;
mod journal;
#[cfg(feature = "laws")]
mod laws;
mod limits;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod meter;
pub mod parts;
mod path;
mod reason;
mod report;
mod reuse;
mod search;
mod shortest;
mod space;
mod stepper;
mod strategies;
mod strategy;
mod threads;
mod whole;

pub use block::Block;
pub use budget::Budget;
pub use closures::{
    TwoWay, UnitFn, WeightedFn, WeightedReport, astar, bfs, dijkstra, ida, stateful,
};
pub use cost::Cost;
pub use error::Error;
pub use heuristic::{Blind, Consistent, EstimateFn, Heuristic, Inadmissible};
pub use journal::{Improvement, Journal};
#[cfg(feature = "laws")]
pub use laws::{Laws, Violation};
pub use limits::{Cancel, Limits, Progress};
pub use meter::Meter;
pub use path::{Path, PathOf};
pub use reason::{OwnReason, Reason};
pub use report::{GaveUp, Outcome, Report, ReportOf, Stats};
pub use reuse::{KeptMemory, Lifted, Reusable};
pub use search::Search;
pub use shortest::{Listed, ShortestPaths};
pub use space::{MoveTo, Ranked, Reversible, Space, Trail};
pub use stepper::Stepper;
pub use strategies::backtrack::Paths;
pub use strategy::Strategy;
#[cfg(feature = "dense")]
pub use whole::DistanceTable;
pub use whole::{Census, Distances, Reached};

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
