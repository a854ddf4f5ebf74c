//! Picks the types that one search is compiled for, and runs it.

use std::borrow::Cow;
use std::sync::Arc;

use puzzle_graph::{Budget, Heuristic, Limits, Report, ReportOf, Search, Space, Strategy};

use crate::solve::space::{
    Automaton, Packed, Packed16, Packed25, Packed64, PackedDistance, PackedHeap, PackedSpace,
    PrunedSpace, Slide,
};
use crate::solve::tables::{MaxOfPartitions, PatternDatabase};
use crate::{Move, Position, Puzzle};

pub(crate) type Found = Result<Report<(), Move, u32>, puzzle_graph::Error>;

#[derive(Clone, Debug)]
pub(super) enum Tables {
    Additive(Arc<PatternDatabase>),
    MaxOfPartitions(Arc<MaxOfPartitions>),
}

/// What a search runs with. The default is summed distances, and no move straight back.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchResources {
    pub(super) tables: Option<Tables>,
    pub(super) automaton: Option<Automaton>,
}

impl SearchResources {
    pub(crate) fn bytes(&self) -> u64 {
        let tables = match &self.tables {
            Some(Tables::Additive(database)) => database.bytes(),
            Some(Tables::MaxOfPartitions(partitions)) => partitions.bytes(),
            None => 0,
        };
        tables + self.automaton.as_ref().map_or(0, Automaton::bytes)
    }
}

/// A search from a solvable start, on a board that a [`PackedHeap`] holds.
pub(super) struct Query<'a> {
    pub(super) puzzle: &'a Arc<Puzzle>,
    pub(super) start: &'a Position,
    pub(super) strategy: Strategy,
    pub(super) distances: &'a PackedDistance,
    pub(super) tables: Option<&'a Tables>,
    /// For IDA\*, wherever the puzzle allows one.
    pub(super) automaton: Option<&'a Automaton>,
    pub(super) limits: &'a Limits,
}

impl Query<'_> {
    pub(super) fn run(&self) -> Found {
        let cells = self.puzzle.board().cell_count();
        match self.tables {
            Some(Tables::MaxOfPartitions(partitions)) => self.guided::<Packed25, _>(&**partitions),
            _ if cells > Packed64::CELLS => self.on_large_board(),
            // IDA* stores few states, so one packing serves all boards with several blanks.
            _ if self.strategy == Strategy::Ida && self.automaton.is_none() => {
                self.ida(&self.space::<Packed64>(), &self.space(), self.distances)
            }
            _ if cells <= Packed16::CELLS => self.on_small_board::<Packed16>(),
            _ if cells <= Packed25::CELLS => self.on_small_board::<Packed25>(),
            _ => self.on_small_board::<Packed64>(),
        }
    }

    fn on_small_board<P: Packed>(&self) -> Found {
        match self.tables {
            Some(Tables::Additive(database)) => self.guided::<P, _>(&**database),
            _ => self.guided::<P, _>(self.distances),
        }
    }

    /// The tokens' distances can take as much memory as the search, so they end with it.
    fn on_large_board(&self) -> Found {
        let (space, budget) = (self.space::<PackedHeap>(), Budget::new(self.limits));
        let (mut distances, mut meter) = (Cow::Borrowed(self.distances), budget.meter());
        let mut limits = budget.limits();
        if distances.is_lazy() {
            let prepared = distances.to_mut().prepare(&space.pack_solvable(self.start), &mut meter);
            prepared
                .map_err(|reason| puzzle_graph::Error::GaveUp { reason, stats: meter.stats() })?;
            // A stored state is as large as the row that its last move may add.
            let half = limits.memory_limit() / 2;
            limits = limits.max_memory(half);
        }
        let query = Query { limits: &limits, ..*self };
        match self.strategy {
            Strategy::Ida => query.ida(&space, &space, &*distances),
            _ => query.storing(&space, &*distances),
        }
    }

    fn guided<P: Packed, H>(&self, heuristic: &H) -> Found
    where
        H: Heuristic<PackedSpace<P>> + Heuristic<PrunedSpace<P>, Memo: Send> + Sync,
    {
        let space = self.space::<P>();
        match self.automaton {
            Some(automaton) => self.ida(&space.pruned_by(automaton.clone()), &space, heuristic),
            None => self.storing(&space, heuristic),
        }
    }

    fn ida<P: Packed, S: Space<State = P, Move = Slide, Cost = u32> + Sync>(
        &self,
        space: &S,
        plain: &PackedSpace<P>,
        heuristic: &(impl Heuristic<S, Memo: Send> + Sync),
    ) -> Found {
        let search =
            Search::new(space, plain.pack_solvable(self.start)).limits(self.limits.clone());
        #[cfg(feature = "parallel")]
        return unpacked::<P>(search.parallel_ida_with(equal_to(plain.goal()), heuristic));
        #[cfg(not(feature = "parallel"))]
        unpacked::<P>(search.ida_with(equal_to(plain.goal()), heuristic))
    }

    /// The strategies that store states. [`Search::run_to`] would compile IDA\* a second time.
    fn storing<P: Packed>(
        &self,
        space: &PackedSpace<P>,
        heuristic: &impl Heuristic<PackedSpace<P>>,
    ) -> Found {
        let search =
            Search::new(space, space.pack_solvable(self.start)).limits(self.limits.clone());
        let is_goal = equal_to(space.goal());
        unpacked::<P>(match self.strategy {
            Strategy::AStar => search.astar_with(is_goal, heuristic),
            Strategy::Weighted(weight) => search.weighted_astar_with(weight, is_goal, heuristic),
            Strategy::Beam(width) => search.beam_with(width, is_goal, heuristic),
            Strategy::Bfs => search.bfs(is_goal),
            Strategy::Dijkstra => search.dijkstra(is_goal),
            Strategy::Bidirectional => search.bidirectional(space.goal()),
            other => Err(puzzle_graph::Error::UnknownStrategy(other.to_string())),
        })
    }

    fn space<P: Packed>(&self) -> PackedSpace<P> {
        PackedSpace::fitting(Arc::clone(self.puzzle))
    }
}

/// A closure whose type names no heuristic, so that blind strategies are compiled once for all.
fn equal_to<P: Packed>(goal: P) -> impl Fn(&P) -> bool + Sync {
    move |state| *state == goal
}

fn unpacked<P: Packed>(report: Result<ReportOf<PackedSpace<P>>, puzzle_graph::Error>) -> Found {
    Ok(report?.map(|_| (), Move::from))
}
