//! The sizes of tables that a solver can have, and the one that it has.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use puzzle_graph::{Error, Limits};

use super::event::TableEvent;
use super::layout::MAX_PATTERN;
use super::settings::TableSettings;
use super::tier::{Tier, sizes};
use super::workshop::{Tables, Workshop, cover};
use crate::Puzzle;

/// Tiers count from 1, in rising size; 0 stands for no tables.
#[derive(Debug)]
pub(crate) struct Shelf {
    pub(super) workshop: Workshop,
    tiers: Vec<Tier>,
    stocked: RwLock<(usize, Option<Arc<Tables>>)>,
    building: Mutex<()>,
}

impl Shelf {
    /// The puzzle must have one blank, distinct tokens and at most 64 cells.
    pub(crate) fn new(puzzle: &Puzzle, settings: TableSettings) -> Self {
        let workshop = Workshop::new(puzzle, settings);
        let Workshop { ground, settings, .. } = &workshop;
        let within = |default: u64, sizes| {
            Tier::new(ground, sizes)
                .filter(|tier| tier.bytes <= settings.memory.unwrap_or(default) as f64)
        };
        let tiers = if let Some(patterns) = &settings.patterns {
            let tier = within(
                u64::MAX,
                patterns.iter().map(|cells| cells.count_ones() as usize).collect(),
            );
            if tier.is_none() {
                settings.tell(&TableEvent::PartitionTooLarge);
            }
            tier.into_iter().collect()
        } else {
            let tokens = ground.cells() - 1;
            let largest = MAX_PATTERN.min(tokens);
            (largest.clamp(1, 3)..=largest)
                .map_while(|size| within(TableSettings::DEFAULT_MEMORY, sizes(tokens, size)))
                .collect()
        };
        Self { workshop, tiers, stocked: RwLock::default(), building: Mutex::default() }
    }

    /// The largest tier that is ready, and its tables.
    pub(crate) fn stocked(&self) -> (usize, Option<Arc<Tables>>) {
        self.stocked.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The larger tiers that can be had within `memory`, each with its price.
    pub(crate) fn offers(&self, memory: u64) -> Vec<(usize, u64)> {
        let (tier, tables) = self.stocked();
        let held = tables.map_or(0, |tables| tables.bytes()) as f64;
        let kept = self.workshop.kept_patterns();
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
        self.workshop.make(&self.tiers[number - 1], limits)
    }
}
