use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use puzzle_graph::{Budget, Limits, Reason, Strategy};

use super::cache::{Cache, Entry};
use super::search::{Found, OtherStrategies, Query, SearchResources, Tables};
use crate::solve::space::{Automaton, Labels, Packed, Packed64, PackedDistance, PackedHeap};
use crate::solve::tables::{TablePlanner, TableSettings, tables_serve};
use crate::solve::work::{gave_up, uncounted};
use crate::solve::{Estimate, SolveError, TableEvent};
use crate::{Error, Position, Puzzle};

/// A\* holds this many positions in a moment, whereas IDA\* can lose itself in a sparse board.
const FEW_POSITIONS: u128 = 1 << 20;

/// What determines the content of a puzzle's tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TableKey {
    Additive { tier: usize, partition: Vec<u64> },
    MaxOfPartitions,
}

/// A puzzle, the caller's settings, and all that is computed once for its searches.
#[derive(Debug)]
pub(crate) struct Engine {
    pub(crate) puzzle: Arc<Puzzle>,
    pub(crate) strategy: Option<Strategy>,
    pub(crate) other_strategies: OtherStrategies,
    pub(crate) estimate: Option<Estimate>,
    pub(super) settings: TableSettings,
    positions: OnceLock<u128>,
    distances: OnceLock<Box<PackedDistance>>,
    pub(super) planner: OnceLock<TablePlanner>,
    pub(super) tables: Cache<TableKey, Tables>,
    /// By the walks that they examine.
    pub(super) automata: Cache<u64, Automaton>,
    /// Nodes searched since the last upgrade, by all calls.
    pub(super) nodes_spent: AtomicU64,
    /// Held by the call that is making an upgrade, so that others search on instead.
    pub(super) upgrading: Mutex<()>,
    has_warned: AtomicBool,
}

impl Engine {
    pub(crate) fn new(puzzle: Arc<Puzzle>) -> Self {
        Self {
            puzzle,
            strategy: None,
            other_strategies: OtherStrategies::LEFT_OUT,
            estimate: None,
            settings: TableSettings::default(),
            positions: OnceLock::new(),
            distances: OnceLock::new(),
            planner: OnceLock::new(),
            tables: Cache::default(),
            automata: Cache::default(),
            nodes_spent: AtomicU64::new(0),
            upgrading: Mutex::default(),
            has_warned: AtomicBool::new(false),
        }
    }

    /// The settings, for a change that outdates any tables made so far.
    pub(crate) fn table_settings(&mut self) -> &mut TableSettings {
        (self.planner, self.tables, self.has_warned) = Default::default();
        &mut self.settings
    }

    /// Whether the caller has set anything that only an optimal search heeds.
    pub(crate) fn is_tuned(&self) -> bool {
        self.strategy.is_some() || self.estimate.is_some() || self.settings.is_given()
    }

    /// Fails unless the board and the settings allow a search at all.
    pub(crate) fn admit(&self) -> Result<(), Error> {
        let cells = self.puzzle.board().cell_count();
        if cells > PackedHeap::CELLS {
            return Err(SolveError::TooLargeToSearch(cells).into());
        }
        self.settings.check_platform()
    }

    /// The positions that can reach the goal, or `u128::MAX` if more.
    pub(crate) fn positions(&self) -> u128 {
        *self.positions.get_or_init(|| self.puzzle.reachable_count().to_u128().unwrap_or(u128::MAX))
    }

    /// The better strategy with distances alone.
    pub(crate) fn natural_strategy(&self) -> Strategy {
        if tables_serve(&self.puzzle) && self.positions() > FEW_POSITIONS {
            Strategy::Ida
        } else {
            Strategy::AStar
        }
    }

    pub(crate) fn chosen_strategy(&self) -> Strategy {
        let board = self.puzzle.board();
        // Large states would fill A*'s memory in seconds.
        let is_large_rectangle = board.cell_count() > Packed64::CELLS
            && self.puzzle.blank_count() == 1
            && board.rectangle_size().is_some();
        self.strategy.unwrap_or_else(|| {
            if self.asks_for_tables() || is_large_rectangle {
                Strategy::Ida
            } else {
                self.natural_strategy()
            }
        })
    }

