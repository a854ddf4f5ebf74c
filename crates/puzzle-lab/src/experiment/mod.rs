//! Strategies on instances: setting an experiment up, running it, checking it and saving it.

mod instances;
mod jobs;
mod plan;
mod reuse;
mod selection;

use std::path::PathBuf;
use std::{fmt, io};

use puzzle_graph::Limits;

pub use self::instances::Listed;
use self::instances::{Instances, Source};
use self::plan::Plan;
use self::selection::Selection;
pub use self::selection::Shard;
use crate::entrant::{Allowance, Setting, heuristic_in, split_name};
use crate::{Answers, Domain, Error, Results, Row, Run, Runner, SearchStrategy};

const MAX_REPEATS: usize = 10_000;
const MAX_JOBS: usize = 1024;

/// A strategy on a domain. Only this call is dynamic: the search within is compiled for both.
type BoxedSearch<'a, Instance> = Box<dyn Fn(&Instance, &Limits) -> Result<Run, Error> + 'a>;

/// Strategies to run on some instances of a domain, under the same limits.
///
/// Each run is made on one thread, and counted and timed by the experiment. Every solution is
/// replayed, and checked against the other strategies' lower bounds and any known answer.
///
/// ```
/// # #[cfg(feature = "pancake")] {
/// use puzzle_lab::{Algorithm, Experiment, Limits, Measure, domains::Pancake};
///
/// let (gap, strategies) = (Pancake::new(9)?, ["astar".parse::<Algorithm>()?, "bae".parse()?]);
/// let weaker = gap.ignoring(2);
/// let results = Experiment::new(&gap, gap.seeded(1).take(10))
///     .strategies(strategies)
///     .strategies_on(&weaker, strategies)
///     .limits(Limits::new().max_nodes(1_000_000))
///     .run()?;
/// let [strong, _, weak, _] = results.summaries() else { unreachable!() };
/// assert_eq!(weak.label(), "astar/gap:2");
/// assert!(strong.mean(Measure::Expanded) < weak.mean(Measure::Expanded));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Experiment<'a, D: Domain> {
    domain: &'a D,
    instances: Instances<'a, D::Instance>,
    /// One for each of the plan's settings.
    searches: Vec<BoxedSearch<'a, D::Instance>>,
    answers: Answers,
    plan: Plan,
}

impl<'a, D: Domain> Experiment<'a, D> {
    /// The most repeats of a run.
    pub const MAX_REPEATS: usize = MAX_REPEATS;

    /// The most runs at once.
    pub const MAX_JOBS: usize = MAX_JOBS;

    /// An experiment on these `instances` of `domain`, numbered from 1, with no strategies yet.
    pub fn new(domain: &'a D, instances: impl IntoIterator<Item = D::Instance>) -> Self {
        Self::numbered(domain, (1..).zip(instances))
    }

    /// An experiment on instances with numbers of their own, as the domains' readers give them.
    pub fn numbered(
        domain: &'a D,
        instances: impl IntoIterator<Item = (u64, D::Instance)>,
    ) -> Self {
        Self::of(domain, Instances::Listed(instances.into_iter().collect()))
    }

