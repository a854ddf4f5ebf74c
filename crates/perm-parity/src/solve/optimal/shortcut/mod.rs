//! A beam before each large iteration of IDA\*.
//!
//! Most nodes of IDA\* are in its last iteration, which is needless once any solution within that
//! bound is known. A beam that drops every node past the bound often finds one, for a small share of
//! the work.
//!
//! A beam's solution is seldom that of IDA\*, so whether it finds one must not depend on the tables
//! that the search happens to have. Its width and its own tables follow from the position, the
//! bound, the settings and the limits alone: it samples the iteration under summed distances, and
//! climbs to larger tables while the sample says that they would pay.

mod guide;
mod tree_size;

use std::time::Duration;

use puzzle_graph::{Budget, Limits, Reason};

use self::guide::TableGuide;
use self::tree_size::tree_size;
use super::engine::Engine;
use super::shelf::{Lookup, Tables};
use crate::solve::short::beam::{self, Effort, Guide, Problem};
use crate::solve::space::{Packed, Packed16, Packed25, Packed64, Packing};
use crate::solve::tables::branching;
use crate::{BLANK, Cell, Move, Position};

/// An iteration is sampled once there are so many walks as long as its bound.
const LEAST_WALKS: f64 = (1_u64 << 48) as f64;
/// The tables of a small board can make all but the largest iterations take less time than a
/// sample. There, so many walks must be as long as the moves that the bound has to spare.
const LEAST_SPARE_WALKS: f64 = (1 << 26) as f64;
/// The size under summed distances from which a beam is considered.
const LEAST_SIZE: f64 = (1 << 25) as f64;
/// A beam aims at one node for so many of the iteration's. Each takes about four times as long.
const NODES_PER_BEAM_NODE: f64 = 48.0;
/// A narrower beam hardly ever finds a shortest solution.
const LEAST_BEAM_NODES: f64 = 30_000.0;
/// Past this size, an iteration is worth a finer sample.
const FINELY_SAMPLED: f64 = (1 << 27) as f64;

/// What came of the beam before an iteration.
pub(crate) enum Shortcut {
    Found(Vec<Move>),
    /// The iteration must run.
    Missed,
    /// It must wait for the planner's tables of this tier.
    Needs(usize),
}

/// The tables that one call's beams have asked for, and the limits that they go by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Guides {
    /// The caller's, whatever is spent or shared.
    pub(super) memory: u64,
    pub(super) time: Option<Duration>,
    /// By tier. `None` is for tables that proved too large.
    pub(super) tables: Vec<(usize, Option<Tables>)>,
}

impl Guides {
    /// With less memory, no beam is wide enough.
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

    /// What a beam may take. Tables always leave it that much.
    fn beam_memory(&self) -> u64 {
        self.memory / 5
    }
}

impl Engine {
    /// The least bound that may get a beam, if any does.
    pub(crate) fn first_beam_bound(&self, start: &Position, guides: &Guides) -> Option<u32> {
        let (puzzle, board) = (&self.puzzle, self.puzzle.board());
        let has_beams = self.strategy.is_none()
            && self.allows_tables()
            && guides.memory >= Guides::LEAST_MEMORY
            && puzzle.has_distinct_tokens()
            && !puzzle.is_partial();
        let state = has_beams.then(|| Packed64::pack(&self.demands().labels(start)))?;
        let distance: u32 = self.distances().terms(&state).map(|(_, distance)| distance).sum();
        let branching = branching(board);
        let moves_for = |least: f64| {
            let walks = std::iter::successors(Some(1.0), |walks| Some(walks * branching));
            Some(walks.take(1 << 10).position(|walks| walks >= least)? as u32)
        };
        if board.cell_count() <= Packed16::CELLS {
            Some(distance + moves_for(LEAST_SPARE_WALKS)?)
        } else {
            moves_for(LEAST_WALKS)
        }
    }

    /// Looks for a solution of at most `bound` moves, where none has fewer.
    pub(crate) fn shortcut(
        &self,
        start: &Position,
        bound: usize,
        guides: &Guides,
        limits: &Limits,
    ) -> Result<Shortcut, Reason> {
        let (board, labels) = (self.puzzle.board(), self.demands().labels(start));
        let (budget, blank) = (Budget::new(limits), start.blanks().next().unwrap_or(Cell::new(0)));
        let sample = |tables: Option<&Tables>, samples| {
            let mut guide = self.guide(tables, &labels);
            tree_size(board, blank, bound, samples, &mut *guide, &mut budget.meter())
        };
        let (mut size, mut tables) = (sample(None, 1)?, None);
        if size < LEAST_SIZE {
            return Ok(Shortcut::Missed);
        }
        for (tier, cost) in self.shelf.guide_tiers(guides.table_memory(), guides.time) {
            if tables.is_some_and(|held: &Tables| held.rank() >= tier || size < 2.0 * cost as f64) {
                break;
            }
            match guides.tables.iter().find(|(known, _)| *known == tier) {
                None => return Ok(Shortcut::Needs(tier)),
                Some((_, None)) => break,
                Some((_, known)) => tables = known.as_ref(),
            }
            size = sample(tables, 1)?;
            if size > FINELY_SAMPLED {
                size = sample(tables, 16)?;
            }
        }
        let nodes = size / NODES_PER_BEAM_NODE;
        if tables.is_none() || nodes < LEAST_BEAM_NODES {
            return Ok(Shortcut::Missed);
        }
        let memory = guides.beam_memory();
        let problem = Problem { board, homes: self.homes(start), bound: bound + 1 };
        // The guide holds about as much of each node as the beam does.
        let effort = Effort::new(nodes as u64, memory / 5 * 2);
        let own = Budget::new(&budget.limits().max_memory(memory));
        match beam::solve(&problem, &mut *self.guide(tables, &labels), effort, own.meter()) {
            Ok(moves) => Ok(moves.map_or(Shortcut::Missed, Shortcut::Found)),
            Err(Reason::MaxMemory) if limits.memory_limit() >= memory => Ok(Shortcut::Missed),
            Err(reason) => Err(reason),
        }
    }

    fn guide<'a>(&'a self, tables: Option<&'a Tables>, start: &[u16]) -> Box<dyn Guide + 'a> {
        match tables.map(|tables| &tables.estimate) {
            None => Box::new(TableGuide::<Packed64, _>::new(self.distances(), start)),
            Some(Lookup::MaxOfPartitions(tables)) => {
                Box::new(TableGuide::<Packed25, _>::new(&**tables, start))
            }
            Some(Lookup::Compact(tables)) if start.len() <= Packed25::CELLS => {
                Box::new(TableGuide::<Packed25, _>::new(&**tables, start))
            }
            Some(Lookup::Compact(tables)) => {
                Box::new(TableGuide::<Packed64, _>::new(&**tables, start))
            }
        }
    }

    /// The goal cell of the token on each cell.
    fn homes(&self, start: &Position) -> Vec<Option<Cell>> {
        let (board, goal) = (self.puzzle.board(), self.puzzle.goal().tokens());
        let home = |&token| board.cells().find(|&cell| token != BLANK && goal[cell] == token);
        start.tokens().iter().map(home).collect()
    }
}
