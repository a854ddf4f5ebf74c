//! The sizes of tables that a solver can have, and the one that it has.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Instant;

use puzzle_graph::{Error, Limits};

use super::affinity::Affinity;
use super::build::PatternSpace;
use super::ensemble::{Ensemble, PARTITIONS, PATTERN_SIZE};
use super::estimate::{Database, MAX_VIEWS, lanes};
use super::event::TableEvent;
use super::file::TableFile;
use super::layout::{Layout, MAX_PATTERN};
use super::partition::Chooser;
use super::symmetry::{Symmetry, symmetries};
use super::table::{Ground, Table, gave_up, pages, remaining};
use super::tier::Tier;
use crate::Puzzle;
use crate::solve::space::{Nibbles, Packed, Quintets};
use crate::solve::workers::map_shared;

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

/// The finished tables of a tier.
#[derive(Debug)]
pub(crate) enum Tables {
    Deep(Database),
    Wide(Box<Ensemble>),
}

impl Tables {
    pub(crate) fn bytes(&self) -> u64 {
        match self {
            Self::Deep(database) => database.bytes(),
            Self::Wide(ensemble) => ensemble.bytes(),
        }
    }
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
    /// Of pairs, and of triples.
    affinities: [OnceLock<Affinity>; 2],
    stocked: RwLock<(usize, Option<Arc<Tables>>)>,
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
        let (all_sizes, default_memory): (Vec<Vec<_>>, _) = if let Some(patterns) =
            &settings.patterns
        {
            (vec![patterns.iter().map(|cells| cells.count_ones() as usize).collect()], u64::MAX)
        } else {
            let sizes = |size| sizes(tokens, size);
            let largest = MAX_PATTERN.min(tokens);
            ((largest.clamp(1, 3)..=largest).map(sizes).collect(), TableSettings::DEFAULT_MEMORY)
        };
        let fits = |tier: &Tier| tier.bytes <= settings.memory.unwrap_or(default_memory) as f64;
        let tiers = all_sizes
            .into_iter()
            .map_while(|sizes| Tier::new(&ground, sizes).filter(fits))
            .collect();
        let symmetries = symmetries(&ground, true).into_iter().take(MAX_VIEWS).collect();
        let (affinities, stocked, building) = Default::default();
        Self { ground, symmetries, homes, settings, tiers, affinities, stocked, building }
    }

    /// The largest tier that is ready, and its tables.
    pub(crate) fn stocked(&self) -> (usize, Option<Arc<Tables>>) {
        self.stocked.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The tiers above `tier` that can be had within `memory`, each with its price.
    pub(crate) fn offers(&self, tier: usize, memory: u64) -> Vec<(usize, u64)> {
        let held = self.stocked().1.map_or(0, |tables| tables.bytes()) as f64;
        let kept = self.kept_patterns();
        let offer = |(number, tier): (usize, &Tier)| {
            let (need, price) = match cover(&tier.sizes, &kept, 0, u64::MAX) {
                Some(_) => (tier.bytes, tier.loading_price()),
                None => (tier.peak, tier.building_price()),
            };
            (held + need <= memory as f64).then_some((number, price))
        };
        (1..).zip(&self.tiers).skip(tier).filter_map(offer).collect()
    }

    /// The largest tier that can be built for this price and memory, whatever files there are.
    pub(crate) fn largest_within(&self, price: u64, memory: u64) -> Option<usize> {
        let fits = |tier: &Tier| tier.building_price() <= price && tier.peak <= memory as f64;
        self.tiers.iter().rposition(fits).map(|index| index + 1)
    }

    /// Loads or builds a tier. Gives `false` at once if another thread is building one: waiting
    /// for it inside rayon's pool could deadlock.
    pub(crate) fn stock(&self, number: usize, limits: &Limits) -> Result<bool, Error> {
        let Ok(_building) = self.building.try_lock() else { return Ok(false) };
        if self.stocked().0 < number {
            let tables = self.assemble(number, limits)?;
            // An ensemble stands in for all larger tiers.
            let number = if matches!(tables, Tables::Wide(_)) { self.tiers.len() } else { number };
            *self.stocked.write().unwrap_or_else(PoisonError::into_inner) =
                (number, Some(Arc::new(tables)));
        }
        Ok(true)
    }

    pub(crate) fn assemble(&self, number: usize, limits: &Limits) -> Result<Tables, Error> {
        let tier = &self.tiers[number - 1];
        if tier.sizes[0] < PATTERN_SIZE
            || self.given_patterns(tier).is_some()
            || !self.favours_ensemble(limits)
        {
            return self.database(tier, limits).map(Tables::Deep);
        }
        Ok(Tables::Wide(self.ensemble(limits)?.into()))
    }

    pub(super) fn ensemble(&self, limits: &Limits) -> Result<Ensemble, Error> {
        let bytes = Ensemble::bytes_for(self.ground.cells()) as u64;
        self.settings.tell(&TableEvent::Building { tokens: PATTERN_SIZE, bytes });
        let sizes = sizes(self.homes.len() - 1, PATTERN_SIZE);
        let partitions = self.chooser(true, limits).choose_several(&sizes, PARTITIONS);
        Ensemble::build(&self.ground, &self.homes, &partitions, limits)
    }

    /// Whether patterns of six tokens would gain so little that an ensemble is faster.
    fn favours_ensemble(&self, limits: &Limits) -> bool {
        /// The logarithm of what an ensemble saves over one partition, in nodes and in time a node.
        const ADVANTAGE: f64 = 1.0;
        let cells = self.ground.cells();
        let memory = self.settings.memory.unwrap_or(u64::MAX).min(limits.memory_limit() / 3);
        if !(Nibbles::CELLS + 1..=Quintets::CELLS).contains(&cells)
            || memory < Ensemble::bytes_for(cells) as u64
        {
            return false;
        }
        let mut chooser = self.chooser(true, limits);
        let [small, large] =
            [PATTERN_SIZE, 6].map(|size| chooser.choose(&sizes(cells - 1, size), 2).0);
        large - small < ADVANTAGE
    }

    fn database(&self, tier: &Tier, limits: &Limits) -> Result<Database, Error> {
        let (began, ground) = (Instant::now(), &self.ground);
        let mut by_size = BTreeMap::<_, Vec<_>>::new();
        for pattern in self.patterns(tier, limits) {
            by_size.entry(pattern.count_ones() as usize).or_default().push(pattern);
        }
        let mut tables: Vec<Table> = Vec::new();
        // The largest first, while the finished tables take the least room.
        for (size, patterns) in by_size.into_iter().rev() {
            limits.check(began.elapsed()).map_err(gave_up)?;
            let (layout, mut missing) =
                (Arc::new(Layout::new(&ground.adjacency, size)), Vec::new());
            for pattern in patterns {
                match self.load(&layout, pattern, limits.threads())? {
                    Some(table) => tables.push(table),
                    None => missing.push(pattern),
                }
            }
            if !missing.is_empty() {
                let held = tables.iter().map(|table| table.bytes.len() as u64).sum();
                let left =
                    remaining(limits, began).max_memory(limits.memory_limit().saturating_sub(held));
                tables.extend(self.build(layout, &missing, &left)?);
            }
        }
        Ok(Database::new(Arc::clone(ground), tables, &self.symmetries, &self.homes))
    }

    /// A thread is fastest with a table to itself, so tables go side by side while there are enough
    /// of them and room for their searches. All threads share each of the rest.
    fn build(
        &self,
        layout: Arc<Layout>,
        patterns: &[u64],
        limits: &Limits,
    ) -> Result<Vec<Table>, Error> {
        let (began, threads) = (Instant::now(), limits.threads());
        let (tokens, bytes) = (layout.size, self.ground.table_bytes(&layout) as u64);
        let memory = limits.memory_limit().saturating_sub(bytes * patterns.len() as u64);
        let has_room = layout.entries() / 3 * threads as u64 <= memory;
        let (apart, shared) =
            patterns.split_at(if has_room { patterns.len() / threads * threads } else { 0 });
        let space = PatternSpace::new(&self.ground, layout);
        let build = |pattern, threads| {
            self.settings.tell(&TableEvent::Building { tokens, bytes });
            let table = space.build(
                &self.ground,
                pattern,
                remaining(limits, began).max_memory(memory).max_threads(threads),
            )?;
            if let Some(file) = self.file(pattern)
                && let Err(error) = file.save(&table.bytes)
            {
                self.settings
                    .tell(&TableEvent::NotSaved { path: file.path, cause: error.to_string() });
            }
            Ok(table)
        };
        let built = map_shared(apart, threads, |&pattern| build(pattern, 1));
        built.into_iter().chain(shared.iter().map(|&pattern| build(pattern, threads))).collect()
    }

    fn load(
        &self,
        layout: &Arc<Layout>,
        pattern: u64,
        threads: usize,
    ) -> Result<Option<Table>, Error> {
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

    fn patterns(&self, tier: &Tier, limits: &Limits) -> Vec<u64> {
        self.given_patterns(tier).unwrap_or_else(|| {
            // Choosing may take a small part of the time that building will. Past six tokens, the sum
            // over triples counts the same conflicts many times, and pairs alone choose better.
            let by_triples =
                tier.sizes[0] <= 6 && Affinity::work(self.ground.cells(), 3) * 50.0 < tier.moves;
            let runs = (tier.moves / 2e7).clamp(1.0, 64.0) as usize;
            self.chooser(by_triples, limits).choose(&tier.sizes, runs).1
        })
    }

    /// The caller's patterns, the only possible one, or those of kept tables.
    fn given_patterns(&self, tier: &Tier) -> Option<Vec<u64>> {
        let everything = (u64::MAX >> (64 - self.ground.cells())) ^ 1 << self.ground.blank;
        let only = (tier.sizes.len() == 1).then(|| vec![everything]);
        self.settings
            .patterns
            .clone()
            .or(only)
            .or_else(|| cover(&tier.sizes, &self.kept_patterns(), 0, u64::MAX))
    }

    fn chooser(&self, by_triples: bool, limits: &Limits) -> Chooser<'_> {
        let affinity = |size: usize| {
            self.affinities[size - 2].get_or_init(|| Affinity::measure(&self.ground, size, limits))
        };
        Chooser::new(&self.ground, &self.symmetries, affinity(2), by_triples.then(|| affinity(3)))
    }

    fn kept_patterns(&self) -> Vec<u64> {
        let directory = self.settings.directory.as_ref();
        let mut kept = directory
            .map_or_else(Vec::new, |directory| TableFile::patterns_in(directory, &self.ground));
        kept.retain(|&cells| {
            cells >> self.ground.blank & 1 == 0 && cells >> (self.ground.cells() - 1) <= 1
        });
        kept.retain(|cells| self.settings.patterns.as_ref().is_none_or(|own| own.contains(cells)));
        kept
    }

    fn file(&self, pattern: u64) -> Option<TableFile> {
        Some(TableFile::new(self.settings.directory.as_ref()?, &self.ground, pattern))
    }
}

/// As many patterns of `size` as there are tokens for, and one of the rest.
fn sizes(tokens: usize, size: usize) -> Vec<usize> {
    (0..tokens).step_by(size).map(|done| size.min(tokens - done)).collect()
}

/// Patterns of these sizes from `kept`, each below `bound` if it has the size of the one before,
/// and apart from each other and from `taken`.
fn cover(sizes: &[usize], kept: &[u64], taken: u64, bound: u64) -> Option<Vec<u64>> {
    let Some((&size, rest)) = sizes.split_first() else { return Some(Vec::new()) };
    let fits =
        |&&cells: &&u64| cells.count_ones() as usize == size && cells & taken == 0 && cells < bound;
    kept.iter().filter(fits).find_map(|&cells| {
        let bound = if rest.first() == Some(&size) { cells } else { u64::MAX };
        Some([cover(rest, kept, taken | cells, bound)?, vec![cells]].concat())
    })
}
