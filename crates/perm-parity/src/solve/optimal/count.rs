//! Counting the shortest solutions, with the best heuristic that a solver holds.

use puzzle_graph::parts::all_shortest_paths;
use puzzle_graph::{Error, Heuristic, Limits, Search};

use super::Engine;
#[cfg(feature = "tables")]
use super::shelf::Lookup;
use crate::Position;
use crate::solve::space::{Demands, Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace};

impl Engine {
    /// The fewest moves from a solvable start, and how many solutions have them.
    #[inline]
    pub(crate) fn count(&self, start: &Position, limits: &Limits) -> Result<(u32, u128), Error> {
        match self.puzzle.board().cell_count() {
            cells if cells <= Packed16::CELLS => self.count_as::<Packed16>(start, limits),
            cells if cells <= Packed25::CELLS => self.count_as::<Packed25>(start, limits),
            cells if cells <= Packed64::CELLS => self.count_as::<Packed64>(start, limits),
            _ => self.count_by::<PackedHeap>(
                self.demands(),
                &self.distances().clone(),
                start,
                limits,
            ),
        }
    }

    fn count_as<P: Packed>(&self, start: &Position, limits: &Limits) -> Result<(u32, u128), Error> {
        #[cfg(feature = "tables")]
        if let Some(tables) = self.shelf.cached().first() {
            let limits =
                &limits.clone().max_memory(limits.memory_limit().saturating_sub(tables.bytes()));
            return match &tables.estimate {
                Lookup::Compact(own) => self.count_by::<P>(&tables.demands, &**own, start, limits),
                Lookup::MaxOfPartitions(own) => {
                    self.count_by::<Packed25>(&tables.demands, &**own, start, limits)
                }
            };
        }
        self.count_by::<P>(self.demands(), self.distances(), start, limits)
    }

    fn count_by<P: Packed>(
        &self,
        demands: &Demands,
        heuristic: &impl Heuristic<PackedSpace<P>>,
        start: &Position,
        limits: &Limits,
    ) -> Result<(u32, u128), Error> {
        let relabelled = demands.relabelled(&self.puzzle);
        let space =
            PackedSpace::fitting(relabelled.map_or_else(|| self.puzzle.clone(), Into::into));
        let search = Search::new(&space, P::pack(&demands.labels(start))).limits(limits.clone());
        let paths = all_shortest_paths(&search, demands.test(), heuristic)?;
        Ok((paths.cost().unwrap_or(0), paths.total()?))
    }
}
