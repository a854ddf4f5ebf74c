//! Chooses what a large iteration of IDA\* looks ahead with.
//!
//! Which solutions it meets past its bound depends on its tables and its automaton, so these must
//! not be whichever the search happens to have. They follow from the position, the bound, the
//! settings and the limits alone: a guide samples the iteration under summed distances, and climbs to
//! larger tables while the sample says that they would pay.

mod tree_size;

use std::time::Duration;

use puzzle_graph::{Budget, Limits, Meter, Reason};

use self::tree_size::TreeSize;
use super::engine::Engine;
use super::look_ahead::LookAhead;
use super::policy::{AUTOMATA, GrowthPolicy, MAX_FORESIGHT, Need, Upgrade};
use super::search::SearchResources;
use super::shelf::{Lookup, Tables};
use crate::Position;
use crate::solve::space::{Automaton, Packed, Packed16, Packed25, Packed64, Packing};
use crate::solve::tables::branching;

/// An iteration is sampled once there are so many walks as long as its bound.
const LEAST_WALKS: f64 = (1_u64 << 48) as f64;
/// The tables of a small board can make all but the largest iterations take less time than a
/// sample. There, so many walks must be as long as the moves that the bound has to spare.
const LEAST_SPARE_WALKS: f64 = (1 << 26) as f64;
/// The size under summed distances from which an iteration is worth tables of its own.
const LEAST_SIZE: f64 = (1 << 22) as f64;
/// Below this size under those tables, the next iteration is too small to be worth sparing.
const LEAST_GUIDED_SIZE: f64 = (1 << 16) as f64;
/// A stratum gets a sample for so many nodes of the iteration, which costs a few hundredths of it.
const NODES_PER_SAMPLE: f64 = (1 << 17) as f64;
/// The share of an iteration's nodes that count as near the goal. Looking ahead adds about six times
/// that share, and with less it fails more often.
const NEAR_SHARE: f64 = 0.02;

/// The bounds of one position's iterations.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// The least that may get a guide.
    pub(crate) first: u32,
    /// On a bipartite board 2, as the lengths of all solutions are alike in parity; otherwise 1.
    pub(crate) step: u32,
}

impl Schedule {
    /// The least bound that is not below `length`.
    pub(crate) fn round_up(self, length: u32) -> u32 {
        length + length.abs_diff(self.first) % self.step
    }
}

/// How an iteration is to run.
pub(crate) enum Guidance {
    /// Within its bound, on whatever the search has.
    Plain,
    Ahead(Guide),
    /// It must wait.
    Needs(Need),
}

pub(crate) struct Guide {
    pub(crate) resources: SearchResources,
    pub(crate) look_ahead: LookAhead,
}

/// The tables that one call's guides have asked for, and the limits that they go by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guides {
    /// The caller's, whatever is spent or shared.
    pub(super) memory: u64,
    pub(super) time: Option<Duration>,
    /// By tier. `None` is for tables that proved too large.
    pub(super) tables: Vec<(usize, Option<Tables>)>,
}

impl Guides {
    /// With less memory, their tables would crowd out the search's own.
    const LEAST_MEMORY: u64 = 64 << 20;

    /// What their tables may take while they are built.
    pub(super) fn table_memory(&self) -> u64 {
        self.memory / 2
    }

    /// The memory of those that are not also the search's own.
    pub(super) fn bytes_beside(&self, own: Option<&Tables>) -> u64 {
        let all = self.tables.iter().filter_map(|(_, tables)| tables.as_ref());
        all.filter(|tables| own.is_none_or(|own| own.key != tables.key)).map(Tables::bytes).sum()
    }

    /// The most samples of a stratum. They take a few hundredths of the memory.
    fn most_samples(&self) -> usize {
        (self.memory >> 23).min(256) as usize
    }

    fn has_time_to_build(&self, cost: u64) -> bool {
        GrowthPolicy::for_guides(self.memory, self.time).allows(&Upgrade::new(cost, 0, 0))
    }

    /// The walks of the automaton for an iteration of so many nodes. Tables always leave it room.
    fn walks(&self, nodes: f64) -> u64 {
        let pays = |&(walks, cost): &(u64, u64)| {
            2.0 * cost as f64 <= nodes
                && self.has_time_to_build(cost)
                && walks * Automaton::BYTES_PER_WALK <= self.memory / 8
        };
        AUTOMATA.into_iter().rfind(pays).unwrap_or(AUTOMATA[0]).0
    }
}

impl Engine {
    /// `None` if no iteration gets a guide.
    pub(crate) fn schedule(&self, start: &Position, guides: &Guides) -> Option<Schedule> {
        let (puzzle, board) = (&self.puzzle, self.puzzle.board());
        let has_guides = self.strategy.is_none()
            && self.allows_tables()
            && guides.memory >= Guides::LEAST_MEMORY
            && puzzle.has_distinct_tokens()
            && !puzzle.is_partial();
        let state = has_guides.then(|| Packed64::pack(&self.demands().labels(start)))?;
        let distance: u32 = self.distances().terms(&state).map(|(_, distance)| distance).sum();
        let branching = branching(board);
        let moves_for = |least: f64| {
            let walks = std::iter::successors(Some(1.0), |walks| Some(walks * branching));
            Some(walks.take(1 << 10).position(|walks| walks >= least)? as u32)
        };
        let first = if board.cell_count() <= Packed16::CELLS {
            distance + moves_for(LEAST_SPARE_WALKS)?
        } else {
            moves_for(LEAST_WALKS)?
        };
        let far = board.distances_from(start.blanks());
        let step = if board.edges().all(|(a, b)| far[a] != far[b]) { 2 } else { 1 };
        Some(Schedule { first: Schedule { first: distance, step }.round_up(first), step })
    }

