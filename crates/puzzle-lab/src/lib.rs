//! A laboratory for search strategies: any strategies on any domain, checked and summarised.
//!
//! ```
//! # #[cfg(feature = "pancake")] {
//! use puzzle_lab::{Algorithm, Experiment, Measure, domains::Pancake};
//!
//! let domain = Pancake::new(12)?;
//! let results = Experiment::new(&domain, domain.seeded(1).take(10))
//!     .strategies(["astar".parse::<Algorithm>()?, "ida".parse()?, "weighted:2".parse()?])
//!     .run()?;
//! println!("{results}");
//! assert_eq!(results.summaries()[1].mean(Measure::CostRatio), Some(1.0));
//! assert!(results.svg().starts_with("<svg"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | run, repeat, check and resume | [`Experiment`], [`Answers`] |
//! | take a standard domain | [`domains`] |
//! | bring a domain or a strategy of your own | [`Domain`], [`SearchStrategy`] |
//! | read the figures | [`Results`], [`Row`], [`Summary`] |
//! | write text, CSV or JSON | [`TableWriter`] |
//! | plot, or write a paper's table | [`Results::svg`], [`Results::latex`] |
//! | split the work, and join it again | [`Experiment::run_jobs`], [`Shard`], [`Results::merge`] |
//!
//! Each standard domain is a feature of its name, and all are on by default.

mod answers;
mod domain;
pub mod domains;
mod entrant;
mod error;
mod experiment;
mod json;
mod latex;
mod lines;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod plot;
mod random;
mod results;
mod row;
mod rows_file;
mod run;
mod runner;
mod strategy;
mod table;

pub use answers::{Answer, Answers};
pub use domain::Domain;
pub use error::Error;
pub use experiment::{Experiment, Listed, Shard};
pub use plot::Plot;
pub use puzzle_graph::{self, Limits};
pub use puzzle_strategies::{self, Algorithm};
pub use results::{Results, Summary};
pub use row::{Measure, Row};
pub use run::{Improvement, Run};
pub use runner::Runner;
pub use strategy::SearchStrategy;
pub use table::{Format, TableWriter};

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
