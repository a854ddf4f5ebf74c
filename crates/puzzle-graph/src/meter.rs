//! Counts what a search spends, and stops it at its limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::budget::Resource;
use crate::journal::Draft;
use crate::{Budget, Improvement, Limits, Progress, Reason, Stats};

/// Counts one thread's nodes and bytes against a [`Budget`], and reads the clock, the cancel
/// switches and the progress listener as it goes.
///
/// Each method costs about one comparison, and fails with the limit that was reached. Get one from
/// [`Search::meter`](crate::Search::meter) or [`Budget::meter`]. Dropping it gives back its bytes.
#[derive(Debug)]
pub struct Meter {
    pub(crate) budget: Budget,
    /// Nodes that may be generated before the next poll.
    allowance: u64,
    /// Further nodes that are drawn already. Draws never depend on the clock, so that a node limit
    /// falls on the same node in every run.
    reserve: u64,
    /// Ticks before the next poll.
    ticks: u64,
    /// Nodes or ticks between polls, adjusted so that they take about a millisecond.
    stride: u64,
    max_stride: u64,
    polled: Duration,
    drawn_bytes: u64,
    /// The part of `drawn_bytes` that is not claimed.
    free_bytes: u64,
    /// Expansions not yet in the budget.
    pub(crate) expanded: u64,
    /// Those that are.
    recorded: u64,
    /// Only under a budget with a journal.
    draft: Option<Box<Draft>>,
    pub(crate) stored: u64,
    pub(crate) bound: f64,
    pub(crate) total: Option<u64>,
    /// This thread's task, which it drops once the deciding one is earlier.
    pub(crate) task: usize,
    pub(crate) deciding: Option<Arc<AtomicUsize>>,
}

#[allow(clippy::missing_errors_doc, reason = "each fails with the limit that was reached")]
impl Meter {
    const POLL_GAP: Duration = Duration::from_millis(1);
    /// The most nodes drawn at once.
    const NODE_DRAW: u64 = 1 << 14;
    /// The most bytes drawn ahead of their use.
    const BYTE_DRAW: u64 = 1 << 16;
    /// Work that suddenly slows down goes unseen for one stride.
    const WATCHED_STRIDE: u64 = 1 << 10;
    /// An expansion can be slow without any children, so it weighs as much as this many nodes.
    const NODES_PER_EXPANSION: u64 = 16;

    pub(crate) fn new(budget: Budget) -> Self {
        let (stride, max_stride) = if budget.is_watched() {
            (1, Self::WATCHED_STRIDE)
        } else {
            (Self::NODE_DRAW, Self::NODE_DRAW)
        };
        Self {
            draft: budget.journal_keeper().map(|_| Box::default()),
            budget,
            allowance: 0,
            reserve: 0,
            ticks: 0,
            stride,
            max_stride,
            polled: Duration::ZERO,
            drawn_bytes: 0,
            free_bytes: 0,
            expanded: 0,
            recorded: 0,
            stored: 0,
            bound: 0.0,
            total: None,
            task: 0,
            deciding: None,
        }
    }

    /// A meter on the same budget, for another thread.
    #[must_use]
    pub fn fork(&self) -> Self {
        let mut fork = Self::new(self.budget.clone());
        (fork.stored, fork.bound, fork.total) = (self.stored, self.bound, self.total);
        if let Some((own, forked)) = self.draft.as_ref().zip(fork.draft.as_mut()) {
            forked.key = own.key;
        }
        fork
    }

    /// Limits for a search within this one, which spends from the same budget.
    pub fn limits(&mut self) -> Limits {
        self.settle();
        self.budget.limits()
    }

    /// Counts a child that is examined. Starts do not count, nor does the move straight back.
    #[inline]
    pub fn generate(&mut self) -> Result<(), Reason> {
        if self.allowance == 0 {
            self.renew()?;
        }
        self.allowance -= 1;
        Ok(())
    }

