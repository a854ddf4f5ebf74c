//! The tables and the automaton of one call, as they grow.

use std::sync::TryLockError;
use std::sync::atomic::Ordering::Relaxed;

use puzzle_graph::{Budget, Limits, Reason, Strategy};

use super::cache::Entry;
use super::engine::{Engine, TableKey};
use super::policy::{Forecast, GrowthPolicy, Upgrade};
use super::search::{SearchResources, Tables};
use crate::Error;
use crate::solve::Estimate;
use crate::solve::space::Automaton;
use crate::solve::tables::tables_serve;

/// The walks that each automaton examines, and its measured cost in nodes. A larger one leaves the
/// caches, and so slows each node by about as much as it saves.
const AUTOMATA: [(u64, u64); 2] = [(1 << 15, 1 << 17), (1 << 18, 1 << 22)];

/// An automaton saves about one node in this many, and so pays only in that much more search.
const NODES_PER_SAVING: u64 = 8;

/// The nodes that pay for planning tables at all, which takes about a millisecond.
const PLANNING_COST: u64 = 1 << 16;

/// The part of a list of upgrades that is still open: above what is held, and below what failed.
type Open = std::ops::Range<usize>;

pub(crate) struct Growth<'a> {
    engine: &'a Engine,
    resources: SearchResources,
    memory: u64,
    /// Whether the search improves as it goes, which only IDA\* can without changing its solution.
    grows: bool,
    /// Whether the search must still wait for tables that the settings fix.
    needs_fixed_tables: bool,
    tiers: Open,
    automata: Open,
    /// The least nodes before the next upgrade. It doubles while another call is making one.
    postponement: u64,
}

impl<'a> Growth<'a> {
    /// `is_optimal` is false for methods that use no tables.
    pub(crate) fn new(engine: &'a Engine, is_optimal: bool, limits: &Limits) -> Self {
        let strategy =
            (is_optimal && tables_serve(&engine.puzzle)).then(|| engine.chosen_strategy());
        let grows = strategy == Some(Strategy::Ida) && engine.estimate != Some(Estimate::Distance);
        let needs_fixed_tables = strategy.is_some_and(Strategy::is_informed)
            && engine.asks_for_tables()
            && (!grows || engine.settings.partition.is_some());
        let mut growth = Self {
            engine,
            resources: SearchResources::default(),
            memory: limits.memory_limit(),
            grows,
            needs_fixed_tables,
            tiers: 0..if needs_fixed_tables { 0 } else { usize::MAX },
            automata: 0..AUTOMATA.len(),
            postponement: 0,
        };
        growth.adopt_cached();
        growth
    }

    pub(crate) fn resources(&self) -> &SearchResources {
        &self.resources
    }

    /// Whether no search may start before [`Growth::upgrade`] has succeeded.
    pub(crate) fn needs_fixed_tables(&self) -> bool {
        self.needs_fixed_tables
    }

    /// The nodes after which to stop for an upgrade that would be built under `limits`.
    pub(crate) fn nodes_until_due(&self, limits: &Limits) -> Option<u64> {
        if self.needs_fixed_tables || !self.grows {
            return self.needs_fixed_tables.then_some(0);
        }
        let policy = self.policy(limits);
        let nodes = if self.engine.planner.get().is_none()
            && self.engine.settings.directory.is_none()
        {
            PLANNING_COST.saturating_sub(policy.nodes_spent)
        } else {
            policy.nodes_until_due(&[self.open_tiers(&policy).0, self.open_automata()].concat())?
        };
        Some(nodes.max(self.postponement))
    }

    /// Counts the nodes of a round that ended without an upgrade towards later ones.
    pub(crate) fn record(&self, nodes: u64) {
        self.engine.nodes_spent.fetch_add(nodes, Relaxed);
    }

    /// Builds what is due, now that a search has stopped at `due` of [`Growth::nodes_until_due`].
    ///
    /// It fails only for tables that the settings fix. Without any others the search goes on.
    pub(crate) fn upgrade(
        &mut self,
        due: u64,
        forecast: &Forecast,
        limits: &Limits,
    ) -> Result<(), Reason> {
        if self.needs_fixed_tables {
            let tables = self.engine.fixed_tables(limits).map_err(|error| match error {
                Error::GaveUp { reason, .. } => reason,
                // What else stops a build is a space that is too large.
                _ => Reason::MaxMemory,
            })?;
            self.resources.tables = tables.map(|entry| entry.value);
            self.needs_fixed_tables = false;
            return Ok(());
        }
        let upgrading = self.engine.upgrading.try_lock();
        if matches!(upgrading, Err(TryLockError::WouldBlock)) {
            self.postponement = self.postponement.saturating_mul(2).max(PLANNING_COST);
        } else {
            self.postponement = 0;
            self.adopt_cached();
            self.build_due(due.max(forecast.nodes_expected()), limits);
            self.engine.nodes_spent.store(0, Relaxed);
        }
        self.adopt_cached();
        Ok(())
    }

