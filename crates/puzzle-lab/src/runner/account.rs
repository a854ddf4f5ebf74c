//! What one run spends, whatever its strategy says.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use puzzle_graph::{Budget, Limits, Meter, Reason, Stats};

use crate::entrant::Allowance;
use crate::results::is_below;
use crate::{Error, Improvement, Run};

/// Past so many different keys that a run leaves undecided, it has no necessary expansions. Its row
/// would otherwise grow with its search.
const MAX_KEYS: usize = 10_000;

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
        let budget = Budget::with_journal(&limits.clone().max_threads(1));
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
        let (setup, journal) = (self.setup().time, self.budget.journal());
        let improvement = |one: &puzzle_graph::Improvement| Improvement {
            seconds: one.elapsed.saturating_sub(setup).as_secs_f64(),
            cost: one.cost,
        };
        let improvements =
            journal.improvements().iter().filter(|one| (0.0..f64::INFINITY).contains(&one.cost));
        Run {
            keys: Some(journal.keys().into()),
            counters: journal
                .counters()
                .iter()
                .map(|&(name, count)| (name.into(), count))
                .collect(),
            improvements: improvements.map(improvement).collect(),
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
        // A strategy that set limits of its own has spent nothing from the budget.
        run.expanded = run.expanded.max(claimed.expanded);
        run.generated = run.generated.max(claimed.generated);
        run.stored = run.stored.max(claimed.stored);
        let Allowance { nodes, time, .. } = self.allowance;
        let is_over = nodes.is_some_and(|nodes| run.generated > nodes);
        let is_late = time.is_some_and(|it| run.setup_seconds + run.seconds > it.as_secs_f64());
        let has_proof = run.optimal || run.lower_bound.is_infinite();
        // One that searched again may give an earlier report, which knows of no limit.
        run.gave_up = (run.gave_up)
            .or(self.budget.exhausted().filter(|_| !has_proof))
            .or(is_over.then_some(Reason::MaxNodes))
            .or(is_late.then_some(Reason::MaxTime));
        run.keys = run.keys.take().and_then(|keys| undecided(&keys, &run));
        run
    }
}

/// The keys as a [`Run`] holds them, if every expansion of a solved run had one.
fn undecided(keys: &[(f64, u64)], run: &Run) -> Option<Vec<(f64, u64)>> {
    let cost = run.cost.filter(|_| run.is_solved())?;
    let count = |keys: &[(f64, u64)]| keys.iter().map(|(_, count)| count).sum::<u64>();
    let below = |bound| keys.partition_point(|&(key, _)| key < 0.0 || is_below(key, bound));
    let (sure, open) = (below(run.lower_bound), below(cost));
    let is_whole = count(keys) == run.expanded && !keys.iter().any(|(key, _)| key.is_nan());
    let open = keys.get(sure..open.max(sure)).filter(|open| is_whole && open.len() <= MAX_KEYS)?;
    Some([&[(0.0, count(&keys[..sure]))], open].concat())
}
