//! When better tables and deeper pruning are worth building.
//!
//! Each has a cost in search nodes, and is built once the search has cost, or is expected to cost,
//! as much. So neither building nor searching ever takes many times what it had to. This is the
//! classic answer to the ski-rental problem.

use std::time::Duration;

use crate::solve::space::Automaton;

/// A node's worth of building takes about this long on one thread.
const BUILD_NANOS_PER_NODE: u128 = 40;

/// The walks that each automaton examines, and its measured cost in nodes.
pub(super) const AUTOMATA: [(u64, u64); 3] =
    [(1 << 15, 1 << 17), (1 << 18, 1 << 22), (Automaton::MAX_WALKS, 1 << 25)];

/// What an iteration cannot start without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "tables"), expect(dead_code, reason = "only guides have needs"))]
pub(crate) enum Need {
    /// The planner's tables of this tier.
    Tables(usize),
    /// The automaton of so many walks.
    Automaton(u64),
}

/// One position is taken to speak for at most this many that are still to come.
pub(super) const MAX_FORESIGHT: u64 = 32;

/// Something that a search could be given: tables of one size, or one automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Upgrade {
    /// The search nodes that take as long as building or loading it.
    pub(super) build_cost: u64,
    /// The nodes after which it is built: its cost, unless it saves little or is asked for sooner.
    pub(super) threshold: u64,
    pub(super) bytes: u64,
    pub(super) peak_bytes: u64,
}

impl Upgrade {
    #[cfg(feature = "tables")]
    pub(super) const NEVER: Self = Self::new(u64::MAX, u64::MAX, u64::MAX);

    pub(super) const fn new(build_cost: u64, bytes: u64, peak_bytes: u64) -> Self {
        Self { build_cost, threshold: build_cost, bytes, peak_bytes }
    }
}

/// The work done and the limits, from which the next step follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct GrowthPolicy {
    /// Since the last upgrade.
    pub(super) nodes_spent: u64,
    pub(super) memory: u64,
    /// The part of `memory` that tables take already.
    pub(super) bytes_held: u64,
    /// The processor time that a build may take.
    pub(super) time: Option<Duration>,
}

impl GrowthPolicy {
    /// What a guide may build under a position's limits, whatever the threads and the batch.
    #[cfg(feature = "tables")]
    pub(super) fn for_guides(memory: u64, time: Option<Duration>) -> Self {
        Self { nodes_spent: 0, memory, bytes_held: 0, time: time.map(|time| time / 2) }
    }

    /// Whether something of this size leaves a search enough of `memory`.
    pub(super) fn leaves_room(bytes: u64, memory: u64) -> bool {
        /// A search by tables holds its nodes in batches.
        const LEAST: u64 = 1 << 18;
        bytes <= memory.saturating_sub((memory / 4).max(LEAST))
    }

    pub(super) fn allows(&self, upgrade: &Upgrade) -> bool {
        let nanos = u128::from(upgrade.build_cost) * BUILD_NANOS_PER_NODE;
        Self::leaves_room(upgrade.bytes, self.memory)
            && upgrade.peak_bytes <= self.memory.saturating_sub(self.bytes_held)
            && self.time.is_none_or(|time| nanos <= time.as_nanos())
    }

    /// The further nodes after which one of `upgrades` is due, if any ever is.
    pub(super) fn nodes_until_due(&self, upgrades: &[Upgrade]) -> Option<u64> {
        let allowed = upgrades.iter().filter(|upgrade| self.allows(upgrade));
        allowed.map(|upgrade| upgrade.threshold.saturating_sub(self.nodes_spent)).min()
    }

    /// The best of `upgrades`, which rise in strength, that is due with so many nodes to come.
    pub(super) fn due(&self, upgrades: &[Upgrade], nodes_expected: u64) -> Option<usize> {
        let work = self.nodes_spent.saturating_add(nodes_expected);
        upgrades.iter().rposition(|upgrade| self.allows(upgrade) && upgrade.threshold <= work)
    }
}

/// The search still to come in a batch, judged from the positions since the last upgrade.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    pub(crate) done: u64,
    pub(crate) left: u64,
    pub(crate) nodes: u64,
}

impl Forecast {
    /// The nodes that the next position may take before the work to come is expected to pass `due`.
    pub(crate) fn allowance(&self, due: u64) -> u64 {
        let mean = due / self.foresight();
        due.min(mean.saturating_mul(self.done + 1).saturating_sub(self.nodes))
    }

    pub(crate) fn nodes_expected(&self) -> u64 {
        (self.nodes / (self.done + 1)).saturating_mul(self.foresight())
    }

    fn foresight(&self) -> u64 {
        self.left.clamp(1, MAX_FORESIGHT * (self.done + 1))
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(crate) const MIB: u64 = 1 << 20;
    pub(crate) const TABLES: [Upgrade; 4] = [
        Upgrade::new(1_000, MIB, 2 * MIB),
        Upgrade::new(1 << 24, 10 * MIB, 20 * MIB),
        Upgrade::new(1 << 30, 100 * MIB, 200 * MIB),
        Upgrade::new(1 << 33, 1000 * MIB, 2000 * MIB),
    ];
    pub(crate) const FRESH: GrowthPolicy =
        GrowthPolicy { nodes_spent: 0, memory: 4096 * MIB, bytes_held: 0, time: None };

    #[test]
    fn a_table_is_due_once_the_search_has_cost_as_much() {
        let policy = GrowthPolicy { nodes_spent: 400, ..FRESH };
        assert_eq!(policy.nodes_until_due(&TABLES), Some(600));
        let due = [599, 600, 1 << 24, u64::MAX].map(|expected| policy.due(&TABLES, expected));
        assert_eq!(due, [None, Some(0), Some(1), Some(3)]);
        assert_eq!(policy.nodes_until_due(&[]), None);
    }

    #[test]
    fn what_cannot_fit_the_limits_is_never_due() {
        let best = |policy: GrowthPolicy| policy.due(&TABLES, u64::MAX);
        assert_eq!(best(GrowthPolicy { memory: 200 * MIB, ..FRESH }), Some(2));
        assert_eq!(best(GrowthPolicy { memory: 200 * MIB, bytes_held: MIB, ..FRESH }), Some(1));
        assert_eq!(best(GrowthPolicy { time: Some(Duration::from_secs(5)), ..FRESH }), Some(1));
        assert_eq!(GrowthPolicy { memory: MIB, ..FRESH }.nodes_until_due(&TABLES), None);
    }

    #[test]
    fn a_long_batch_upgrades_sooner() {
        let allowance = |done, left, nodes| Forecast { done, left, nodes }.allowance(3200);
        assert_eq!([1, 10, 1000].map(|left| allowance(0, left, 0)), [3200, 320, 100]);
        assert_eq!(allowance(3, 10, 1000), 4 * 320 - 1000);
        assert_eq!(Forecast { done: 3, left: 10, nodes: 1280 }.nodes_expected(), 3200);
    }
}
