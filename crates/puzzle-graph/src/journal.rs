//! What papers measure beyond the counters.

use std::time::Duration;

/// What the strategies under a [`Budget::with_journal`](crate::Budget::with_journal) have told
/// their meters.
///
/// ```
/// use puzzle_graph::{Budget, Limits, Search, WeightedFn};
///
/// let budget = Budget::with_journal(&Limits::new());
/// let coins = WeightedFn::new(|&sum: &u32| [(sum + 1, 2), (sum + 2, 2)]);
/// Search::new(&coins, 0).limits(budget.limits()).dijkstra(|&sum| sum == 4)?.solution();
/// assert_eq!(budget.journal().keys()[..2], [(0.0, 1), (2.0, 2)]);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    keys: Vec<(f64, u64)>,
    /// How many of `keys` are sorted and distinct.
    merged: usize,
    counters: Vec<(&'static str, u64)>,
    improvements: Vec<Improvement>,
}

/// A solution that was better than those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Improvement {
    /// Its cost.
    pub cost: f64,
    /// The time on the budget's clock.
    pub elapsed: Duration,
    /// The expansions by then.
    pub expanded: u64,
}

impl Journal {
    /// Each [key](crate::Meter::set_key), ascending, with the number of expansions that had it.
    /// Those with a key below the least cost are the *necessary* ones.
    ///
    /// Past 2¹⁸ distinct keys, all so far are dropped. The counts then sum to less than the budget's
    /// expansions, as they do if a strategy gave no keys.
    pub fn keys(&self) -> &[(f64, u64)] {
        &self.keys
    }

    /// The strategies' [own counts](crate::Meter::count), in the order of their first mention.
    pub fn counters(&self) -> &[(&'static str, u64)] {
        &self.counters
    }

    /// The [solutions](crate::Meter::note_solution) of anytime strategies, ever cheaper.
    pub fn improvements(&self) -> &[Improvement] {
        &self.improvements
    }

    pub(crate) fn add_key(&mut self, key: f64, expansions: u64) {
        if expansions > 0 {
            self.keys.push((key, expansions));
        }
        // Keys that alternate would otherwise take memory for each expansion.
        if self.keys.len() > 2 * self.merged + 1024 {
            self.merge_keys();
        }
    }

    pub(crate) fn merge_keys(&mut self) {
        self.keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.keys.dedup_by(|later, kept| {
            let is_same = later.0.total_cmp(&kept.0).is_eq();
            kept.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        if self.keys.len() > 1 << 18 {
            self.keys.clear();
        }
        self.merged = self.keys.len();
    }

    pub(crate) fn count(&mut self, name: &'static str, amount: u64) {
        match self.counters.iter_mut().find(|counter| counter.0 == name) {
            Some((_, count)) => *count = count.saturating_add(amount),
            None => self.counters.push((name, amount)),
        }
    }

    pub(crate) fn improve(&mut self, better: Improvement) {
        if self.improvements.last().is_none_or(|last| better.cost < last.cost) {
            self.improvements.push(better);
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.keys.into_iter().for_each(|(key, expansions)| self.add_key(key, expansions));
        other.counters.into_iter().for_each(|(name, amount)| self.count(name, amount));
    }
}

/// One meter's entries, which reach the budget's journal when the meter settles.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) journal: Journal,
    pub(crate) key: Option<f64>,
    /// The meter's expansions when the key was set.
    since: u64,
}

impl Draft {
    pub(crate) fn set_key(&mut self, key: Option<f64>, expanded: u64) {
        if let Some(old) = self.key {
            self.journal.add_key(old, expanded - self.since);
        }
        (self.key, self.since) = (key, expanded);
    }
}
