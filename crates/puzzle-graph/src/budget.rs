//! The account that meters draw on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::{Journal, Limits, Meter, Progress, Reason, Stats};

/// [`Limits`] that have begun to run: one clock, and one count of nodes and bytes, for several
/// searches and the work between them. Clones share it, also between threads.
///
/// ```
/// use puzzle_graph::{Budget, Limits, Search, UnitFn};
///
/// let budget = Budget::new(&Limits::new().max_nodes(100));
/// let line = UnitFn::new(|&n: &u32| [n + 1]);
/// let search = Search::new(&line, 0).limits(budget.limits());
/// assert!(search.bfs(|&n| n == 60)?.solution().is_some());
/// assert!(search.bfs(|&n| n == 60)?.solution().is_none()); // Only 40 nodes were left.
/// assert_eq!(budget.stats().generated, 100);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget(Arc<Account>);

#[derive(Debug)]
struct Account {
    limits: Limits,
    began: Instant,
    /// Time for which the clock stood still.
    idle_nanos: AtomicU64,
    /// Nodes generated, and those that meters may still generate without asking.
    nodes: AtomicU64,
    /// Bytes held, and those that meters may still take without asking.
    bytes: AtomicU64,
    expanded: AtomicU64,
    stored: AtomicU64,
    /// When the listener is next due, in milliseconds on the clock.
    due: AtomicU64,
    exhausted: OnceLock<Reason>,
    journal: Option<Box<Mutex<Journal>>>,
}

/// What a meter draws ahead of its use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Nodes,
    Bytes,
}