    /// [`Meter::generate`], `nodes` times.
    #[inline]
    pub fn generate_many(&mut self, mut nodes: u64) -> Result<(), Reason> {
        while nodes > self.allowance {
            nodes -= std::mem::take(&mut self.allowance);
            self.renew()?;
        }
        self.allowance -= nodes;
        Ok(())
    }

    /// Counts a state whose children are about to be examined.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Reason> {
        if self.expanded * Self::NODES_PER_EXPANSION >= self.stride {
            self.poll()?;
        }
        self.expanded += 1;
        Ok(())
    }

    /// Marks a step of work that is no node, so that time limits and cancellation reach it.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Reason> {
        if self.ticks == 0 {
            self.poll()?;
            self.ticks = self.stride;
        }
        self.ticks -= 1;
        Ok(())
    }

    /// Notes that this many states are held. A [`Store`](crate::parts::Store) counts its own.
    #[inline]
    pub fn hold(&mut self, states: usize) {
        self.stored = self.stored.max(states as u64);
    }

    /// Sets the cost or depth that a progress listener is told of.
    #[inline]
    pub fn set_bound(&mut self, bound: f64) {
        self.bound = bound;
    }

    /// [`Meter::set_bound`], and the key of the expansions that follow, for a
    /// [`Journal`](crate::Journal). A key is the least cost that a path through the node could have,
    /// as far as the strategy knows: in A\*, its cost plus estimate.
    #[inline]
    pub fn set_key(&mut self, key: f64) {
        self.bound = key;
        if let Some(draft) = &mut self.draft
            && draft.key != Some(key)
        {
            draft.set_key(Some(key), self.recorded + self.expanded);
        }
    }

    /// Adds to a counter of the strategy's own, for a [`Journal`](crate::Journal).
    #[inline]
    pub fn count(&mut self, name: &'static str, amount: u64) {
        if let Some(draft) = &mut self.draft {
            draft.journal.count(name, amount);
        }
    }

    /// Notes a solution of an anytime strategy with its time, for a [`Journal`](crate::Journal).
    pub fn note_solution(&self, cost: f64) {
        if let Some(keeper) = self.budget.journal_keeper()
            && let Some(mut journal) = keeper.own_journal()
        {
            let Stats { elapsed, expanded, .. } = self.stats_of(keeper);
            journal.improve(Improvement { cost, elapsed, expanded });
        }
    }

    /// What this meter's budget has spent.
    pub fn stats(&self) -> Stats {
        self.stats_of(&self.budget)
    }

    /// Counts bytes that are about to be allocated.
    #[inline]
    pub fn claim(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes as u64 > self.free_bytes {
            self.draw_bytes(bytes as u64 - self.free_bytes)?;
        }
        self.free_bytes -= bytes as u64;
        Ok(())
    }

    /// Gives back bytes that were claimed.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.free_bytes = self.free_bytes.saturating_add(bytes as u64);
        if self.free_bytes > 2 * Self::BYTE_DRAW {
            self.refund_bytes();
        }
    }

    /// Pushes within the memory limit. It claims whatever capacity it adds to `list`.
    #[inline(always)]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Reason> {
        // Each arm pushes, so that the common one tests the capacity only once.
        if list.len() != list.capacity() {
            list.push(item);
            return Ok(());
        }
        self.grow(list).map(|()| list.push(item))
    }

    #[cold]
    pub(crate) fn grow<T>(&mut self, list: &mut Vec<T>) -> Result<(), Reason> {
        let more = self.claim_growth(list.capacity(), size_of::<T>())?;
        list.try_reserve_exact((list.capacity() - list.len()).saturating_add(more))
            .map_err(|_| Reason::MaxMemory)
    }

    #[cold]
    pub(crate) fn claim_growth(&mut self, len: usize, item_bytes: usize) -> Result<usize, Reason> {
        // Doubling is fastest, but near the limit it would strand up to half of the memory.
        let room = self.bytes_left() / 16;
        let roomy = ((len * item_bytes) as u64) < room;
        let more = match room {
            _ if !roomy => len / 8,
            ..=0xf_ffff => len,
            // A search of a few moves would spend much of its time on the first doublings.
            _ => len.max((3 * len * item_bytes).clamp(1000, 1 << 14) / item_bytes.max(1)),
        }
        .max(32);
        self.claim(more.saturating_mul(item_bytes)).map(|()| more)
    }

    /// How far a result may take a search past its limit on memory.
    pub(crate) fn bytes_to_spare(&self) -> u64 {
        (self.bytes_left().saturating_add(self.drawn_bytes) / 16).max(4 << 20)
    }

    pub(crate) fn bytes_left(&self) -> u64 {
        self.budget.left(Resource::Bytes).unwrap_or(u64::MAX)
    }

    #[cold]
    fn draw_bytes(&mut self, lacking: u64) -> Result<(), Reason> {
        let bytes = lacking + Self::BYTE_DRAW.min(self.bytes_left().saturating_sub(lacking) / 16);
        if !self.budget.draw(Resource::Bytes, bytes) {
            return Err(self.budget.run_out(Resource::Bytes, lacking));
        }
        self.drawn_bytes += bytes;
        self.free_bytes += bytes;
        Ok(())
    }

    #[cold]
    fn refund_bytes(&mut self) {
        let bytes = std::mem::take(&mut self.free_bytes).min(self.drawn_bytes);
        self.drawn_bytes -= bytes;
        self.budget.refund(Resource::Bytes, bytes);
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Reason> {
        self.poll()?;
        while self.reserve == 0 {
            let left = self.budget.left(Resource::Nodes).unwrap_or(u64::MAX);
            if left == 0 {
                return Err(self.budget.run_out(Resource::Nodes, 1));
            }
            // A small share, so that little is stranded in a meter that waits.
            let nodes = (left / 16).clamp(1, Self::NODE_DRAW);
            if self.budget.draw(Resource::Nodes, nodes) {
                self.reserve = nodes;
            }
        }
        self.allowance = self.reserve.min(self.stride);
        self.reserve -= self.allowance;
        Ok(())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Reason> {
        self.record();
        if self.deciding.as_ref().is_some_and(|task| task.load(Relaxed) < self.task) {
            return Err(Reason::Cancelled);
        }
        if self.max_stride > Self::WATCHED_STRIDE {
            return Ok(());
        }
        let now = self.budget.elapsed();
        let brisk = now.saturating_sub(std::mem::replace(&mut self.polled, now)) < Self::POLL_GAP;
        self.stride =
            if brisk { self.stride * 4 } else { self.stride / 4 }.clamp(1, self.max_stride);
        self.announce(false);
        self.budget.check()
    }

    pub(crate) fn announce(&self, at_once: bool) {
        self.budget.announce(at_once, |listening| {
            // A total is that of one search, and work that is not counted has only its own figures.
            let is_own = self.total.is_some() || !self.budget.counts_towards(listening);
            let stats = self.stats_of(if is_own { &self.budget } else { listening });
            Progress { stats, bound: self.bound, total: self.total }
        });
    }

    fn stats_of(&self, budget: &Budget) -> Stats {
        let mut stats = budget.stats();
        stats.expanded += self.expanded;
        stats.generated -= self.allowance + self.reserve;
        stats.stored = stats.stored.max(self.stored);
        stats
    }

    fn record(&mut self) {
        self.recorded += self.expanded;
        self.budget.record(std::mem::take(&mut self.expanded), self.stored);
    }

    /// Hands back unused nodes, so that other threads may have them.
    pub(crate) fn settle(&mut self) {
        let unused = std::mem::take(&mut self.allowance) + std::mem::take(&mut self.reserve);
        self.budget.refund(Resource::Nodes, unused);
        self.record();
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.settle();
        self.budget.refund(Resource::Bytes, self.drawn_bytes);
        if let Some(mut draft) = self.draft.take()
            && let Some(mut journal) = self.budget.journal_keeper().and_then(Budget::own_journal)
        {
            draft.set_key(None, self.recorded);
            journal.absorb(draft.journal);
        }
    }
}