    pub(super) fn asks_for_tables(&self) -> bool {
        let is_asked = self.estimate.map(|estimate| estimate == Estimate::Tables);
        is_asked.unwrap_or(self.settings.is_given()) && tables_serve(&self.puzzle)
    }

    /// Searches from a solvable start, once [`Engine::admit`] has passed. The memory limit is what
    /// `resources` have left.
    pub(crate) fn search(
        &self,
        start: &Position,
        strategy: Strategy,
        resources: &SearchResources,
        limits: &Limits,
    ) -> Found {
        let (puzzle, distances) = (&self.puzzle, self.distances());
        let is_pruned = strategy == Strategy::Ida
            && puzzle.blank_count() == 1
            && puzzle.board().cell_count() <= Packed64::CELLS;
        let least = || Some(self.automaton(0, &Limits::new()).ok()?.value);
        let automaton = is_pruned.then(|| resources.automaton.clone().or_else(least)).flatten();
        let (tables, automaton) = (resources.tables.as_ref(), automaton.as_ref());
        Query { puzzle, start, strategy, distances, tables, automaton, limits }
            .run(self.other_strategies)
    }

    pub(super) fn fixed_tables(
        &self,
        limits: &Limits,
    ) -> Result<Option<Entry<TableKey, Tables>>, Error> {
        if !self.asks_for_tables() {
            return Ok(None);
        }
        let (planner, settings) = (self.planner(), &self.settings);
        if settings.partition.is_none() {
            let tier = planner.fixed_tier(limits.memory_limit());
            return tier.map(|tier| self.tables(tier, None, limits)).transpose();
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
        let memory = limits.memory_limit();
        if tier.peak_bytes > memory && (tier.bytes > memory || !is_kept()) {
            return Err(gave_up(Reason::MaxMemory));
        }
        self.tables(0, None, limits).map(Some)
    }

    /// The tables of a tier, with these patterns or else those that the planner chooses.
    pub(super) fn tables(
        &self,
        tier: usize,
        partition: Option<Vec<u64>>,
        limits: &Limits,
    ) -> Result<Entry<TableKey, Tables>, Error> {
        let (planner, budget) = (self.planner(), &Budget::new(&uncounted(limits)));
        let capacity = self.settings.memory.unwrap_or(TableSettings::DEFAULT_MEMORY);
        if partition.is_none()
            && planner.prefers_max_of_partitions(tier, limits.memory_limit(), budget)?
        {
            return self.tables.ensure_built(TableKey::MaxOfPartitions, capacity, || {
                let partitions = planner.max_of_partitions(budget)?;
                let bytes = partitions.bytes();
                Ok((Tables::MaxOfPartitions(partitions.into()), bytes))
            });
        }
        let partition = partition.map_or_else(|| planner.partition(tier, budget), Ok)?;
        let key = TableKey::Additive { tier, partition: partition.clone() };
        self.tables.ensure_built(key, capacity, || {
            let database = planner.database(&partition, budget)?;
            let bytes = database.bytes();
            Ok((Tables::Additive(database.into()), bytes))
        })
    }

    pub(super) fn automaton(
        &self,
        walks: u64,
        limits: &Limits,
    ) -> Result<Entry<u64, Automaton>, Error> {
        self.automata.ensure_built(walks, u64::MAX, || {
            let automaton = Automaton::new(self.puzzle.board(), walks, &uncounted(limits))?;
            let bytes = automaton.bytes();
            Ok((automaton, bytes))
        })
    }

    pub(super) fn planner(&self) -> &TablePlanner {
        self.planner.get_or_init(|| TablePlanner::new(&self.puzzle, self.settings.clone()))
    }

    pub(crate) fn distances(&self) -> &PackedDistance {
        self.distances.get_or_init(|| {
            let goal = self.puzzle.goal();
            let target = Labels::new(goal).of_cells(goal).collect();
            PackedDistance::new(Arc::clone(&self.puzzle), target).into()
        })
    }
}
