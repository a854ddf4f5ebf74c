//! A solver's tables: the caller's settings, the plan that follows, and what has been made.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use puzzle_graph::{Budget, Limits, Reason};

use super::cache::Cache;
use super::policy::{GrowthPolicy, Upgrade};
use crate::solve::space::Demands;
use crate::solve::tables::{
    BRIEF_BUILD, LONG_BUILD, MaxOfPartitions, PatternDatabase, TableEvent, TablePlanner,
    TableSettings,
};
use crate::solve::work::{gave_up, uncounted};
use crate::{Error, Puzzle};

#[derive(Clone, Debug)]
pub(super) struct Tables {
    pub(super) key: Key,
    pub(super) estimate: Lookup,
    /// The labels that they read.
    pub(super) demands: Arc<Demands>,
}

#[derive(Clone, Debug)]
pub(super) enum Lookup {
    Compact(Arc<PatternDatabase>),
    MaxOfPartitions(Arc<MaxOfPartitions>),
}

/// What determines the content of a puzzle's tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Key {
    rank: usize,
    partition: Vec<u64>,
}

impl Tables {
    pub(super) fn bytes(&self) -> u64 {
        match &self.estimate {
            Lookup::Compact(database) => database.bytes(),
            Lookup::MaxOfPartitions(partitions) => partitions.bytes(),
        }
    }

    /// Their tier, or more than any if they beat them all.
    pub(super) fn rank(&self) -> usize {
        self.key.rank
    }
}

#[derive(Debug)]
pub(crate) struct Shelf {
    puzzle: Arc<Puzzle>,
    settings: TableSettings,
    planner: OnceLock<TablePlanner>,
    cache: Cache<Key, Tables>,
    has_warned: AtomicBool,
}

impl Shelf {
    pub(super) fn new(puzzle: &Arc<Puzzle>) -> Self {
        let (settings, planner, cache, has_warned) = Default::default();
        Self { puzzle: Arc::clone(puzzle), settings, planner, cache, has_warned }
    }

    /// An empty shelf with these settings. A partition serves only its own puzzle.
    pub(super) fn for_puzzle(&self, puzzle: &Arc<Puzzle>) -> Self {
        let mut settings = self.settings.clone();
        settings.partition.take_if(|_| *puzzle != self.puzzle);
        Self { settings, ..Self::new(puzzle) }
    }

    /// The settings, for a change that outdates any tables made so far.
    pub(crate) fn settings(&mut self) -> &mut TableSettings {
        (self.planner, self.cache, self.has_warned) = Default::default();
        &mut self.settings
    }

    pub(super) fn is_tuned(&self) -> bool {
        self.settings.is_given()
    }

    pub(super) fn has_partition(&self) -> bool {
        self.settings.partition.is_some()
    }

    /// Whether [`Shelf::upgrades`] would first make a plan, which only hard work repays.
    pub(super) fn needs_planning(&self) -> bool {
        self.planner.get().is_none() && self.settings.directory.is_none()
    }

    pub(super) fn admit(&self) -> Result<(), Error> {
        self.settings.check_platform()
    }

    /// Tables that depend on the settings and the memory limit alone, for searches whose moves
    /// would show a change.
    pub(super) fn fixed(&self, limits: &Limits) -> Result<Option<Tables>, Error> {
        let (planner, settings, memory) = (self.planner(), &self.settings, limits.memory_limit());
        if settings.partition.is_none() {
            return planner
                .fixed_tier(memory)
                .map(|tier| self.tier(tier, None, limits))
                .transpose();
        }
        let Some(tier) = planner.tiers().first() else {
            if settings.memory.is_none() {
                return Err(gave_up(Reason::MaxMemory));
            } else if !self.has_warned.swap(true, Relaxed) {
                settings.tell(&TableEvent::PartitionTooLarge);
            }
            return Ok(None);
        };
        let is_kept = || planner.kept_partitions()[0].is_some();
        if tier.peak_bytes > memory && (tier.bytes > memory || !is_kept()) {
            return Err(gave_up(Reason::MaxMemory));
        }
        self.tier(0, None, limits).map(Some)
    }

    /// The largest first.
    pub(super) fn cached(&self) -> Vec<Tables> {
        self.cache.entries().into_iter().map(|entry| entry.value).collect()
    }