    /// An experiment that holds one instance at a time: the first `count` that `instances` gives,
    /// numbered from 1. That is called for each pass over them, and gives the same each time.
    ///
    /// ```
    /// # #[cfg(feature = "pancake")] {
    /// use puzzle_lab::{Algorithm, Experiment, domains::Pancake};
    ///
    /// let domain = Pancake::new(9)?;
    /// let experiment = Experiment::streamed(&domain, 1_000_000_000, || domain.seeded(1));
    /// let results = experiment.only([3]).strategy("astar".parse::<Algorithm>()?).run()?;
    /// assert_eq!(results.rows()[0].instance(), 3);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn streamed<I: Iterator<Item = D::Instance> + 'a>(
        domain: &'a D,
        count: usize,
        instances: impl Fn() -> I + 'a,
    ) -> Self {
        Self::of(domain, Instances::Streamed(count, Box::new(move || Box::new(instances()))))
    }

    /// Adds a strategy.
    pub fn strategy(self, strategy: impl SearchStrategy + 'a) -> Self {
        self.strategies([strategy])
    }

    /// Adds several strategies of one type.
    pub fn strategies(
        self,
        strategies: impl IntoIterator<Item = impl SearchStrategy + 'a>,
    ) -> Self {
        let domain = self.domain;
        self.strategies_on(domain, strategies)
    }

    /// Adds `strategies` that run on another form of the domain: one with the same instances and
    /// costs, but another heuristic or another kind of state. Its [name](Domain::name) tells their
    /// rows from the others.
    pub fn strategies_on(
        self,
        domain: &'a impl Domain<Instance = D::Instance>,
        strategies: impl IntoIterator<Item = impl SearchStrategy + 'a>,
    ) -> Self {
        strategies.into_iter().fold(self, |this, one| this.strategy_on(one.name(), domain, one))
    }

    /// Adds one strategy on [another form](Experiment::strategies_on) of the domain, under `name`.
    pub fn strategy_on(
        mut self,
        name: impl Into<String>,
        domain: &'a impl Domain<Instance = D::Instance>,
        strategy: impl SearchStrategy + 'a,
    ) -> Self {
        self.plan.settings.push(Setting {
            strategy: name.into(),
            heuristic: heuristic_in(&domain.name(), &self.plan.problem),
            allowance: Allowance::of(&self.plan.limits),
        });
        self.searches.push(Box::new(move |instance, limits| {
            domain.run(instance, Runner::new(&strategy, limits))
        }));
        self
    }

    /// Runs only the instances with these numbers.
    pub fn only(mut self, numbers: impl IntoIterator<Item = u64>) -> Self {
        self.plan.selection.only = Some(numbers.into_iter().collect());
        self
    }

    /// Runs only one part of the instances, which may be empty. [`Results::merge`] joins the parts'
    /// rows files.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.plan.selection.shard = shard;
        self
    }

    /// Sets the least costs to check against, by the instances' numbers. Some may be missing.
    pub fn answers(self, answers: Answers) -> Self {
        Self { answers, ..self }
    }

    /// Sets the limits of each run. They cover all the searches that a strategy makes in it, and
    /// but for nodes the tables that are made for it alone.
    pub fn limits(mut self, limits: Limits) -> Self {
        let allowance = Allowance::of(&limits);
        self.plan.settings.iter_mut().for_each(|setting| setting.allowance = allowance);
        self.plan.limits = limits;
        self
    }

    /// Makes each run so many times. The strategies take turns, and each round begins with the next
    /// of them, so that the machine's noise falls on all alike.
    pub fn repeats(mut self, repeats: usize) -> Self {
        self.plan.repeats = repeats;
        self
    }

    /// Saves each run in this file as it ends, and [reuses](Results::reused) those that it has.
    ///
    /// A run belongs to its instance, strategy, heuristic and limits, so an experiment that has
    /// grown runs only what is new, and what failed. First, each strategy's cheapest saved run is
    /// made again, and the file is refused if its counters have changed. A run that the clock
    /// ended has none to compare.
    ///
    #[doc = include_str!("rows_format.md")]
    pub fn rows_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.plan.rows_file = Some(path.into());
        self
    }

    /// Runs every strategy on every instance, one run at a time. A run that gives up at a limit is
    /// a row like any other, and so is one that [fails](Results::failures).
    ///
    /// # Errors
    /// - [`Error::Disagreement`], at the first run that contradicts another or a known answer;
    /// - [`Error::RowsFile`] for a file of another kind, domain or instance, one with rows of a
    ///   strategy that has changed, or one that cannot be written;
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
        self.plan.execute(self, None, &mut show)
    }

    /// [`Experiment::run_with`], with `jobs` runs at once, each under the whole of the limits. The
    /// rows come in the same order and have the same counters, but their times suffer, so they
    /// [record the jobs](Row::jobs).
    ///
    /// Each job calls `experiment` for a copy of its own, so a strategy need not be `Sync`.
    ///
    /// ```
    /// # #[cfg(feature = "pancake")] {
    /// use puzzle_lab::{Algorithm, Experiment, domains::Pancake};
    ///
    /// let (domain, astar) = (Pancake::new(9)?, "astar".parse::<Algorithm>()?);
    /// let experiment = || Experiment::new(&domain, domain.seeded(1).take(10)).strategy(astar);
    /// let results = Experiment::run_jobs(2, experiment, |_rows| Ok(()))?;
    /// assert_eq!((results.summaries()[0].solved(), results.rows()[0].jobs()), (10, 2));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Experiment::run_with`]; [`Error::OutOfRange`] for `jobs`; [`Error::Io`] if there
    /// are no threads to be had.
    pub fn run_jobs(
        jobs: usize,
        experiment: impl Fn() -> Self + Sync,
        mut show: impl FnMut(&[Row]) -> io::Result<()>,
    ) -> Result<Results, Error> {
        let (this, copier) =
            (experiment(), |serve: &mut dyn FnMut(&dyn Source)| serve(&experiment()));
        this.plan.execute(&this, Some((jobs, &copier)), &mut show)
    }

    /// The results before any run: a summary for each strategy, and no rows. Names for
    /// [`Results::comparing`] or [`Results::scatter`] can be tried on it before hours are spent.
    ///
    /// # Errors
    /// If instances or strategies are missing or repeated.
    pub fn outline(&self) -> Result<Results, Error> {
        self.plan.check_instances(self)?;
        Ok(Results::new(&self.plan.problem, &self.plan.entrants()?, Vec::new()))
    }

    /// The numbers of the instances that it runs.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.plan.selection.apply(Source::numbers(self), |&number| number)
    }

    /// Those instances as text, for other solvers.
    ///
    /// # Errors
    /// If instances are missing or repeated.
    pub fn list(&self) -> Result<impl Iterator<Item = Listed>, Error> {
        self.plan.check_instances(self)?;
        let subjects = self.plan.selected(self);
        Ok(subjects.map(move |it| Listed { number: it.number(), text: it.describe() }))
    }

    fn of(domain: &'a D, instances: Instances<'a, D::Instance>) -> Self {
        let plan = Plan {
            problem: split_name(&domain.name()).0.into(),
            settings: Vec::new(),
            selection: Selection::default(),
            limits: Limits::new(),
            repeats: 1,
            rows_file: None,
        };
        Self { domain, instances, searches: Vec::new(), answers: Answers::default(), plan }
    }
}

impl<D: Domain> fmt::Debug for Experiment<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Experiment").field(&self.plan).finish()
    }
}