    fn build_due(&mut self, nodes_expected: u64, limits: &Limits) {
        let policy = self.policy(limits);
        let free = self.memory.saturating_sub(self.resources.bytes());
        let limits = Budget::new(&limits.clone().max_memory(free)).limits();
        let (tiers, mut kept) = self.open_tiers(&policy);
        if let Some(nth) = policy.due(&tiers, nodes_expected) {
            let tier = self.tiers.start + nth;
            match self.engine.tables(tier, kept[nth].take(), &limits) {
                Ok(entry) => self.adopt_tables(entry),
                Err(_) => self.tiers.end = tier,
            }
        }
        let policy = GrowthPolicy { bytes_held: self.resources.bytes(), ..policy };
        if let Some(nth) = policy.due(&self.open_automata(), nodes_expected) {
            let step = self.automata.start + nth;
            match self.engine.automaton(AUTOMATA[step].0, &limits) {
                Ok(entry) => self.adopt_automaton(entry),
                Err(_) => self.automata.end = step,
            }
        }
    }

    /// Takes the best that earlier or other calls have built, as far as this call's memory allows.
    fn adopt_cached(&mut self) {
        if !self.grows {
            return;
        }
        for entry in self.engine.tables.entries() {
            let is_open = !self.tiers.is_empty() && rank(&entry.key) >= self.tiers.start;
            if is_open && GrowthPolicy::leaves_room(entry.bytes, self.memory) {
                self.adopt_tables(entry);
            }
        }
        for entry in self.engine.automata.entries() {
            if GrowthPolicy::leaves_room(self.resources.bytes() + entry.bytes, self.memory) {
                self.adopt_automaton(entry);
            }
        }
    }

    fn adopt_tables(&mut self, entry: Entry<TableKey, Tables>) {
        self.tiers.start = rank(&entry.key).saturating_add(1);
        self.resources.tables = Some(entry.value);
    }

    fn adopt_automaton(&mut self, entry: Entry<u64, Automaton>) {
        let steps = AUTOMATA.partition_point(|&(walks, _)| walks <= entry.key);
        if steps > self.automata.start {
            (self.automata.start, self.resources.automaton) = (steps, Some(entry.value));
        }
    }

    fn policy(&self, limits: &Limits) -> GrowthPolicy {
        GrowthPolicy {
            nodes_spent: self.engine.nodes_spent.load(Relaxed),
            memory: self.memory,
            bytes_held: self.resources.bytes(),
            time: limits.time_limit().map(|time| time.saturating_mul(limits.threads() as u32)),
        }
    }

    /// Each with the patterns of its kept tables, if it has them.
    fn open_tiers(&self, policy: &GrowthPolicy) -> (Vec<Upgrade>, Vec<Option<Vec<u64>>>) {
        let (planner, settings) = (self.engine.planner(), &self.engine.settings);
        let mut kept = planner.kept_partitions();
        let upgrades =
            planner.tiers().iter().zip(&kept).enumerate().map(|(nth, (tier, kept))| match kept {
                Some(_) => Upgrade::new(tier.load_cost(), tier.bytes, tier.bytes),
                None if planner.gains_little(nth) => Upgrade::NEVER,
                None => Upgrade::new(tier.build_cost(), tier.bytes, tier.peak_bytes),
            });
        let mut upgrades: Vec<_> = upgrades.collect();
        if let (Some(_), Some(first)) = (&settings.directory, upgrades.first_mut()) {
            first.threshold = 0;
            if settings.memory.is_some() {
                policy.hasten(&mut upgrades);
            }
        }
        let end = self.tiers.end.min(upgrades.len());
        let open = self.tiers.start.min(end)..end;
        (upgrades[open.clone()].to_vec(), kept.drain(open).collect())
    }

    fn open_automata(&self) -> Vec<Upgrade> {
        let open = AUTOMATA.get(self.automata.clone()).unwrap_or_default().iter();
        let upgrade = |&(walks, cost)| Upgrade {
            threshold: cost * NODES_PER_SAVING,
            ..Upgrade::new(cost, 0, walks * Automaton::BYTES_PER_WALK)
        };
        open.map(upgrade).collect()
    }
}

/// The tier that tables stand for. A max of partitions is chosen only where it beats them all.
fn rank(key: &TableKey) -> usize {
    match key {
        TableKey::Additive { tier, .. } => *tier,
        TableKey::MaxOfPartitions => usize::MAX,
    }
}
