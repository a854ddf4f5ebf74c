//! The sizes of tables that a solver can have, and the one that it has.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Instant;

use puzzle_graph::{Error, Limits, Reason, Stats};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::build::PatternSpace;
use super::estimate::{Database, MAX_VIEWS, lanes};
use super::event::TableEvent;
use super::file::TableFile;
use super::layout::{Layout, MAX_PATTERN, choose};
use super::partition::partition;
use super::symmetry::{Symmetry, symmetries};
use super::table::{Ground, Table, pages};
use crate::Puzzle;
use crate::solve::space::lehmer::FACTORIALS;
use crate::solve::space::set_bits;

/// Prices are in search nodes. One takes about as long as building this many moves of a table, or
/// as loading this many bytes.
const MOVES_PER_NODE: f64 = 12.0;
const BYTES_PER_NODE: f64 = 128.0;

/// Past this many sets of cells, a layout's ranks would not fit their fields.
const MAX_SETS: u64 = 1 << 24;

type Listener = Arc<dyn Fn(&TableEvent) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct TableSettings {
    pub(crate) memory: Option<u64>,
    pub(crate) directory: Option<PathBuf>,
    /// The caller's own patterns, as sets of goal cells.
    pub(crate) patterns: Option<Vec<u64>>,
    pub(crate) listener: Option<Listener>,
}

impl TableSettings {
    pub(crate) const DEFAULT_MEMORY: u64 = 256 << 20;

    pub(crate) fn max_patterns(cells: usize) -> usize {
        lanes(cells)
    }

    fn tell(&self, event: &TableEvent) {
        self.listener.iter().for_each(|listener| listener(event));
    }
}

impl fmt::Debug for TableSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { memory, directory, .. } = self;
        f.debug_struct("TableSettings")
            .field("memory", memory)
            .field("directory", directory)
            .finish_non_exhaustive()
    }
}

/// One set of tables that could be built. Its figures are estimates from a sample.
#[derive(Debug)]
struct Tier {
    sizes: Vec<usize>,
    patterns: OnceLock<Vec<u64>>,
    bytes: f64,
    /// The most memory in use while it is built.
    peak: f64,
    moves: f64,
}

/// Tiers count from 1, in rising size; 0 stands for no tables.
#[derive(Debug)]
pub(crate) struct Shelf {
    ground: Arc<Ground>,
    symmetries: Vec<Symmetry>,
    /// The goal cell of each label, the blank's first.
    homes: Vec<usize>,
    settings: TableSettings,
    tiers: Vec<Tier>,
    stocked: RwLock<(usize, Option<Arc<Database>>)>,
    building: Mutex<()>,
}

impl Shelf {
    /// The puzzle must have one blank, distinct tokens and at most 64 cells.
    pub(crate) fn new(puzzle: &Puzzle, settings: TableSettings) -> Self {
        let goal = puzzle.goal().tokens();
        let mut homes: Vec<_> = (0..goal.len()).collect();
        homes.sort_by_key(|&cell| goal[cell]);
        let ground = Arc::new(Ground::new(puzzle.board(), homes[0]));
        let tokens = homes.len() - 1;
        let tiers = if let Some(patterns) = &settings.patterns {
            let tier = Tier::new(
                &ground,
                patterns.iter().map(|cells| cells.count_ones() as usize).collect(),
            );
            vec![Tier { patterns: patterns.clone().into(), ..tier }]
        } else {
            let sizes =
                |size| (0..tokens).step_by(size).map(|done| size.min(tokens - done)).collect();
            let largest = MAX_PATTERN.min(tokens);
            (largest.clamp(1, 3)..=largest).map(|size| Tier::new(&ground, sizes(size))).collect()
        };
        let memory = settings.memory.unwrap_or(if settings.patterns.is_some() {
            u64::MAX
        } else {
            TableSettings::DEFAULT_MEMORY
        });
        let fits = |tier: &Tier| {
            tier.bytes <= memory as f64
                && tier.sizes.iter().all(|&size| choose(homes.len(), size) <= MAX_SETS)
        };
        let tiers = tiers.into_iter().take_while(fits).collect();
        let symmetries = symmetries(&ground, MAX_VIEWS);
        Self {
            ground,
            symmetries,
            homes,
            settings,
            tiers,
            stocked: RwLock::default(),
            building: Mutex::default(),
        }
    }

