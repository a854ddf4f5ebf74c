use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::budget::Resource;
use crate::{Budget, Reason, Stats};

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a search may spend, and who may watch or stop it.
///
/// By default only memory is limited, to [`Limits::DEFAULT_MEMORY`]. Each search has the whole of
/// its limits; a [`Budget`] shares them between several.
///
/// ```
/// use std::time::Duration;
/// use puzzle_graph::Limits;
///
/// let limits = Limits::new().max_nodes(1_000_000).max_time(Duration::from_secs(5));
/// assert_eq!(limits.node_limit(), Some(1_000_000));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    nodes: Option<u64>,
    time: Option<Duration>,
    memory: u64,
    threads: Option<usize>,
    cancels: Vec<Cancel>,
    listener: Option<Listener>,
    /// The budget that is spent from as well, and whether it counts the nodes.
    budget: Option<(Budget, bool)>,
}

impl Limits {
    /// The memory that a search may use unless told otherwise: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// The default limits.
    pub const fn new() -> Self {
        Self {
            nodes: None,
            time: None,
            memory: Self::DEFAULT_MEMORY,
            threads: None,
            cancels: Vec::new(),
            listener: None,
            budget: None,
        }
    }

    /// Limits [`Stats::generated`].
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Limits the time from the start of each search. The clock is read about every millisecond.
    pub fn max_time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Limits the bytes that the search's own states, tables and queues hold.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// Limits the threads of a parallel search, which otherwise takes all of rayon's current
    /// pool. Outside a pool, a limited search starts threads of its own, at most one a core. Zero
    /// counts as one.
    pub fn max_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// Stops the search once `cancel`, or a clone of it, is cancelled. Each call adds a switch.
    pub fn cancel_on(mut self, cancel: Cancel) -> Self {
        self.cancels.push(cancel);
        self
    }

    /// Calls `listener` ten times a second and at each new bound of IDA\*, from any of the
    /// search's threads.
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Lifts the limit on nodes, for work that is not to count against it.
    pub fn unlimited_nodes(mut self) -> Self {
        self.nodes = None;
        self.budget = self.budget.map(|(budget, _)| (budget, false));
        self
    }

    /// The limit on generated nodes.
    pub fn node_limit(&self) -> Option<u64> {
        self.effective(Resource::Nodes)
    }

    /// The limit on time.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time.into_iter().chain(self.budget(Resource::Bytes).and_then(Budget::time_left)).min()
    }

    /// The limit on memory, in bytes.
    pub fn memory_limit(&self) -> u64 {
        self.effective(Resource::Bytes).unwrap_or(self.memory)
    }

    /// Applies the time limit and cancellation to work of the caller's own.
    ///
    /// # Errors
    /// The reason to stop, if work that has run for `elapsed` should.
    pub fn check(&self, elapsed: Duration) -> Result<(), Reason> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            Err(Reason::Cancelled)
        } else if self.time.is_some_and(|time| elapsed >= time) {
            Err(Reason::MaxTime)
        } else {
            self.budget(Resource::Bytes).map_or(Ok(()), Budget::check)
        }
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.time.is_some() || self.listener.is_some() || !self.cancels.is_empty()
    }

    pub(crate) fn listener(&self) -> Option<&Listener> {
        self.listener.as_ref()
    }

    #[cfg(feature = "parallel")]
    pub(crate) fn thread_limit(&self) -> Option<usize> {
        self.threads
    }

    /// No limits but those of `budget`, which was made of these.
    pub(crate) fn spending_from(&self, budget: Budget) -> Self {
        Self {
            memory: u64::MAX,
            threads: self.threads,
            budget: Some((budget, true)),
            ..Self::new()
        }
    }

    /// The budget that `resource` is drawn from as well. Time goes with bytes: both always count.
    pub(crate) fn budget(&self, resource: Resource) -> Option<&Budget> {
        let (budget, counts_nodes) = self.budget.as_ref()?;
        (*counts_nodes || resource != Resource::Nodes).then_some(budget)
    }

    pub(crate) fn own_limit(&self, resource: Resource) -> Option<u64> {
        match resource {
            Resource::Nodes => self.nodes,
            Resource::Bytes => Some(self.memory),
        }
    }

    pub(crate) fn own_time_limit(&self) -> Option<Duration> {
        self.time
    }

    fn effective(&self, resource: Resource) -> Option<u64> {
        let left = self.budget(resource).and_then(|budget| budget.left(resource));
        self.own_limit(resource).into_iter().chain(left).min()
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("nodes", &self.nodes)
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .field("cancels", &self.cancels)
            .finish_non_exhaustive()
    }
}

/// A switch that stops searches from another thread, or from a progress listener.
/// Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that watches this switch give up.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The counters so far.
    pub stats: Stats,
    /// The cost or depth that the search has reached.
    pub bound: f64,
    /// In a dense search, the number of ranks, which [`Stats::expanded`] cannot pass.
    pub total: Option<u64>,
}
