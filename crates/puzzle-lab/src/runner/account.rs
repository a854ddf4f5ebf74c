//! What one run spends, whatever its strategy says.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use puzzle_graph::{Budget, Limits, Meter, Reason, Stats};

use crate::entrant::Allowance;
use crate::{Error, Run};

/// One budget for all the searches of a run, and for the tables that serve it alone.
#[derive(Debug)]
pub(super) struct Account {
    budget: Budget,
    allowance: Allowance,
    setup: Mutex<Setup>,
}

#[derive(Debug)]
struct Setup {
    /// Holds the tables' bytes.
    meter: Meter,
    /// The limit that they passed.
    overdrawn: Option<Reason>,
    time: Duration,
}

impl Account {
    pub(super) fn new(limits: &Limits) -> Self {
        let budget = Budget::new(&limits.clone().max_threads(1));
        let setup = Setup { meter: budget.meter(), overdrawn: None, time: Duration::ZERO };
        Self { budget, allowance: Allowance::of(limits), setup: setup.into() }
    }

    fn setup(&self) -> MutexGuard<'_, Setup> {
        self.setup.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn limits(&self) -> Limits {
        self.budget.limits()
    }

    pub(super) fn hold(&self, bytes: u64) {
        let mut setup = self.setup();
        let held = setup.meter.claim(bytes.try_into().unwrap_or(usize::MAX));
        setup.overdrawn = setup.overdrawn.or(held.err());
    }

    /// Counts all the time so far as setup.
    pub(super) fn begin_search(&self) -> Result<(), Error> {
        self.setup().time = self.budget.stats().elapsed;
        self.check_tables()
    }

    /// Counts the time of `make` as setup.
    pub(super) fn set_up<T>(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let began = self.budget.stats().elapsed;
        let made = make();
        self.setup().time += self.budget.stats().elapsed.saturating_sub(began);
        self.check_tables().and(made)
    }

    fn check_tables(&self) -> Result<(), Error> {
        let gave_up = |reason| puzzle_graph::Error::GaveUp { reason, stats: Stats::default() };
        self.setup().overdrawn.map_or(Ok(()), |reason| Err(gave_up(reason).into()))
    }

    /// Stops the clock, and gives a run that has only its effort so far.
    pub(super) fn close(&self) -> Run {
        let Stats { expanded, generated, stored, elapsed, .. } = self.budget.stats();
        let setup = self.setup().time;
        Run {
            expanded,
            generated,
            stored,
            seconds: elapsed.saturating_sub(setup).as_secs_f64(),
            setup_seconds: setup.as_secs_f64(),
            ..Run::empty()
        }
    }

    /// Holds a run against its limits. `claimed` are the counters of the strategy's report.
    pub(super) fn audit(&self, mut run: Run, claimed: Stats) -> Run {
        let has_searched_more = run.generated > claimed.generated;
        // A strategy that set limits of its own has spent nothing from the budget.
        run.expanded = run.expanded.max(claimed.expanded);
        run.generated = run.generated.max(claimed.generated);
        run.stored = run.stored.max(claimed.stored);
        let Allowance { nodes, time, .. } = self.allowance;
        // One that searched again may give an earlier report, which knows of no limit.
        let is_spent = |nodes| {
            run.generated > nodes || run.generated == nodes && has_searched_more && !run.optimal
        };
        let is_late = |time: Duration| run.setup_seconds + run.seconds > time.as_secs_f64();
        run.gave_up = (run.gave_up)
            .or(nodes.is_some_and(is_spent).then_some(Reason::MaxNodes))
            .or(time.is_some_and(is_late).then_some(Reason::MaxTime));
        run
    }
}