    /// How the iteration with this bound is to run.
    pub(crate) fn guidance(
        &self,
        start: &Position,
        bound: u32,
        schedule: Schedule,
        guides: &Guides,
        limits: &Limits,
    ) -> Result<Guidance, Reason> {
        let (labels, budget) = (self.demands().labels(start), Budget::new(limits));
        let sample =
            |tables, samples| self.tree_size(tables, &labels, bound, samples, &mut budget.meter());
        let (mut size, mut tables) = (sample(None, 1)?, None);
        if size.nodes() < LEAST_SIZE {
            return Ok(Guidance::Plain);
        }
        for (tier, cost) in self.shelf.guide_tiers(guides.table_memory(), guides.time) {
            let pays = size.nodes() >= 2.0 * cost as f64;
            if tables.is_some_and(|held: &Tables| held.rank() >= tier || !pays) {
                break;
            }
            match guides.tables.iter().find(|(known, _)| *known == tier) {
                None => return Ok(Guidance::Needs(Need::Tables(tier))),
                Some((_, None)) => break,
                Some((_, known)) => tables = known.as_ref(),
            }
            size = sample(tables, 1)?;
            let samples = (size.nodes() / NODES_PER_SAMPLE) as usize;
            if samples > 1 {
                size = sample(tables, samples.min(guides.most_samples()))?;
            }
        }
        // A batch pools its time, and may build tables that the limit denies a guide. These save more
        // than looking ahead does.
        let untimed = self.shelf.guide_tiers(guides.table_memory(), None);
        let is_held_back = untimed.into_iter().any(|(_, cost)| {
            !guides.has_time_to_build(cost) && size.nodes() >= (cost / MAX_FORESIGHT) as f64
        });
        if tables.is_none() || size.nodes() < LEAST_GUIDED_SIZE || is_held_back {
            return Ok(Guidance::Plain);
        }
        let walks = guides.walks(size.nodes());
        let Some(automaton) = self.automata.get(&walks) else {
            return Ok(Guidance::Needs(Need::Automaton(walks)));
        };
        let resources = SearchResources {
            tables: tables.cloned(),
            automaton: Some(automaton.value),
            guides: Guides::default(),
        };
        let look_ahead = LookAhead { reach: size.quantile(NEAR_SHARE), margin: schedule.step };
        Ok(Guidance::Ahead(Guide { resources, look_ahead }))
    }

    fn tree_size(
        &self,
        tables: Option<&Tables>,
        start: &[u16],
        bound: u32,
        samples: usize,
        meter: &mut Meter,
    ) -> Result<TreeSize, Reason> {
        macro_rules! sample {
            ($packing:ty, $estimate:expr) => {{
                let board = self.puzzle.board();
                TreeSize::sample::<$packing, _>(board, $estimate, start, bound, samples, meter)
            }};
        }
        match tables.map(|tables| &tables.estimate) {
            None => sample!(Packed64, self.distances()),
            Some(Lookup::MaxOfPartitions(tables)) => sample!(Packed25, &**tables),
            Some(Lookup::Compact(tables)) if start.len() <= Packed25::CELLS => {
                sample!(Packed25, &**tables)
            }
            Some(Lookup::Compact(tables)) => sample!(Packed64, &**tables),
        }
    }
}

#[cfg(test)]
mod tests {
    use puzzle_graph::Strategy;

    use super::super::Growth;
    use super::*;
    use crate::{Goal, Puzzle};

    /// The first few bounds of a hard position whose iterations look ahead under these limits.
    fn guided_bounds(limits: &Limits, most: usize) -> Vec<u32> {
        let puzzle = Puzzle::with_goal("4x5".parse().unwrap(), Goal::Last).unwrap();
        let start = puzzle.scrambles(3).next().unwrap();
        let (engine, unlimited) = (Engine::new(puzzle.into()), Limits::new());
        let mut growth = Growth::new(&engine, Some(Strategy::Ida), limits);
        let schedule = engine.schedule(&start, &growth.resources().guides).unwrap();
        let is_guided = |&bound: &u32| loop {
            let guides = &growth.resources().guides;
            match engine.guidance(&start, bound, schedule, guides, &unlimited).unwrap() {
                Guidance::Needs(need) => growth.meet(need, &unlimited).unwrap(),
                guidance => break matches!(guidance, Guidance::Ahead(_)),
            }
        };
        (schedule.first..100).step_by(2).filter(is_guided).take(most).collect()
    }

    #[test]
    fn an_iteration_too_large_for_the_tables_that_time_allows_gets_no_guide() {
        let within = |millis| Limits::new().max_time(Duration::from_millis(millis));
        let hurried = guided_bounds(&within(300), usize::MAX);
        let leisurely = guided_bounds(&within(3_600_000), hurried.len() + 1);
        assert!(hurried.len() < leisurely.len() && leisurely.starts_with(&hurried), "{hurried:?}");
    }
}
