//! Makes a tier's tables: chooses the patterns, loads what is kept, and builds the rest.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use puzzle_graph::{Error, Limits, Ranked};

use super::affinity::Affinity;
use super::build::PatternSpace;
use super::ensemble::{Ensemble, PARTITIONS, PATTERN_SIZE};
use super::estimate::{Database, MAX_VIEWS};
use super::event::TableEvent;
use super::file::TableFile;
use super::ground::Ground;
use super::layout::Layout;
use super::partition::Chooser;
use super::settings::TableSettings;
use super::symmetry::{Symmetry, symmetries};
use super::table::{Table, gave_up, pages, remaining};
use super::tier::{Tier, sizes};
use crate::Puzzle;
use crate::solve::space::{Nibbles, Packed, Quintets};
use crate::solve::workers::map_shared;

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

#[derive(Debug)]
pub(super) struct Workshop {
    pub(super) ground: Arc<Ground>,
    pub(super) settings: TableSettings,
    symmetries: Vec<Symmetry>,
    /// The goal cell of each label, the blank's first.
    homes: Vec<usize>,
    /// Of pairs, and of triples.
    affinities: [OnceLock<Affinity>; 2],
}

impl Workshop {
    pub(super) fn new(puzzle: &Puzzle, settings: TableSettings) -> Self {
        let goal = puzzle.goal().tokens();
        let mut homes: Vec<_> = (0..goal.len()).collect();
        homes.sort_by_key(|&cell| goal[cell]);
        let ground = Arc::new(Ground::new(puzzle.board(), homes[0]));
        let symmetries = symmetries(&ground, true).into_iter().take(MAX_VIEWS).collect();
        Self { ground, settings, symmetries, homes, affinities: Default::default() }
    }

    pub(super) fn make(&self, tier: &Tier, limits: &Limits) -> Result<Tables, Error> {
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
        let space = PatternSpace::new(&self.ground, layout);
        let has_room = space.count() / 3 * threads as u128 <= memory.into();
        let (apart, shared) =
            patterns.split_at(if has_room { patterns.len() / threads * threads } else { 0 });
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
            // Measured outside the cell: a thread that waits in rayon's pool may come here again.
            let cell = &self.affinities[size - 2];
            cell.get().unwrap_or_else(|| {
                let measured = Affinity::measure(&self.ground, size, limits);
                cell.get_or_init(|| measured)
            })
        };
        Chooser::new(&self.ground, &self.symmetries, affinity(2), by_triples.then(|| affinity(3)))
    }

    pub(super) fn kept_patterns(&self) -> Vec<u64> {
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

/// Patterns of these sizes from `kept`, each below `bound` if it has the size of the one before,
/// and apart from each other and from `taken`.
pub(super) fn cover(sizes: &[usize], kept: &[u64], taken: u64, bound: u64) -> Option<Vec<u64>> {
    let Some((&size, rest)) = sizes.split_first() else { return Some(Vec::new()) };
    let fits =
        |&&cells: &&u64| cells.count_ones() as usize == size && cells & taken == 0 && cells < bound;
    kept.iter().filter(fits).find_map(|&cells| {
        let bound = if rest.first() == Some(&size) { cells } else { u64::MAX };
        Some([cover(rest, kept, taken | cells, bound)?, vec![cells]].concat())
    })
}
