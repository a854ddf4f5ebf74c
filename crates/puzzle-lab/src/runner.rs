//! One strategy on one instance, with its solution replayed.

use std::fmt::Debug;

use puzzle_graph::{
    Cost, Heuristic, Limits, Outcome, PathOf, Reason, ReportOf, Reversible, Search, Space, Stats,
};

use crate::{Error, Run, SearchStrategy};

/// A strategy and its limits, to which a [`Domain`](crate::Domain) hands one instance.
#[derive(Debug)]
#[must_use]
pub struct Runner<'a, T> {
    strategy: &'a T,
    limits: Limits,
}

impl<'a, T: SearchStrategy> Runner<'a, T> {
    pub(crate) fn new(strategy: &'a T, limits: Limits) -> Self {
        Self { strategy, limits }
    }

    /// The limits for making an estimate for this instance alone: the run's own, but for nodes.
    pub fn setup_limits(&self) -> Limits {
        self.limits.clone().unlimited_nodes()
    }

    /// Takes the bytes of the domain's tables off the run's memory limit.
    pub fn holding(self, bytes: u64) -> Self {
        let left = self.limits.memory_limit().saturating_sub(bytes);
        Self { limits: self.limits.max_memory(left), ..self }
    }

    /// Searches from `start` for a state that passes `is_goal`, and replays the solution.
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
        let search = Search::new(space, start.clone()).limits(self.limits).name_invalid_costs();
        let report = self.strategy.run(&search, &is_goal, heuristic);
        settle(report.map_err(Error::from), space, &start, &is_goal)
    }

    /// Searches from `start` to `goal`, which allows bidirectional strategies, and replays the
    /// solution.
    ///
    /// `estimate_to` is called with the goal, and for a strategy that needs it also with the start.
    /// That second estimate is of the cost *from* the start, which differs if moves are one-way.
    /// Neither call is timed.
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
        let search = Search::new(space, start.clone()).limits(self.limits).name_invalid_costs();
        let report = estimate_to(&goal).and_then(|to_goal| {
            // A strategy knows only the errors of a search, so it is told to stop in their terms.
            let mut failure = None;
            let to_start = || {
                estimate_to(&start).map_err(|error| {
                    failure = Some(error);
                    puzzle_graph::Error::GaveUp {
                        reason: Reason::Cancelled,
                        stats: Stats::default(),
                    }
                })
            };
            let report = self.strategy.run_to(&search, &goal, &to_goal, to_start);
            failure.map_or_else(|| Ok(report?), Err)
        });
        settle(report, space, &start, &|state| *state == goal)
    }
}

fn settle<S: Space>(
    report: Result<ReportOf<S>, Error>,
    space: &S,
    start: &S::State,
    is_goal: &dyn Fn(&S::State) -> bool,
) -> Result<Run, Error> {
    let report = match report {
        Err(Error::Search(puzzle_graph::Error::GaveUp { reason, stats })) => {
            return Ok(Run { gave_up: Some(reason), ..Run::spent(stats) });
        }
        Err(Error::Search(puzzle_graph::Error::NeedsGoalState)) => {
            return Err(Error::NotReversible);
        }
        report => report?,
    };
    let run = Run { lower_bound: report.lower_bound().to_f64(), ..Run::spent(report.stats()) };
    Ok(match report.outcome() {
        Outcome::Found(path) => {
            replay(space, start, is_goal, path).map_err(Error::InvalidSolution)?;
            let (cost, length) = (Some(path.cost().to_f64()), Some(path.moves().len() as u64));
            Run { cost, length, optimal: report.is_optimal(), ..run }
        }
        Outcome::NoSolution => Run::unsolvable(report.stats()),
        Outcome::GaveUp(why) => Run { gave_up: Some(why.reason), ..run },
    })
}

/// Follows the path from the true start, by the space's own moves.
fn replay<S: Space>(
    space: &S,
    start: &S::State,
    is_goal: &dyn Fn(&S::State) -> bool,
    path: &PathOf<S>,
) -> Result<(), String> {
    if path.start() != start {
        return Err("does not begin at the start".into());
    }
    let mut total = S::Cost::ZERO;
    for (number, (pair, step)) in (1_u64..).zip(path.states().windows(2).zip(path.moves())) {
        // Moves cannot be compared, so one is known by its effect and its cost.
        let (from, to) = (&pair[0], &pair[1]);
        let is_like = |legal: S::Move| {
            let cost = space.cost(from, &legal);
            space.apply(from, legal) == *to && cost == space.cost(from, step)
        };
        if !space.moves(from).any(is_like) || space.apply(from, step.clone()) != *to {
            return Err(format!("has an illegal move, number {number}"));
        }
        total = total.plus(space.cost(from, step)).map_err(|error| format!("fails: {error}"))?;
    }
    if !total.matches(path.cost()) {
        return Err(format!("costs {:?}, not {:?}", total, path.cost()));
    }
    if is_goal(path.end()) { Ok(()) } else { Err("does not end at a goal".into()) }
}