    /// The largest tier that is ready, and its tables.
    pub(crate) fn stocked(&self) -> (usize, Option<Arc<Database>>) {
        self.stocked.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The tiers above `tier` that can be had within `memory`, each with its price.
    pub(crate) fn offers(&self, tier: usize, memory: u64) -> Vec<(usize, u64)> {
        let held = self.stocked().1.map_or(0, |tables| tables.bytes()) as f64;
        let offer = |(number, tier): (usize, &Tier)| {
            let kept = self.settings.directory.is_some()
                && self
                    .patterns(tier)
                    .iter()
                    .all(|&pattern| self.file(pattern).is_some_and(|file| file.path.exists()));
            let (need, price) = if kept {
                (tier.bytes, tier.bytes / BYTES_PER_NODE)
            } else {
                (tier.peak, tier.moves / MOVES_PER_NODE)
            };
            (held + need <= memory as f64).then_some((number, price as u64))
        };
        (1..).zip(&self.tiers).skip(tier).filter_map(offer).collect()
    }

    /// The largest tier that can be built for this price and memory, whatever files there are.
    pub(crate) fn largest_within(&self, price: u64, memory: u64) -> Option<usize> {
        let fits =
            |tier: &Tier| tier.moves / MOVES_PER_NODE <= price as f64 && tier.peak <= memory as f64;
        self.tiers.iter().rposition(fits).map(|index| index + 1)
    }

    /// Loads or builds a tier. Gives `false` at once if another thread is building one: waiting
    /// for it inside rayon's pool could deadlock.
    pub(crate) fn stock(&self, number: usize, limits: &Limits) -> Result<bool, Error> {
        let Ok(_building) = self.building.try_lock() else { return Ok(false) };
        if self.stocked().0 < number {
            let tables = self.assemble(number, limits)?;
            *self.stocked.write().unwrap_or_else(PoisonError::into_inner) =
                (number, Some(Arc::new(tables)));
        }
        Ok(true)
    }

    pub(crate) fn assemble(&self, number: usize, limits: &Limits) -> Result<Database, Error> {
        let (began, ground) = (Instant::now(), &self.ground);
        let gave_up = |reason| Error::GaveUp { reason, stats: Stats::default() };
        let mut by_size = BTreeMap::<_, Vec<_>>::new();
        for &pattern in self.patterns(&self.tiers[number - 1]) {
            by_size.entry(pattern.count_ones() as usize).or_default().push(pattern);
        }
        let mut tables: Vec<Table> = Vec::new();
        // The largest first, while the finished tables take the least room.
        for (size, patterns) in by_size.into_iter().rev() {
            let (layout, mut space) = (Arc::new(Layout::new(&ground.adjacency, size)), None);
            for pattern in patterns {
                limits.check(began.elapsed()).map_err(gave_up)?;
                if let Some(table) =
                    self.load(&layout, pattern, limits.threads()).map_err(gave_up)?
                {
                    tables.push(table);
                    continue;
                }
                let bytes = ground.table_bytes(&layout) as u64;
                self.settings.tell(&TableEvent::Building { tokens: size, bytes });
                let space =
                    space.get_or_insert_with(|| PatternSpace::new(ground, Arc::clone(&layout)));
                let mut spent = Stats::default();
                spent.elapsed = began.elapsed();
                let held = bytes + tables.iter().map(|table| table.bytes.len() as u64).sum::<u64>();
                let left = limits
                    .after(&spent)
                    .unlimited_nodes()
                    .max_memory(limits.memory_limit().saturating_sub(held));
                let table = space.build(ground, pattern, left)?;
                if let Some(file) = self.file(pattern)
                    && let Err(error) = file.save(&table.bytes)
                {
                    self.settings
                        .tell(&TableEvent::NotSaved { path: file.path, cause: error.to_string() });
                }
                tables.push(table);
            }
        }
        Ok(Database::new(Arc::clone(ground), tables, &self.symmetries, &self.homes))
    }

    fn load(
        &self,
        layout: &Arc<Layout>,
        pattern: u64,
        threads: usize,
    ) -> Result<Option<Table>, Reason> {
        let Some(file) = self.file(pattern).filter(|file| file.path.exists()) else {
            return Ok(None);
        };
        let mut bytes = pages(self.ground.table_bytes(layout))?;
        if let Err(fault) = file.load(&mut bytes, threads) {
            self.settings.tell(&TableEvent::Rejected { path: file.path, fault });
            return Ok(None);
        }
        self.settings.tell(&TableEvent::Loaded { path: file.path });
        Ok(Some(Table {
            layout: Arc::clone(layout),
            pattern,
            entry_bits: self.ground.entry_bits(),
            bytes,
        }))
    }

    fn patterns<'a>(&self, tier: &'a Tier) -> &'a [u64] {
        tier.patterns.get_or_init(|| partition(&self.ground, &self.symmetries, &tier.sizes))
    }

    fn file(&self, pattern: u64) -> Option<TableFile> {
        Some(TableFile::new(self.settings.directory.as_ref()?, &self.ground, pattern))
    }
}

impl Tier {
    fn new(ground: &Ground, sizes: Vec<usize>) -> Self {
        let mut tier = Self { sizes, patterns: OnceLock::new(), bytes: 0.0, peak: 0.0, moves: 0.0 };
        for group in tier.sizes.chunk_by(|a, b| a == b) {
            let (size, tables) = (group[0], group.len() as f64);
            let sets = choose(ground.cells(), size) as f64;
            let (regions, moves) = sample(ground, size);
            let entries = sets * regions * FACTORIALS[size] as f64;
            tier.bytes += tables * entries * f64::from(ground.entry_bits()) / 8.0
                + Layout::bytes(ground.cells(), size);
            tier.moves += sets * moves * (tables * FACTORIALS[size] as f64 + 8.0);
            tier.peak = tier.peak.max(tier.bytes + entries * 0.27 + sets * moves * 8.0);
        }
        tier
    }
}

/// The mean numbers of regions and of moves for `size` occupied cells.
fn sample(ground: &Ground, size: usize) -> (f64, f64) {
    const SAMPLES: u32 = 256;
    let (mut random, mut cells) =
        (ChaCha8Rng::seed_from_u64(0), (0..ground.cells()).collect::<Vec<_>>());
    let (mut regions, mut moves) = (0, 0);
    for _ in 0..SAMPLES {
        let occupied =
            cells.partial_shuffle(&mut random, size).0.iter().map(|cell| 1 << cell).sum();
        regions += ground.adjacency.regions(occupied).count() as u32;
        moves += set_bits(occupied)
            .map(|cell| (ground.adjacency.0[cell] & !occupied).count_ones())
            .sum::<u32>();
    }
    (f64::from(regions) / f64::from(SAMPLES), f64::from(moves) / f64::from(SAMPLES))
}
