//! One strategy on one instance: counted, timed, and with its solution replayed.

mod account;
mod replay;
mod unbatched;

use std::cell::Cell;
use std::fmt::Debug;
use std::sync::Arc;

use puzzle_graph::{
    Cost, Error as SearchError, Heuristic, Limits, Outcome, Reason, ReportOf, Reversible, Search,
    Space, Stats,
};

use self::account::Account;
use self::replay::replay;
use self::unbatched::Unbatched;
use crate::{Error, Run, SearchStrategy};

/// A strategy and its limits, to which a [`Domain`](crate::Domain) hands one instance.
///
/// Its clock runs from before [`Domain::run`](crate::Domain::run) is called. What passes outside
/// the strategy is the row's [setup](crate::Measure::SetupSeconds), and the time limit covers both.
#[derive(Debug)]
#[must_use]
pub struct Runner<'a, T> {
    strategy: &'a T,
    account: Arc<Account>,
}

impl<'a, T: SearchStrategy> Runner<'a, T> {
    pub(crate) fn new(strategy: &'a T, limits: &Limits) -> Self {
        Self { strategy, account: Arc::new(Account::new(limits)) }
    }

    /// The limits for making a heuristic for this instance alone: the run's own, but for nodes.
    pub fn setup_limits(&self) -> Limits {
        self.account.limits().unlimited_nodes()
    }

    /// Takes the `bytes` of the domain's tables off the run's memory limit. If they pass it, the
    /// run gives up.
    pub fn holding(self, bytes: u64) -> Self {
        self.account.hold(bytes);
        self
    }

    /// [`Runner::holding`] as a function, for tables that are made once the run has begun.
    pub fn holder(&self) -> impl Fn(u64) + use<T> {
        let account = Arc::clone(&self.account);
        move |bytes| account.hold(bytes)
    }

    /// Searches `space` from `start` for a state that passes `is_goal`, and replays the solution.
    /// See [`Domain`](crate::Domain) for an example.
    ///
    /// # Errors
    /// [`Error::InvalidSolution`], [`Error::NotReversible`] for a bidirectional strategy, or the
    /// search's own.
    pub fn run<S, H>(
        self,
        space: &S,
        start: S::State,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        heuristic: &H,
    ) -> Result<Run, Error>
    where
        S: Space<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        let search = Search::new(space, start).limits(self.account.limits());
        let report = (self.account.begin_search())
            .and_then(|()| Ok(self.strategy.run(&search, &is_goal, &Unbatched(heuristic))?));
        self.settle(report, heuristic.is_admissible(), &search, &is_goal)
    }

    /// Searches `space` from `start` to `goal`, which allows bidirectional strategies, and replays
    /// the solution.
    ///
    /// `estimate_to` is called with the goal, and for a strategy that needs it also with the start.
    /// That second estimate is of the cost *from* the start, which differs if moves are one-way.
    /// Both calls are timed as setup.
    ///
    /// # Errors
    /// [`Error::InvalidSolution`], or the search's own.
    pub fn run_to<S, H>(
        self,
        space: &S,
        start: S::State,
        goal: S::State,
        estimate_to: impl Fn(&S::State) -> H,
    ) -> Result<Run, Error>
    where
        S: Reversible<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        self.try_run_to(space, start, goal, |target| Ok(estimate_to(target)))
    }

    /// [`Runner::run_to`] for an estimate that may fail to be made. If it gives up at a limit, so
    /// does the run.
    ///
    /// # Errors
    /// As for [`Runner::run_to`], or those of `estimate_to`.
    #[allow(clippy::needless_pass_by_value, reason = "both ends are given alike")]
    pub fn try_run_to<S, H>(
        self,
        space: &S,
        start: S::State,
        goal: S::State,
        estimate_to: impl Fn(&S::State) -> Result<H, Error>,
    ) -> Result<Run, Error>
    where
        S: Reversible<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        let search = Search::new(space, start.clone()).limits(self.account.limits());
        let is_admissible = Cell::new(true);
        let make = |target| {
            let made = self.account.set_up(|| estimate_to(target))?;
            is_admissible.set(is_admissible.get() && made.is_admissible());
            Ok::<_, Error>(Unbatched(made))
        };
        let report = self.account.begin_search().and_then(|()| make(&goal)).and_then(|to_goal| {
            // A strategy knows only the errors of a search, so it is told to stop in their terms.
            let mut failure = None;
            let to_start = || {
                make(&start).map_err(|error| {
                    failure = Some(error);
                    SearchError::GaveUp { reason: Reason::Cancelled, stats: Stats::default() }
                })
            };
            let report = self.strategy.run_to(&search, &goal, &to_goal, to_start);
            failure.map_or_else(|| Ok(report?), Err)
        });
        self.settle(report, is_admissible.get(), &search, &|state| *state == goal)
    }

    fn settle<S: Space>(
        &self,
        report: Result<ReportOf<S>, Error>,
        is_admissible: bool,
        search: &Search<'_, S>,
        is_goal: &dyn Fn(&S::State) -> bool,
    ) -> Result<Run, Error> {
        let mut run = self.account.close();
        let gave_up = |reason| {
            Ok(self.account.audit(Run { gave_up: Some(reason), ..run.clone() }, Stats::default()))
        };
        let report = match report {
            Err(Error::Search(SearchError::GaveUp { reason, .. })) => return gave_up(reason),
            Err(Error::Search(SearchError::TooLarge { .. })) => return gave_up(Reason::MaxMemory),
            Err(Error::Search(SearchError::NeedsGoalState)) => return Err(Error::NotReversible),
            report => report?,
        };
        // A heuristic that may be too high proves nothing, whatever the strategy makes of it.
        let has_evidence = is_admissible || report.ignored_heuristic();
        let report = report.proven_if(has_evidence);
        run.bound =
            self.strategy.bound().filter(|it| has_evidence && (0.0..f64::INFINITY).contains(it));
        (run.lower_bound, run.gave_up) = (report.lower_bound().to_f64(), report.cut_off());
        match report.outcome() {
            Outcome::Found(path) => {
                replay(search.space(), &search.starts()[0], is_goal, path)
                    .map_err(Error::InvalidSolution)?;
                (run.cost, run.length) =
                    (Some(path.cost().to_f64()), Some(path.moves().len() as u64));
                run.optimal = report.is_optimal();
            }
            Outcome::NoSolution => run.lower_bound = f64::INFINITY,
            Outcome::GaveUp(why) => run.gave_up = Some(why.reason),
        }
        Ok(self.account.audit(run, report.stats()))
    }
}