    /// What the tables of each tier would take.
    pub(super) fn upgrades(&self, policy: &GrowthPolicy) -> Vec<Upgrade> {
        let planner = self.planner();
        let tiers = planner.tiers().iter().zip(planner.kept_partitions()).enumerate();
        let upgrades = tiers.map(|(nth, (tier, kept))| match kept {
            Some(_) => Upgrade::new(tier.load_cost(), tier.bytes, tier.bytes),
            None if planner.gains_little(nth) => Upgrade::NEVER,
            None => Upgrade::new(tier.build_cost(), tier.bytes, tier.peak_bytes),
        });
        let mut upgrades: Vec<_> = upgrades.collect();
        if let (Some(_), Some(first)) = (&self.settings.directory, upgrades.first_mut()) {
            first.threshold = 0;
            if self.settings.memory.is_some() {
                hasten(&mut upgrades, policy);
            }
        }
        upgrades
    }

    /// Tables of a tier: any that are kept, or else the planner's.
    pub(super) fn build(&self, tier: usize, limits: &Limits) -> Result<Tables, Error> {
        self.tier(tier, self.planner().kept_partitions().swap_remove(tier), limits)
    }

    /// The tiers that guides may climb through, each with its cost. No earlier call and no kept table
    /// changes them. The first is quick to build, unless the caller has asked for more.
    pub(super) fn guide_tiers(&self, memory: u64, time: Option<Duration>) -> Vec<(usize, u64)> {
        let (planner, settings) = (self.planner(), &self.settings);
        let policy = GrowthPolicy::for_guides(memory, time);
        let mut tiers = Vec::new();
        for (nth, tier) in planner.tiers().iter().enumerate() {
            let cost = tier.build_cost();
            if policy.allows(&Upgrade::new(cost, tier.bytes, tier.peak_bytes))
                && !planner.gains_little(nth)
            {
                let is_hastened = settings.directory.is_some() && settings.memory.is_some();
                if cost <= if is_hastened { LONG_BUILD } else { BRIEF_BUILD } {
                    tiers.clear();
                }
                tiers.push((nth, cost));
            }
        }
        tiers
    }

    /// The tables of a tier, with these patterns or else those that the planner chooses.
    pub(super) fn tier(
        &self,
        tier: usize,
        partition: Option<Vec<u64>>,
        limits: &Limits,
    ) -> Result<Tables, Error> {
        let (planner, budget) = (self.planner(), &Budget::new(&uncounted(limits)));
        if partition.is_none()
            && planner.prefers_max_of_partitions(tier, limits.memory_limit(), budget)?
        {
            // They are chosen only where they beat all others.
            let key = Key { rank: usize::MAX, partition: Vec::new() };
            return self.ensure_built(key, &|| {
                Ok(Lookup::MaxOfPartitions(planner.max_of_partitions(budget)?.into()))
            });
        }
        let partition = partition.map_or_else(|| planner.partition(tier, budget), Ok)?;
        // Kept patterns come in another order than the planner's, and must not be loaded twice.
        let mut key = Key { rank: tier, partition: partition.clone() };
        key.partition.sort_unstable();
        self.ensure_built(key, &|| {
            Ok(Lookup::Compact(planner.database(&partition, budget)?.into()))
        })
    }

    fn ensure_built(
        &self,
        key: Key,
        build: &dyn Fn() -> Result<Lookup, Error>,
    ) -> Result<Tables, Error> {
        let entry = self.cache.ensure_built(key.clone(), self.capacity(), || {
            let demands = Demands::by_token(&self.puzzle).into();
            let tables = Tables { key, estimate: build()?, demands };
            let bytes = tables.bytes();
            Ok((tables, bytes))
        });
        Ok(entry?.value)
    }

    fn capacity(&self) -> u64 {
        self.settings.memory.unwrap_or(TableSettings::DEFAULT_MEMORY)
    }

    fn planner(&self) -> &TablePlanner {
        self.planner.get_or_init(|| TablePlanner::new(&self.puzzle, self.settings.clone()))
    }
}

/// A caller who names both a directory and a table memory wants large tables for later runs. The
/// largest that take a minute come with the first work that is not easy.
fn hasten(tables: &mut [Upgrade], policy: &GrowthPolicy) {
    let is_brief = |table: &&mut Upgrade| table.build_cost <= LONG_BUILD && policy.allows(table);
    if let Some(table) = tables.iter_mut().rfind(is_brief) {
        table.threshold = table.threshold.min(BRIEF_BUILD);
    }
}

#[cfg(test)]
mod tests {
    use super::super::policy::tests::{FRESH, MIB, TABLES};
    use super::*;

    #[test]
    fn tables_that_are_asked_for_come_early() {
        let thresholds = |policy: GrowthPolicy| {
            let mut tables = TABLES;
            hasten(&mut tables, &policy);
            tables.map(|table| table.threshold)
        };
        assert_eq!(thresholds(FRESH), [1_000, 1 << 24, BRIEF_BUILD, 1 << 33]);
        assert_eq!(thresholds(GrowthPolicy { memory: 50 * MIB, ..FRESH })[1], BRIEF_BUILD);
    }
}
