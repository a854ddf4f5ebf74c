//! Counts what a search spends, and stops it at its limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Error, Limits, Progress, Reason, Stats};

/// A long loop that generates no nodes calls [`Meter::poll`] once in this many turns.
pub(crate) const POLL_EVERY: usize = 1 << 14;

/// Why a search's loop ends early.
///
/// It is one pointer, so that a recursive call returns its result in a register.
#[derive(Debug)]
pub(crate) struct Halt(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    Limit(Reason),
    Failed(Error),
}

impl From<Reason> for Halt {
    #[cold]
    fn from(reason: Reason) -> Self {
        Self(Box::new(Cause::Limit(reason)))
    }
}

impl From<Error> for Halt {
    #[cold]
    fn from(error: Error) -> Self {
        Self(Box::new(Cause::Failed(error)))
    }
}

/// What the threads of one search share.
#[derive(Debug)]
struct Ledger {
    limits: Limits,
    began: Instant,
    total: Option<u64>,
    /// Nodes generated, and those that meters may still generate without asking.
    granted: AtomicU64,
    expanded: AtomicU64,
    /// When the listener is next due, in milliseconds from `began`.
    due: AtomicU64,
}

/// One thread's view of the limits. It draws nodes from the ledger in grants that last about a
/// millisecond, so that the inner loops pay one comparison a node.
#[derive(Debug)]
pub(crate) struct Meter {
    ledger: Arc<Ledger>,
    allowance: u64,
    grant: u64,
    polled: Duration,
    free_bytes: u64,
    /// Expansions not yet in the ledger.
    pub(crate) expanded: u64,
    pub(crate) stored: u64,
    pub(crate) bound: f64,
    /// This thread's task, which it drops once the deciding one is earlier.
    pub(crate) task: usize,
    pub(crate) deciding: Option<Arc<AtomicUsize>>,
}

impl Meter {
    const POLL_GAP: Duration = Duration::from_millis(1);
    const PROGRESS_GAP_MILLIS: u64 = 100;
    const MAX_GRANT: u64 = 1 << 14;

    pub(crate) fn new(limits: &Limits, total: Option<u64>) -> Self {
        let ledger = Ledger {
            limits: limits.clone(),
            began: Instant::now(),
            total,
            granted: AtomicU64::new(0),
            expanded: AtomicU64::new(0),
            due: AtomicU64::new(Self::PROGRESS_GAP_MILLIS),
        };
        Self::on(Arc::new(ledger), limits.memory_limit())
    }

    fn on(ledger: Arc<Ledger>, free_bytes: u64) -> Self {
        let polled = Duration::ZERO;
        // Small first grants serve only to catch a slow space before the clock runs out.
        let grant = if ledger.limits.is_watched() { 1 } else { Self::MAX_GRANT };
        Self {
            ledger,
            allowance: 0,
            grant,
            polled,
            free_bytes,
            expanded: 0,
            stored: 0,
            bound: 0.0,
            task: 0,
            deciding: None,
        }
    }

    /// A meter for one of `threads` threads, with that share of the free memory.
    pub(crate) fn fork(&self, threads: usize) -> Self {
        let mut fork = Self::on(Arc::clone(&self.ledger), self.free_bytes / threads as u64);
        (fork.stored, fork.bound) = (self.stored, self.bound);
        fork
    }

    #[inline]
    pub(crate) fn generate(&mut self) -> Result<(), Reason> {
        if self.allowance == 0 {
            self.renew()?;
        }
        self.allowance -= 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn generate_many(&mut self, nodes: u64) -> Result<(), Reason> {
        if let Some(left) = self.allowance.checked_sub(nodes) {
            self.allowance = left;
            return Ok(());
        }
        (0..nodes).try_for_each(|_| self.generate())
    }

    /// Counts an expansion. A long run of states without children must reach the clock too.
    #[inline]
    pub(crate) fn expand(&mut self) -> Result<(), Reason> {
        if self.expanded > self.grant {
            self.poll()?;
        }
        self.expanded += 1;
        Ok(())
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Reason> {
        self.poll()?;
        let limit = self.ledger.limits.node_limit().unwrap_or(u64::MAX);
        let grant = |granted: u64| self.grant.min(limit - granted);
        let draw = |granted| (granted < limit).then(|| granted + grant(granted));
        let before = self.ledger.granted.fetch_update(Relaxed, Relaxed, draw);
        self.allowance = grant(before.map_err(|_| Reason::MaxNodes)?);
        Ok(())
    }

    /// Reads the clock and the cancel switch, and tells the listener if it is due.
    #[cold]
    pub(crate) fn poll(&mut self) -> Result<(), Reason> {
        self.ledger.expanded.fetch_add(std::mem::take(&mut self.expanded), Relaxed);
        let now = self.ledger.began.elapsed();
        let brisk = now.saturating_sub(self.polled) < Self::POLL_GAP;
        self.grant = if brisk { self.grant * 4 } else { self.grant / 4 }.clamp(1, Self::MAX_GRANT);
        self.polled = now;
        let millis = now.as_millis() as u64;
        let postpone = |due| (millis >= due).then_some(millis + Self::PROGRESS_GAP_MILLIS);
        if self.ledger.due.fetch_update(Relaxed, Relaxed, postpone).is_ok() {
            self.announce();
        }
        if self.deciding.as_ref().is_some_and(|task| task.load(Relaxed) < self.task) {
            return Err(Reason::Cancelled);
        }
        self.ledger.limits.check(now)
    }

    pub(crate) fn announce(&self) {
        let progress =
            Progress { stats: self.stats(), bound: self.bound, total: self.ledger.total };
        self.ledger.limits.announce(&progress);
    }

    /// Hands back unused nodes, so that other threads may have them.
    pub(crate) fn settle(&mut self) {
        self.ledger.granted.fetch_sub(std::mem::take(&mut self.allowance), Relaxed);
        self.ledger.expanded.fetch_add(std::mem::take(&mut self.expanded), Relaxed);
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats {
            expanded: self.ledger.expanded.load(Relaxed) + self.expanded,
            generated: self.ledger.granted.load(Relaxed) - self.allowance,
            stored: self.stored,
            elapsed: self.ledger.began.elapsed(),
        }
    }

    /// The error for work that is of no use unfinished.
    pub(crate) fn error(&self, halt: Halt) -> Error {
        match *halt.0 {
            Cause::Limit(reason) => Error::GaveUp { reason, stats: self.stats() },
            Cause::Failed(error) => error,
        }
    }

    #[inline]
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Reason> {
        self.free_bytes = self.free_bytes.checked_sub(bytes as u64).ok_or(Reason::MaxMemory)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.free_bytes = self.free_bytes.saturating_add(bytes as u64);
    }

    /// Pushes within the memory limit.
    #[inline]
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Reason> {
        if list.len() == list.capacity() {
            self.grow(list)?;
        }
        list.push(item);
        Ok(())
    }

    #[cold]
    pub(crate) fn grow<T>(&mut self, list: &mut Vec<T>) -> Result<(), Reason> {
        // Doubling is fastest, but near the limit it would strand up to half of the memory.
        let roomy = (size_of_val(list.as_slice()) as u64) < self.free_bytes / 16;
        let more = if roomy { list.len() } else { list.len() / 8 }.max(32);
        self.claim(more * size_of::<T>())?;
        list.try_reserve_exact(more).map_err(|_| Reason::MaxMemory)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.settle();
    }
}
