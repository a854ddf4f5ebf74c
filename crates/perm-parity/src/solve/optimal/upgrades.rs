//! When better tables and deeper pruning are worth their making.
//!
//! Each has a price in search nodes, and is bought once the search has cost, or is expected to
//! cost, as much. So neither waiting nor searching ever takes many times what it had to.

use std::sync::atomic::Ordering::Relaxed;

use puzzle_graph::{Limits, Strategy};

use super::{Gear, Optimal};
use crate::Error;
use crate::solve::Estimate;
use crate::solve::tables::TableSettings;

pub(super) struct PruningStep {
    /// How many walks of the blank the automaton examines.
    pub(super) walks: u64,
    price: u64,
}

pub(super) const PRUNING_STEPS: [PruningStep; 4] = [
    PruningStep { walks: 0, price: 0 },
    PruningStep { walks: 1 << 15, price: 1 << 17 },
    PruningStep { walks: 1 << 18, price: 1 << 22 },
    PruningStep { walks: 1 << 21, price: 1 << 26 },
];

/// The price of looking at tables at all, which takes about a millisecond.
const FIRST_LOOK: u64 = 1 << 16;

/// Work past this is not easy. It buys tables of the size that the caller named, if they are kept.
const NOT_EASY: u64 = 1 << 21;

/// About a minute of building. Dearer tables are never bought on the caller's word alone.
const LONG_WAIT: u64 = 1 << 31;

/// The dealings of one batch.
pub(crate) struct Upgrades<'a> {
    optimal: &'a Optimal,
    memory: u64,
    /// Whether the search improves as it goes, which only IDA\* can without changing its solution.
    grows: bool,
    /// The gear of a search that does not grow, once it has it.
    fixed: Option<Gear>,
    /// The least tier that a limit has kept this batch from building.
    ceiling: usize,
    /// Doubles prices while another thread holds the shelf, so that restarts stay cheap.
    patience: u32,
}

impl<'a> Upgrades<'a> {
    pub(crate) fn new(optimal: &'a Optimal, is_optimal: bool, limits: &Limits) -> Self {
        let strategy = is_optimal.then(|| optimal.chosen_strategy());
        let grows = strategy == Some(Strategy::Ida)
            && optimal.tables_serve()
            && optimal.estimate != Some(Estimate::Distance);
        let needs_tables = strategy.is_some_and(Strategy::is_informed) && optimal.asks_for_tables();
        let fixed = (!needs_tables).then(Gear::default);
        Self {
            optimal,
            memory: limits.memory_limit(),
            grows,
            fixed,
            ceiling: usize::MAX,
            patience: 0,
        }
    }

    /// The best gear at hand, and the nodes after which to stop for better.
    pub(crate) fn terms(&self) -> (Gear, Option<u64>) {
        if !self.grows {
            return self.fixed.clone().map_or((Gear::default(), Some(0)), |gear| (gear, None));
        }
        let pruning = self
            .optimal
            .automata
            .iter()
            .rposition(|automaton| automaton.get().is_some())
            .unwrap_or(0);
        let (tables, price) = match self.optimal.shelf.get() {
            None if self.is_prepaid() => (None, Some(0)),
            None => (None, Some(FIRST_LOOK)),
            Some(shelf) => {
                let prices = self.offers().into_iter().map(|(_, price)| price);
                (
                    shelf.stocked().1,
                    prices
                        .chain(self.pruning_steps().get(pruning + 1).map(|step| step.price))
                        .min(),
                )
            }
        };
        let savings = self.optimal.savings.load(Relaxed);
        (
            Gear { tables, pruning },
            price.map(|price| price.saturating_sub(savings).max(self.patience.into())),
        )
    }

    /// Credits work that ended without an upgrade to later calls.
    pub(crate) fn save_up(&self, nodes: u64) {
        self.optimal.savings.fetch_add(nodes, Relaxed);
    }

    /// Makes whatever is due, now that the price of [`Upgrades::terms`] has been reached and
    /// `expected` nodes are still to come.
    pub(crate) fn buy(&mut self, expected: u64, limits: &Limits) {
        if !self.grows {
            // A failure leaves distances, and the search meets the same limit if it must.
            self.fixed = Some(self.optimal.fixed_gear(limits).unwrap_or_default());
            return;
        }
        let paid = self.terms().1.unwrap_or(0).max(expected);
        let funds = paid.saturating_add(self.optimal.savings.swap(0, Relaxed));
        if let Some(step) = self.pruning_steps().iter().rposition(|step| step.price <= funds) {
            self.optimal.automaton(step);
        }
        if let Some(&(tier, _)) = self.offers().iter().rfind(|&&(_, price)| price <= funds) {
            match self.optimal.shelf().stock(tier, limits) {
                Ok(true) => self.patience = 0,
                Ok(false) => self.patience = self.patience.saturating_mul(2).max(FIRST_LOOK as u32),
                Err(_) => self.ceiling = tier,
            }
        }
    }

    /// Those whose making fits in half of the memory.
    fn pruning_steps(&self) -> &'static [PruningStep] {
        const BYTES_PER_WALK: u64 = 64;
        &PRUNING_STEPS
            [..PRUNING_STEPS.partition_point(|step| step.walks * BYTES_PER_WALK <= self.memory / 2)]
    }

    /// Whether the caller has asked for tables in a way that makes the first ones free.
    fn is_prepaid(&self) -> bool {
        self.optimal.settings.directory.is_some() || self.optimal.settings.patterns.is_some()
    }

    fn offers(&self) -> Vec<(usize, u64)> {
        let (shelf, settings) = (self.optimal.shelf(), &self.optimal.settings);
        let mut offers = shelf.offers(self.memory);
        offers.retain(|&(tier, _)| tier < self.ceiling);
        let is_sized = settings.directory.is_some() && settings.memory.is_some();
        if let Some((_, price)) =
            offers.iter_mut().rfind(|(_, price)| is_sized && *price <= LONG_WAIT)
        {
            *price = NOT_EASY.min(*price);
        }
        if let Some((1, price)) = offers.first_mut().filter(|_| self.is_prepaid()) {
            *price = 0;
        }
        offers
    }
}

impl Optimal {
    /// Gear that depends on the settings alone, for searches whose moves or counters would show a
    /// change: the largest tables if the caller sized or chose them, else those that are quick to
    /// build.
    pub(crate) fn fixed_gear(&self, limits: &Limits) -> Result<Gear, Error> {
        self.admit_board()?;
        if !self.asks_for_tables() {
            return Ok(Gear::default());
        }
        let price = match &self.settings {
            TableSettings { patterns: Some(_), .. } => u64::MAX,
            TableSettings { memory: Some(_), .. } => LONG_WAIT,
            _ => NOT_EASY,
        };
        if let Some(tier) = self.shelf().largest_within(price, limits.memory_limit())
            && !self.shelf().stock(tier, limits)?
        {
            return Ok(Gear {
                tables: Some(self.shelf().assemble(tier, limits)?.into()),
                pruning: 0,
            });
        }
        Ok(Gear { tables: self.shelf().stocked().1, pruning: 0 })
    }
}
