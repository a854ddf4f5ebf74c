//! Picks the types that one search is compiled for, and runs it.

use std::sync::Arc;

use puzzle_graph::{Budget, Heuristic, Limits, Report, ReportOf, Search, Space, Strategy};

use super::look_ahead::Bounds;
use super::shelf::Tables;
#[cfg(feature = "tables")]
use super::{guide::Guides, look_ahead::Charged, shelf::Lookup};
use crate::solve::space::{
    Automaton, Demands, Packed, Packed16, Packed25, Packed64, PackedDistance, PackedHeap,
    PackedSpace, Packing, PrunedSpace, Slide,
};
use crate::{Move, Puzzle};

pub(crate) type Found = Result<Report<(), Move, u32>, puzzle_graph::Error>;

/// What a search runs with. The default is summed distances, and no move straight back.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchResources {
    pub(super) tables: Option<Tables>,
    pub(super) automaton: Option<Automaton>,
    #[cfg(feature = "tables")]
    pub(crate) guides: Guides,
}

impl SearchResources {
    pub(crate) fn bytes(&self) -> u64 {
        let tables = self.tables.as_ref().map_or(0, Tables::bytes);
        #[cfg(feature = "tables")]
        let tables = tables + self.guides.bytes_beside(self.tables.as_ref());
        tables + self.automaton.as_ref().map_or(0, Automaton::bytes)
    }

    /// Whether these have the stronger tables.
    #[cfg(feature = "tables")]
    pub(crate) fn outrank(&self, other: &Self) -> bool {
        self.tables.as_ref().map(Tables::rank) > other.tables.as_ref().map(Tables::rank)
    }
}

/// A search from a solvable start, on a board that a [`PackedHeap`] holds.
pub(super) struct Query<'a> {
    pub(super) puzzle: &'a Arc<Puzzle>,
    pub(super) demands: &'a Demands,
    /// The label on each cell.
    pub(super) start: &'a [u16],
    pub(super) strategy: Strategy,
    /// For IDA\*.
    pub(super) bounds: Bounds,
    pub(super) distances: &'a PackedDistance,
    pub(super) tables: Option<&'a Tables>,
    /// For IDA\*, wherever the puzzle allows one.
    pub(super) automaton: Option<&'a Automaton>,
    pub(super) limits: &'a Limits,
}

/// Calls a method of `query` with the smallest packing that holds its board.
macro_rules! with_packing {
    ($query:expr, $method:ident($($argument:expr),*), $large:ty) => {
        match $query.puzzle.board().cell_count() {
            cells if cells <= Packed16::CELLS => $query.$method::<Packed16>($($argument),*),
            cells if cells <= Packed25::CELLS => $query.$method::<Packed25>($($argument),*),
            cells if cells <= Packed64::CELLS => $query.$method::<Packed64>($($argument),*),
            _ => $query.$method::<$large>($($argument),*),
        }
    };
}

/// The searches that a solver runs only if a caller names their strategy.
///
/// They are most of the searches that there are to compile. As only `#[inline]` functions lead
/// here, they are compiled for the programs that name a strategy, and not with this crate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OtherStrategies(fn(&Query<'_>) -> Found);

impl OtherStrategies {
    pub(crate) const LEFT_OUT: Self = Self(|query| Err(query.unknown_strategy()));

    #[inline]
    pub(crate) fn compiled() -> Self {
        Self(|query| match query.tables {
            #[cfg(feature = "tables")]
            Some(tables) => match &tables.estimate {
                Lookup::MaxOfPartitions(partitions) => query.other::<Packed25>(&**partitions),
                Lookup::Compact(database) => with_packing!(query, other(&**database), Packed64),
            },
            _ => with_packing!(query, other(query.distances), PackedHeap),
        })
    }
}

