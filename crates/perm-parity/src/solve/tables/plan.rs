//! Decides which tables to make: their sizes, and which tokens share one.

use std::sync::{Arc, OnceLock};

use puzzle_graph::Budget;

use super::affinity::Affinity;
use super::assemble::load_or_build;
use super::database::MAX_VIEWS;
use super::facts::BoardFacts;
use super::file::TableFile;
use super::layout::MAX_PATTERN;
use super::max_of_partitions::{PARTITIONS, PATTERN_SIZE};
use super::partition::PartitionChooser;
use super::symmetry::{Symmetry, symmetries};
use super::tier::{Tier, sizes};
use super::{MaxOfPartitions, PatternDatabase, TableEvent, TableSettings};
use crate::solve::space::{Demands, Packed, Packed16, Packed25, set_bits};
use crate::solve::work::gave_up;
use crate::{Error, Puzzle, Token};

/// Build costs, in search nodes: a fraction of a second, and about a minute.
pub(crate) const BRIEF_BUILD: u64 = 1 << 21;
pub(crate) const LONG_BUILD: u64 = 1 << 31;

/// The tables that a puzzle can have under a caller's settings. A pattern is the set of its tokens'
/// goal cells, and a tier is named by its index.
#[derive(Debug)]
pub(crate) struct TablePlanner {
    facts: Arc<BoardFacts>,
    /// For a loose goal, the puzzle in which every token has a cell of its own.
    strict: Option<Puzzle>,
    settings: TableSettings,
    symmetries: Vec<Symmetry>,
    /// The goal cell of each label, the blank's first.
    homes: Vec<usize>,
    own_partition: Option<Vec<u64>>,
    /// Those that fit the table memory, in rising size.
    tiers: Vec<Tier>,
    /// Of pairs, and of triples.
    affinities: [OnceLock<Affinity>; 2],
    /// By tier.
    partitions: [OnceLock<Vec<u64>>; MAX_PATTERN],
    large_patterns_gain_little: OnceLock<bool>,
}

impl TablePlanner {
    /// The puzzle has one blank and at most 64 cells. Its positions are to be labelled
    /// [by token](Demands::by_token).
    pub(crate) fn new(puzzle: &Puzzle, settings: TableSettings) -> Self {
        let (goal, demands) = (puzzle.goal().tokens(), Demands::by_token(puzzle));
        let (mut homes, mut ends) = (vec![0; goal.len()], Vec::new());
        for (cell, &label) in demands.goal().iter().enumerate() {
            homes[usize::from(label)] = cell;
            ends.push(demands.ends_of(label.into()).into_iter().map(|end| 1 << end).sum());
        }
        let facts = Arc::new(BoardFacts::new(puzzle.board(), homes[0], ends));
        let symmetries = symmetries(&facts, true).into_iter().take(MAX_VIEWS).collect();
        let mut left = facts.token_cells();
        let mut take_cell = |&token: &Token| {
            let cell = set_bits(left).find(|&cell| goal[cell] == token).map_or(0, |cell| 1 << cell);
            left ^= cell;
            cell
        };
        let cells_of = |pattern: &Vec<_>| pattern.iter().map(&mut take_cell).sum();
        let own_partition =
            settings.partition.as_ref().map(|own| own.iter().map(cells_of).collect());
        let tier = |sizes, default| {
            Tier::new(&facts, sizes).filter(|tier| tier.bytes <= settings.memory.unwrap_or(default))
        };
        let tiers = if let Some(own) = &settings.partition {
            Vec::from_iter(tier(own.iter().map(Vec::len).collect(), u64::MAX))
        } else {
            let (tokens, default) = (goal.len() - 1, TableSettings::DEFAULT_MEMORY);
            let largest = tokens.clamp(1, MAX_PATTERN);
            (largest.min(3)..=largest)
                .map_while(|size| tier(sizes(tokens, size), default))
                .collect()
        };
        let (affinities, partitions, large_patterns_gain_little) = Default::default();
        Self {
            strict: demands.relabelled(puzzle),
            facts,
            settings,
            symmetries,
            homes,
            own_partition,
            tiers,
            affinities,
            partitions,
            large_patterns_gain_little,
        }
    }

    pub(crate) fn tiers(&self) -> &[Tier] {
        &self.tiers
    }

    /// Whether a tier takes minutes to build, for patterns hardly larger than those of the one
    /// before. On the 24-puzzle, 7-7-7-3 searches more slowly than 6-6-6-6.
    pub(crate) fn gains_little(&self, tier: usize) -> bool {
        let [.., before, tier] = &self.tiers[..=tier] else { return false };
        tier.build_cost() > LONG_BUILD && tier.mean_pattern() < 1.1 * before.mean_pattern()
    }

    /// The tier for work that must not depend on what was made before: the caller's partition, the
    /// largest if the caller named a table memory, and otherwise one that is quick to build.
    pub(crate) fn fixed_tier(&self, memory: u64) -> Option<usize> {
        let most = match &self.settings {
            TableSettings { partition: Some(_), .. } => u64::MAX,
            TableSettings { memory: Some(_), .. } => LONG_BUILD,
            _ => BRIEF_BUILD,
        };
        self.tiers.iter().rposition(|tier| tier.build_cost() <= most && tier.peak_bytes <= memory)
    }

