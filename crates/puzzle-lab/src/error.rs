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
        choices: String,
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
    /// A file of instances has two readings, which its instances' size would tell apart.
    #[error(
        "the lines may be instances of size {size}, or an index and then instances of size {}",
        size - 1
    )]
    AmbiguousSize {
        /// The size without an index. With one it is one less.
        size: usize,
    },
    /// A file or an experiment has none of something that it needs.
    #[error("there are no {0}")]
    Empty(&'static str),
    /// Two instances have the same number, so that their rows could not be told apart.
    #[error("two instances have the number {0}")]
    RepeatedInstance(u64),
    /// A number that was asked for is no instance's.
    #[error("no instance has the number {0}")]
    MissingInstance(u64),
    /// Two strategies have the same name and heuristic.
    #[error("the strategy {0} is named twice")]
    RepeatedStrategy(String),
    /// A strategy needs one goal state and predecessors, which the domain does not give.
    #[error("it searches from both ends, and this domain cannot be searched backwards")]
    NotReversible,
    /// A solution does not replay. The text says where it fails.
    #[error("its solution {0}")]
    InvalidSolution(String),
    /// A solution is cheaper than a strategy or a known answer allows. Usually a heuristic is not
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

    pub(crate) fn unknown<'a>(
        name: &str,
        what: &'static str,
        choices: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let choices = match &choices.into_iter().collect::<Vec<_>>()[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            one => one.concat(),
        };
        Self::UnknownName { name: name.into(), what, choices }
    }

    /// The value that `name` stands for, in any letter case and with `-` for `_`.
    pub(crate) fn choose<T: Copy>(
        name: &str,
        what: &'static str,
        choices: &[(T, &str)],
    ) -> Result<T, Self> {
        let wanted = name.trim().to_ascii_lowercase().replace('-', "_");
        let found = choices.iter().find(|(_, choice)| *choice == wanted).map(|(value, _)| *value);
        found.ok_or_else(|| Self::unknown(name, what, choices.iter().map(|(_, choice)| *choice)))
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