impl Budget {
    const PROGRESS_GAP_MILLIS: u64 = 100;

    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        Self::open(limits, None)
    }

    /// A budget that also keeps a [`Journal`], outside its memory limit.
    pub fn with_journal(limits: &Limits) -> Self {
        Self::open(limits, Some(Box::default()))
    }

    fn open(limits: &Limits, journal: Option<Box<Mutex<Journal>>>) -> Self {
        Self(Arc::new(Account {
            limits: limits.clone(),
            began: Instant::now(),
            idle_nanos: 0.into(),
            nodes: 0.into(),
            bytes: 0.into(),
            expanded: 0.into(),
            stored: 0.into(),
            due: Self::PROGRESS_GAP_MILLIS.into(),
            exhausted: OnceLock::new(),
            journal,
        }))
    }

    /// Limits for a search, or for another budget, that spends from this one. They can be
    /// tightened further, and their getters tell what is left.
    pub fn limits(&self) -> Limits {
        self.0.limits.spending_from(self.clone())
    }

    /// A meter for a loop of your own, on one thread.
    pub fn meter(&self) -> Meter {
        Meter::new(self.clone())
    }

    /// Reads the clock and the cancel switches.
    ///
    /// # Errors
    /// The reason to stop, if there is one.
    pub fn check(&self) -> Result<(), Reason> {
        self.0.limits.check(self.elapsed()).inspect_err(|&reason| self.refuse(reason))
    }

    /// The first of its limits that has stopped any work. Tighter limits of a search that spends
    /// from it do not count.
    pub fn exhausted(&self) -> Option<Reason> {
        self.0.exhausted.get().copied()
    }

    /// The journal of [`Budget::with_journal`]. It is whole once every meter has been dropped.
    pub fn journal(&self) -> Journal {
        let mut journal = self.own_journal().map(|journal| journal.clone()).unwrap_or_default();
        journal.merge_keys();
        journal
    }

    /// What has been spent. It is exact once every meter has been dropped.
    pub fn stats(&self) -> Stats {
        Stats {
            expanded: self.0.expanded.load(Relaxed),
            generated: self.0.nodes.load(Relaxed),
            stored: self.0.stored.load(Relaxed),
            elapsed: self.elapsed(),
        }
    }

    /// The nearest budget that counts these nodes in a journal.
    pub(crate) fn journal_keeper(&self) -> Option<&Self> {
        self.chain(Resource::Nodes).find(|budget| budget.0.journal.is_some())
    }

    pub(crate) fn own_journal(&self) -> Option<MutexGuard<'_, Journal>> {
        Some(self.0.journal.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Notes in each budget that has less than `amount` left that it has stopped some work.
    pub(crate) fn run_out(&self, resource: Resource, amount: u64) -> Reason {
        let reason = if resource == Resource::Nodes { Reason::MaxNodes } else { Reason::MaxMemory };
        let is_short = |budget: &&Self| budget.left(resource).is_some_and(|left| left < amount);
        self.chain(resource).filter(is_short).for_each(|budget| budget.refuse(reason));
        reason
    }

    fn refuse(&self, reason: Reason) {
        self.0.exhausted.get_or_init(|| reason);
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.began.elapsed().saturating_sub(Duration::from_nanos(self.0.idle_nanos.load(Relaxed)))
    }

    /// Sets the clock back to where it stood when a search paused.
    pub(crate) fn resume_at(&self, elapsed: Duration) {
        let idle = self.0.began.elapsed().saturating_sub(elapsed);
        self.0.idle_nanos.store(idle.as_nanos() as u64, Relaxed);
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        let own = self.0.limits.own_time_limit().map(|time| time.saturating_sub(self.elapsed()));
        own.into_iter().chain(self.parent(Resource::Bytes).and_then(Self::time_left)).min()
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.chain(Resource::Bytes).any(|budget| budget.0.limits.is_watched())
    }

    /// The least that is left here or further out, if there is a limit at all.
    pub(crate) fn left(&self, resource: Resource) -> Option<u64> {
        let left = |budget: &Self| {
            let limit = budget.0.limits.own_limit(resource)?;
            Some(limit.saturating_sub(budget.drawn(resource).load(Relaxed)))
        };
        self.chain(resource).filter_map(left).min()
    }

    /// Takes `amount` from this budget and those that it spends from, or from none.
    pub(crate) fn draw(&self, resource: Resource, amount: u64) -> bool {
        let limit = self.0.limits.own_limit(resource).unwrap_or(u64::MAX);
        let add = |drawn: u64| drawn.checked_add(amount).filter(|&sum| sum <= limit);
        if self.drawn(resource).fetch_update(Relaxed, Relaxed, add).is_err() {
            return false;
        }
        let granted = self.parent(resource).is_none_or(|parent| parent.draw(resource, amount));
        if !granted {
            self.drawn(resource).fetch_sub(amount, Relaxed);
        }
        granted
    }

    pub(crate) fn refund(&self, resource: Resource, amount: u64) {
        for budget in self.chain(resource) {
            budget.drawn(resource).fetch_sub(amount, Relaxed);
        }
    }

    pub(crate) fn record(&self, expanded: u64, stored: u64) {
        for budget in self.chain(Resource::Nodes) {
            budget.0.expanded.fetch_add(expanded, Relaxed);
            budget.0.stored.fetch_max(stored, Relaxed);
        }
    }

    /// Tells each listener that is due, or with `at_once` all, what `progress` makes of its budget.
    pub(crate) fn announce(&self, at_once: bool, progress: impl Fn(&Self) -> Progress) {
        for budget in self.chain(Resource::Bytes) {
            let Some(listener) = budget.0.limits.listener() else { continue };
            let now = budget.elapsed().as_millis() as u64;
            let postpone = |due| (now >= due).then_some(now + Self::PROGRESS_GAP_MILLIS);
            if at_once || budget.0.due.fetch_update(Relaxed, Relaxed, postpone).is_ok() {
                listener(&progress(budget));
            }
        }
    }

    /// Whether nodes drawn here are counted by `other`.
    pub(crate) fn counts_towards(&self, other: &Self) -> bool {
        self.chain(Resource::Nodes).any(|budget| Arc::ptr_eq(&budget.0, &other.0))
    }

    fn drawn(&self, resource: Resource) -> &AtomicU64 {
        match resource {
            Resource::Nodes => &self.0.nodes,
            Resource::Bytes => &self.0.bytes,
        }
    }

    fn parent(&self, resource: Resource) -> Option<&Self> {
        self.0.limits.budget(resource)
    }

    fn chain(&self, resource: Resource) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), move |budget| budget.parent(resource))
    }
}