impl Query<'_> {
    pub(super) fn run(&self, others: OtherStrategies) -> Found {
        if !self.distances.is_lazy() {
            return self.dispatch(others);
        }
        // These distances can take as much memory as the search, so they end with it.
        let (distances, budget) = (&self.distances.clone(), Budget::new(self.limits));
        let (start, mut meter) = (PackedHeap::pack(self.start), budget.meter());
        if let Err(reason) = distances.prepare(&start, &mut meter) {
            return Err(puzzle_graph::Error::GaveUp { reason, stats: meter.stats() });
        }
        // A stored state is as large as the row of distances that its last move may add.
        let limits = &budget.limits().max_memory(budget.limits().memory_limit() / 2);
        Query { distances, limits, ..*self }.dispatch(others)
    }

    fn dispatch(&self, OtherStrategies(others): OtherStrategies) -> Found {
        let cells = self.puzzle.board().cell_count();
        match (self.strategy, self.automaton, self.tables) {
            #[cfg(feature = "tables")]
            (Strategy::Ida, Some(automaton), Some(tables)) => {
                let look_ahead = self.bounds.look_ahead.unwrap_or_default();
                match &tables.estimate {
                    Lookup::Compact(database) => {
                        let estimate = &Charged(&**database, look_ahead);
                        with_packing!(self, pruned_ida(automaton, estimate), Packed64)
                    }
                    Lookup::MaxOfPartitions(partitions) => {
                        self.pruned_ida::<Packed25>(automaton, &Charged(&**partitions, look_ahead))
                    }
                }
            }
            (Strategy::Ida, Some(automaton), _) => {
                with_packing!(self, pruned_ida(automaton, self.distances), Packed64)
            }
            // It stores few states, so one packing serves all small boards with several blanks.
            (Strategy::Ida, None, _) if cells <= Packed64::CELLS => {
                self.ida(&self.space::<Packed64>(), self.distances)
            }
            (Strategy::Ida, None, _) => self.ida(&self.space::<PackedHeap>(), self.distances),
            (Strategy::AStar, _, None) | (Strategy::Bidirectional, _, _) => {
                with_packing!(self, astar_or_bidirectional(), PackedHeap)
            }
            _ => others(self),
        }
    }

    fn pruned_ida<P: Packed>(
        &self,
        automaton: &Automaton,
        heuristic: &(impl Heuristic<PrunedSpace<P>, Memo: Send> + Sync),
    ) -> Found {
        self.ida(&self.space::<P>().pruned_by(automaton.clone()), heuristic)
    }

    fn ida<P: Packed, S: Space<State = P, Move = Slide, Cost = u32> + Sync>(
        &self,
        space: &S,
        heuristic: &(impl Heuristic<S, Memo: Send> + Sync),
    ) -> Found {
        let Bounds { least, most, look_ahead } = self.bounds;
        let first = if look_ahead.is_some() { most } else { least };
        let search = self.search(space).min_cost(least).first_bound(first).max_cost(most);
        #[cfg(feature = "parallel")]
        return unpacked::<P>(search.parallel_ida_with(self.demands.test(), heuristic));
        #[cfg(not(feature = "parallel"))]
        unpacked::<P>(search.ida_with(self.demands.test(), heuristic))
    }

    fn astar_or_bidirectional<P: Packed>(&self) -> Found {
        let space = self.space::<P>();
        unpacked::<P>(match self.strategy {
            Strategy::AStar => self.search(&space).astar_with(self.demands.test(), self.distances),
            _ => self.search(&space).bidirectional(space.goal()),
        })
    }

    /// [`Search::run_to`] would compile IDA\* a second time.
    fn other<P: Packed>(&self, heuristic: &impl Heuristic<PackedSpace<P>>) -> Found {
        let space = self.space::<P>();
        let (search, is_goal) = (self.search(&space), self.demands.test());
        unpacked::<P>(match self.strategy {
            Strategy::AStar => search.astar_with(is_goal, heuristic),
            Strategy::Weighted(weight) => search.weighted_astar_with(weight, is_goal, heuristic),
            Strategy::Beam(width) => search.beam_with(width, is_goal, heuristic),
            Strategy::Bfs => search.bfs(is_goal),
            Strategy::Dijkstra => search.dijkstra(is_goal),
            _ => Err(self.unknown_strategy()),
        })
    }

    fn unknown_strategy(&self) -> puzzle_graph::Error {
        puzzle_graph::Error::UnknownStrategy(self.strategy.to_string())
    }

    fn space<P: Packed>(&self) -> PackedSpace<P> {
        let relabelled = self.demands.relabelled(self.puzzle);
        PackedSpace::fitting(relabelled.map_or_else(|| Arc::clone(self.puzzle), Arc::new))
    }

    fn search<'s, S: Space<State: Packed>>(&self, space: &'s S) -> Search<'s, S> {
        Search::new(space, Packing::pack(self.start)).limits(self.limits.clone())
    }
}

fn unpacked<P: Packed>(report: Result<ReportOf<PackedSpace<P>>, puzzle_graph::Error>) -> Found {
    Ok(report?.map(|_| (), Move::from))
}
