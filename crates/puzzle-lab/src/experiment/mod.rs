//! Strategies on instances: setting an experiment up, running it, checking it and saving it.

mod checks;
mod plan;
mod rows_file;

use std::path::PathBuf;
use std::{fmt, io};

use puzzle_graph::Limits;
use xxhash_rust::xxh3::Xxh3;

use self::plan::{Case, Plan};
use crate::error::within;
use crate::{Answers, Domain, Error, Results, Row, Run, Runner, SearchStrategy};

/// A strategy on a domain. Only this call is dynamic: the search within is compiled for both.
type Entrant<'a, Instance> = Box<dyn Fn(&Instance, Limits) -> Result<Run, Error> + 'a>;

/// Strategies to run on some instances of a domain, under the same limits.
///
/// Runs are made one at a time, each on one thread, so that their times and counters compare.
/// Every solution is replayed, and checked against the other strategies' lower bounds and any
/// known answer. See the [crate's example](crate).
#[must_use]
pub struct Experiment<'a, D: Domain> {
    domain: &'a D,
    instances: Vec<(u64, D::Instance)>,
    names: Vec<String>,
    entrants: Vec<Entrant<'a, D::Instance>>,
    /// The names of the domains of [`Experiment::strategy_on`].
    variants: Vec<String>,
    answers: Answers,
    limits: Limits,
    repeats: usize,
    rows_file: Option<PathBuf>,
}

impl<'a, D: Domain> Experiment<'a, D> {
    /// The most repeats of a run.
    pub const MAX_REPEATS: usize = 10_000;

    /// An experiment on these instances, numbered from 1, with no strategies yet.
    pub fn new(domain: &'a D, instances: impl IntoIterator<Item = D::Instance>) -> Self {
        Self::numbered(domain, (1..).zip(instances))
    }

    /// An experiment on instances with numbers of their own, as the domains' readers give them.
    pub fn numbered(
        domain: &'a D,
        instances: impl IntoIterator<Item = (u64, D::Instance)>,
    ) -> Self {
        Self {
            domain,
            instances: instances.into_iter().collect(),
            names: Vec::new(),
            entrants: Vec::new(),
            variants: Vec::new(),
            answers: Answers::default(),
            limits: Limits::new(),
            repeats: 1,
            rows_file: None,
        }
    }

    /// Adds a strategy.
    pub fn strategy(self, strategy: impl SearchStrategy + 'a) -> Self {
        let domain = self.domain;
        self.enter(strategy.name(), domain, strategy)
    }

    /// Adds several strategies of one type.
    pub fn strategies(
        self,
        strategies: impl IntoIterator<Item = impl SearchStrategy + 'a>,
    ) -> Self {
        strategies.into_iter().fold(self, Self::strategy)
    }

    /// Adds a strategy, under this name, that runs on another form of the domain: one with the same
    /// instances and costs, but another estimate or another kind of state.
    pub fn strategy_on(
        mut self,
        name: impl Into<String>,
        domain: &'a impl Domain<Instance = D::Instance>,
        strategy: impl SearchStrategy + 'a,
    ) -> Self {
        self.variants.push(domain.name());
        self.enter(name.into(), domain, strategy)
    }

    /// Sets the least costs to check against, by the instances' numbers. Some may be missing.
    pub fn answers(self, answers: Answers) -> Self {
        Self { answers, ..self }
    }

    /// Sets the limits of each run.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Makes each run so many times. The strategies take turns, and each round begins with the next
    /// of them, so that the machine's noise falls on all alike.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// Saves each run in this file as it ends, and skips the runs that the file already has.
    pub fn rows_file(self, path: impl Into<PathBuf>) -> Self {
        Self { rows_file: Some(path.into()), ..self }
    }

    /// Runs every strategy on every instance. A run that gives up at a limit is a row like any
    /// other.
    ///
    /// # Errors
    /// - [`Error::Disagreement`] or [`Error::Run`], at the first run that fails a check;
    /// - [`Error::RowsFile`] for a file of another experiment, or one that cannot be written;
    /// - [`Error::Search`] with `GaveUp` once the limits are cancelled;
    /// - before any run, if instances or strategies are missing or repeated.
    pub fn run(&self) -> Result<Results, Error> {
        self.run_with(|_| Ok(()))
    }

    /// [`Experiment::run`], which also calls `show` with each instance's rows once they are checked.
    ///
    /// # Errors
    /// As for [`Experiment::run`], or the first of `show`.
    pub fn run_with(
        &self,
        mut show: impl FnMut(&[Row]) -> io::Result<()>,
    ) -> Result<Results, Error> {
        let case = |(number, instance): &(u64, D::Instance)| Case {
            number: *number,
            answer: self.answers.get(*number).or_else(|| self.domain.answer(instance)),
        };
        let plan = Plan {
            domain: self.domain.name(),
            variants: &self.variants,
            cases: self.instances.iter().map(case).collect(),
            strategies: &self.names,
            limits: self.limits.clone().max_threads(1),
            repeats: within("the number of repeats", self.repeats, 1, Self::MAX_REPEATS)?,
        };
        let run = |case: usize, strategy: usize, limits| {
            let (_, instance) = &self.instances[case];
            if self.domain.is_unsolvable(instance) {
                return Ok(Run::unsolvable(puzzle_graph::Stats::default()));
            }
            self.entrants[strategy](instance, limits)
        };
        let saved = self.rows_file.as_deref().map(|path| (path, self.fingerprint()));
        plan.execute(&run, saved, &mut show)
    }

    fn enter(
        mut self,
        name: String,
        domain: &'a impl Domain<Instance = D::Instance>,
        strategy: impl SearchStrategy + 'a,
    ) -> Self {
        self.names.push(name);
        self.entrants.push(Box::new(move |instance, limits| {
            domain.run(instance, Runner::new(&strategy, limits))
        }));
        self
    }

    /// Part of the rows file's format: the hash of a line for each instance.
    fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for (number, instance) in &self.instances {
            hasher.update(format!("{number} {}\n", self.domain.describe(instance)).as_bytes());
        }
        hasher.digest()
    }
}

impl<D: Domain> fmt::Debug for Experiment<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Experiment")
            .field("domain", &self.domain.name())
            .field("instances", &self.instances.len())
            .field("strategies", &self.names)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
