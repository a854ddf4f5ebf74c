use std::io;
use std::path::PathBuf;

/// Why a domain, a file or an experiment was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size is outside what a domain allows.
    #[error("{what} must be from {least} to {most}, not {found}")]
    OutOfRange {
        /// What the size counts.
        what: &'static str,
        /// The size that was given.
        found: u64,
        /// The least that is allowed.
        least: u64,
        /// The most that is allowed.
        most: u64,
    },
    /// Text names none of a setting's values.
    #[error("{name:?} is not {what}: use {choices}")]
    UnknownName {
        /// The text.
        name: String,
        /// The setting.
        what: &'static str,
        /// Its values.
        choices: &'static str,
    },
    /// An instance does not belong to its domain. The text says why.
    #[error("{0}")]
    InvalidInstance(String),
    /// A line of instances or answers cannot be read.
    #[error("line {line}: {fault}")]
    Line {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        fault: String,
    },
    /// A file or an experiment has none of something that it needs.
    #[error("there are no {0}")]
    Empty(&'static str),
    /// Two instances have the same number, so that their rows could not be told apart.
    #[error("two instances have the number {0}")]
    RepeatedInstance(u64),
    /// Two strategies have the same name.
    #[error("the strategy {0} is named twice")]
    RepeatedStrategy(String),
    /// A strategy needs one goal state and predecessors, which the domain does not give.
    #[error("it searches from both ends, and this domain cannot be searched backwards")]
    NotReversible,
    /// A solution does not replay. The text says where it fails.
    #[error("its solution {0}")]
    InvalidSolution(String),
    /// One run failed.
    #[error("{strategy} on instance {instance}: {cause}")]
    Run {
        /// The instance's number.
        instance: u64,
        /// The strategy's name.
        strategy: String,
        /// What went wrong.
        cause: Box<Error>,
    },
    /// A solution is cheaper than a strategy or a known answer allows. Usually an estimate is not
    /// admissible, or the answers belong to other instances.
    #[error("on instance {instance}, {finder} has the cost {cost}, but {denier} {}", denial(*bound))]
    Disagreement {
        /// The instance's number.
        instance: u64,
        /// The strategy that found the solution, or `the known answer`.
        finder: String,
        /// The solution's cost.
        cost: f64,
        /// The strategy that rules it out, or `the known answer`.
        denier: String,
        /// Its lower bound: infinite if it says that there is no solution.
        bound: f64,
    },
    /// A rows file cannot be used, and was left as it is.
    #[error("{}: {fault}", path.display())]
    RowsFile {
        /// The file.
        path: PathBuf,
        /// Why not.
        fault: String,
    },
    /// A search failed, a limit stopped the making of a table, or the experiment was cancelled.
    #[error(transparent)]
    Search(#[from] puzzle_graph::Error),
    /// The crate of a domain's puzzle refused something.
    #[error(transparent)]
    Puzzle(Box<dyn std::error::Error + Send + Sync>),
    /// Rows could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Wraps an error of a domain's own.
    pub fn puzzle(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Puzzle(Box::new(error))
    }
}

fn denial(bound: f64) -> String {
    if bound.is_finite() {
        format!("says that none is below {bound}")
    } else {
        "says that there is no solution".into()
    }
}

/// Checks that a size is within `least..=most`.
pub(crate) fn within(
    what: &'static str,
    found: usize,
    least: usize,
    most: usize,
) -> Result<usize, Error> {
    if (least..=most).contains(&found) {
        return Ok(found);
    }
    Err(Error::OutOfRange { what, found: found as u64, least: least as u64, most: most as u64 })
}
