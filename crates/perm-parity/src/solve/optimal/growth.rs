//! The tables and the automaton of one call, as they grow.

use std::sync::TryLockError;
use std::sync::atomic::Ordering::Relaxed;

use puzzle_graph::{Budget, Limits, Reason, Strategy};

use super::cache::Entry;
use super::engine::Engine;
#[cfg(feature = "tables")]
use super::policy::Need;
use super::policy::{AUTOMATA, Forecast, GrowthPolicy, Upgrade};
use super::search::SearchResources;
use super::shelf::Tables;
use crate::Error;
use crate::solve::space::Automaton;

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
    /// `strategy` is `None` for searches that use no tables.
    pub(crate) fn new(engine: &'a Engine, strategy: Option<Strategy>, limits: &Limits) -> Self {
        let grows = strategy == Some(Strategy::Ida) && engine.allows_tables();
        // The A* that a solver chooses by itself finds repeats, which tables would hide from it.
        let needs_fixed_tables = engine.asks_for_tables()
            && if grows {
                engine.shelf.has_partition()
            } else {
                strategy.and(engine.strategy).is_some_and(Strategy::is_informed)
            };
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
        #[cfg(feature = "tables")]
        {
            let guides = &mut growth.resources.guides;
            (guides.memory, guides.time) = (limits.memory_limit(), limits.time_limit());
        }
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
        let nodes = if self.engine.shelf.needs_planning() {
            PLANNING_COST.saturating_sub(policy.nodes_spent)
        } else {
            policy.nodes_until_due(&[self.open_tables(&policy), self.open_automata()].concat())?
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
            let tables = self.engine.shelf.fixed(limits).map_err(|error| reason(&error))?;
            self.resources.tables = tables;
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

    /// Builds what a guide has asked for. It fails only if the time runs out.
    #[cfg(feature = "tables")]
    pub(crate) fn meet(&mut self, need: Need, limits: &Limits) -> Result<(), Reason> {
        match need {
            Need::Tables(tier) => self.add_guide(tier, limits),
            Need::Automaton(walks) => {
                self.engine.automaton(walks, limits).map_err(|error| reason(&error))?;
                self.adopt_cached();
                Ok(())
            }
        }
    }

    #[cfg(feature = "tables")]
    fn add_guide(&mut self, tier: usize, limits: &Limits) -> Result<(), Reason> {
        let memory = self.resources.guides.table_memory();
        if self.resources.bytes() > self.memory - memory {
            self.shed_tables();
        }
        let tables = match self.engine.shelf.tier(tier, None, &limits.clone().max_memory(memory)) {
            Err(error) if reason(&error) != Reason::MaxMemory => return Err(reason(&error)),
            tables => tables.ok(),
        };
        self.resources.guides.tables.push((tier, tables.clone()));
        if let Some(tables) = tables.filter(|tables| self.is_open(tables)) {
            self.adopt_tables(tables);
        }
        if !GrowthPolicy::leaves_room(self.resources.bytes(), self.memory) {
            self.shed_tables();
        }
        Ok(())
    }

    /// Goes back to the guides' tables, as these must have their room whatever the search has found.
    #[cfg(feature = "tables")]
    fn shed_tables(&mut self) {
        let guides = self.resources.guides.tables.iter();
        self.resources.tables = guides.filter_map(|(_, tables)| tables.clone()).next_back();
        let held = self.resources.tables.as_ref().map_or(0, |held| held.rank().saturating_add(1));
        self.tiers = held..self.tiers.start.saturating_sub(1);
    }

    fn build_due(&mut self, nodes_expected: u64, limits: &Limits) {
        let policy = self.policy(limits);
        let free = self.memory.saturating_sub(self.resources.bytes());
        let limits = Budget::new(&limits.clone().max_memory(free)).limits();
        if let Some(nth) = policy.due(&self.open_tables(&policy), nodes_expected) {
            let tier = self.tiers.start + nth;
            match self.engine.shelf.build(tier, &limits) {
                Ok(tables) => self.adopt_tables(tables),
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
        for tables in self.engine.shelf.cached() {
            if self.is_open(&tables) && GrowthPolicy::leaves_room(tables.bytes(), self.memory) {
                self.adopt_tables(tables);
            }
        }
        for entry in self.engine.automata.entries() {
            if GrowthPolicy::leaves_room(self.resources.bytes() + entry.bytes, self.memory) {
                self.adopt_automaton(entry);
            }
        }
    }

    fn is_open(&self, tables: &Tables) -> bool {
        !self.tiers.is_empty() && tables.rank() >= self.tiers.start
    }

    fn adopt_tables(&mut self, tables: Tables) {
        self.tiers.start = tables.rank().saturating_add(1);
        self.resources.tables = Some(tables);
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

    fn open_tables(&self, policy: &GrowthPolicy) -> Vec<Upgrade> {
        let upgrades = self.engine.shelf.upgrades(policy);
        upgrades.into_iter().take(self.tiers.end).skip(self.tiers.start).collect()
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

fn reason(error: &Error) -> Reason {
    match error {
        Error::GaveUp { reason, .. } => *reason,
        // What else stops a build is a space that is too large.
        _ => Reason::MaxMemory,
    }
}