    /// A tier's patterns: the same on every call, whatever files there are.
    pub(crate) fn partition(&self, tier: usize, budget: &Budget) -> Result<Vec<u64>, Error> {
        let (tier, known) = (&self.tiers[tier], &self.partitions[tier]);
        if let Some(own) = &self.own_partition {
            return Ok(own.clone());
        } else if tier.sizes.len() <= 1 {
            return Ok(vec![self.facts.token_cells(); tier.sizes.len()]);
        }
        // Choosing may take a small part of the time that building will. Past six tokens, the sum
        // over triples counts the same conflicts many times, and pairs alone choose better.
        let by_triples = tier.largest_pattern() <= 6
            && Affinity::work(self.facts.cells(), 3) * 50.0 < tier.moves;
        let runs = (tier.moves / 2e7).clamp(1.0, 64.0) as usize;
        let choose = || Ok(self.chooser(by_triples, budget)?.choose(&tier.sizes, runs, budget)?.1);
        once_finished(known, choose).cloned()
    }

    /// For each tier, patterns of its sizes that all have a file, if there are such.
    pub(crate) fn kept_partitions(&self) -> Vec<Option<Vec<u64>>> {
        let files = self.settings.directory.iter();
        let kept: Vec<_> = files
            .flat_map(|directory| TableFile::patterns_in(directory, &self.facts))
            .filter(|cells| cells & !self.facts.token_cells() == 0)
            .filter(|cells| self.own_partition.as_ref().is_none_or(|own| own.contains(cells)))
            .collect();
        self.tiers.iter().map(|tier| cover(&tier.sizes, &kept, 0, u64::MAX)).collect()
    }

    pub(crate) fn database(
        &self,
        partition: &[u64],
        budget: &Budget,
    ) -> Result<PatternDatabase, Error> {
        let tables = load_or_build(&self.facts, &self.settings, partition, budget)?;
        Ok(PatternDatabase::new(Arc::clone(&self.facts), tables, &self.symmetries, &self.homes))
    }

    /// Whether a [`MaxOfPartitions`] fits, and would search faster than this tier and all larger
    /// ones, because patterns of six tokens gain little on this board.
    pub(crate) fn prefers_max_of_partitions(
        &self,
        tier: usize,
        memory: u64,
        budget: &Budget,
    ) -> Result<bool, Error> {
        /// The logarithm of what it saves over one partition, in nodes and in time a node.
        const ADVANTAGE: f64 = 1.0;
        let cells = self.facts.cells();
        if self.own_partition.is_some()
            || self.tiers[tier].largest_pattern() < PATTERN_SIZE
            || !(Packed16::CELLS + 1..=Packed25::CELLS).contains(&cells)
            || self.settings.memory.unwrap_or(u64::MAX).min(memory / 3)
                < MaxOfPartitions::bytes_for(cells) as u64
        {
            return Ok(false);
        }
        let gain_little = || {
            // The measure is made for tokens with one end each, and says more of the board than of
            // the goal.
            let strict =
                self.strict.as_ref().map(|strict| Self::new(strict, TableSettings::default()));
            let mut chooser = strict.as_ref().unwrap_or(self).chooser(true, budget)?;
            let (small, _) = chooser.choose(&sizes(cells - 1, PATTERN_SIZE), 2, budget)?;
            let (large, _) = chooser.choose(&sizes(cells - 1, 6), 2, budget)?;
            Ok(large - small < ADVANTAGE)
        };
        once_finished(&self.large_patterns_gain_little, gain_little).copied()
    }

    pub(crate) fn max_of_partitions(&self, budget: &Budget) -> Result<MaxOfPartitions, Error> {
        let (bytes, mut meter) = (MaxOfPartitions::bytes_for(self.facts.cells()), budget.meter());
        // Each table is built apart, and then copied.
        meter.claim(2 * bytes).map_err(gave_up)?;
        self.settings.tell(&TableEvent::Building { tokens: PATTERN_SIZE, bytes: bytes as u64 });
        let sizes = sizes(self.homes.len() - 1, PATTERN_SIZE);
        let partitions = self.chooser(true, budget)?.choose_several(&sizes, PARTITIONS, budget)?;
        MaxOfPartitions::build(&self.facts, &self.homes, &partitions, budget)
    }

    fn chooser(&self, by_triples: bool, budget: &Budget) -> Result<PartitionChooser<'_>, Error> {
        let pairs = self.affinity(2, budget)?;
        let triples = by_triples.then(|| self.affinity(3, budget)).transpose()?;
        Ok(PartitionChooser::new(&self.facts, &self.symmetries, pairs, triples))
    }

    fn affinity(&self, size: usize, budget: &Budget) -> Result<&Affinity, Error> {
        once_finished(&self.affinities[size - 2], || Affinity::measure(&self.facts, size, budget))
    }
}

/// The value in `cell`, which is filled only by work that no limit has cut short. The work runs
/// outside the cell, as a thread that waits in rayon's pool may come here again.
fn once_finished<T>(
    cell: &OnceLock<T>,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<&T, Error> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    let value = work()?;
    Ok(cell.get_or_init(|| value))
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
