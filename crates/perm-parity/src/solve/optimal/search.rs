//! Picks the types that one search is compiled for, and runs it.

use std::sync::Arc;

use puzzle_graph::{Budget, Heuristic, Limits, Report, ReportOf, Search, Space, Strategy};

use crate::solve::space::{
    Automaton, Packed, Packed16, Packed25, Packed64, PackedDistance, PackedHeap, PackedSpace, Slide,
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

/// Calls a method of `query` with the smallest packing that holds its board.
macro_rules! with_packing {
    ($query:expr, $method:ident($($argument:expr)?), $large:ty) => {
        match $query.puzzle.board().cell_count() {
            cells if cells <= Packed16::CELLS => $query.$method::<Packed16>($($argument)?),
            cells if cells <= Packed25::CELLS => $query.$method::<Packed25>($($argument)?),
            cells if cells <= Packed64::CELLS => $query.$method::<Packed64>($($argument)?),
            _ => $query.$method::<$large>($($argument)?),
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
            _ if query.strategy == Strategy::Ida => query.plain_ida::<Packed64>(),
            Some(Tables::MaxOfPartitions(partitions)) => query.other::<Packed25>(&**partitions),
            Some(Tables::Additive(database)) => with_packing!(query, other(&**database), Packed64),
            None => with_packing!(query, other(query.distances), PackedHeap),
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
        let (start, mut meter) =
            (self.space::<PackedHeap>().pack_solvable(self.start), budget.meter());
        if let Err(reason) = distances.prepare(&start, &mut meter) {
            return Err(puzzle_graph::Error::GaveUp { reason, stats: meter.stats() });
        }
        // A stored state is as large as the row of distances that its last move may add.
        let limits = &budget.limits().max_memory(budget.limits().memory_limit() / 2);
        Query { distances, limits, ..*self }.dispatch(others)
    }

    fn dispatch(&self, OtherStrategies(others): OtherStrategies) -> Found {
        let is_large = self.puzzle.board().cell_count() > Packed64::CELLS;
        match (self.strategy, self.automaton, self.tables) {
            (Strategy::Ida, Some(automaton), Some(Tables::MaxOfPartitions(partitions))) => {
                let space = self.space::<Packed25>();
                self.ida(&space.pruned_by(automaton.clone()), &space, &**partitions)
            }
            (Strategy::Ida, Some(automaton), _) => {
                with_packing!(self, pruned_ida(automaton), Packed64)
            }
            (Strategy::Ida, None, _) if is_large => self.plain_ida::<PackedHeap>(),
            (Strategy::AStar, _, None) | (Strategy::Bidirectional, _, _) => {
                with_packing!(self, astar_or_bidirectional(), PackedHeap)
            }
            _ => others(self),
        }
    }

    fn pruned_ida<P: Packed>(&self, automaton: &Automaton) -> Found {
        let plain = self.space::<P>();
        let space = plain.pruned_by(automaton.clone());
        match self.tables {
            Some(Tables::Additive(database)) => self.ida(&space, &plain, &**database),
            _ => self.ida(&space, &plain, self.distances),
        }
    }

    /// IDA\* stores few states, so one packing serves all small boards with several blanks.
    fn plain_ida<P: Packed>(&self) -> Found {
        let space = self.space::<P>();
        self.ida(&space, &space, self.distances)
    }

    fn ida<P: Packed, S: Space<State = P, Move = Slide, Cost = u32> + Sync>(
        &self,
        space: &S,
        plain: &PackedSpace<P>,
        heuristic: &(impl Heuristic<S, Memo: Send> + Sync),
    ) -> Found {
        let search = self.search(space, plain);
        #[cfg(feature = "parallel")]
        return unpacked::<P>(search.parallel_ida_with(equal_to(plain.goal()), heuristic));
        #[cfg(not(feature = "parallel"))]
        unpacked::<P>(search.ida_with(equal_to(plain.goal()), heuristic))
    }

    fn astar_or_bidirectional<P: Packed>(&self) -> Found {
        let space = self.space::<P>();
        let search = self.search(&space, &space);
        unpacked::<P>(match self.strategy {
            Strategy::AStar => search.astar_with(equal_to(space.goal()), self.distances),
            _ => search.bidirectional(space.goal()),
        })
    }

    /// [`Search::run_to`] would compile IDA\* a second time.
    fn other<P: Packed>(&self, heuristic: &impl Heuristic<PackedSpace<P>>) -> Found {
        let space = self.space::<P>();
        let (search, is_goal) = (self.search(&space, &space), equal_to(space.goal()));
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
        PackedSpace::fitting(Arc::clone(self.puzzle))
    }

    fn search<'s, P: Packed, S: Space<State = P>>(
        &self,
        space: &'s S,
        plain: &PackedSpace<P>,
    ) -> Search<'s, S> {
        Search::new(space, plain.pack_solvable(self.start)).limits(self.limits.clone())
    }
}

/// A closure whose type names no heuristic, so that blind strategies are compiled once for all.
fn equal_to<P: Packed>(goal: P) -> impl Fn(&P) -> bool + Sync {
    move |state| *state == goal
}

fn unpacked<P: Packed>(report: Result<ReportOf<PackedSpace<P>>, puzzle_graph::Error>) -> Found {
    Ok(report?.map(|_| (), Move::from))
}
