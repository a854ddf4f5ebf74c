//! Searches that pause.

use std::fmt;
use std::time::Duration;

use crate::strategies::{BestFirst, BreadthFirst, Stop, Total};
use crate::{Blind, Budget, Error, Heuristic, Meter, ReportOf, Search, Space, Stats};

/// A search that the caller advances a little at a time, such as once a frame.
///
/// It ends with the very report of an unbroken run. Its clock runs only while it advances, but a
/// [`Budget`] that it spends from runs on. To keep one in a struct, box the goal test `G`.
///
/// ```
/// use puzzle_graph::{Search, UnitFn};
///
/// let space = UnitFn::new(|&n: &u32| [n + 1, n * 2]);
/// let mut stepper = Search::new(&space, 1).bfs_stepper(|&n| n == 1000)?;
/// let report = loop {
///     if let Some(report) = stepper.advance(100)? {
///         break report;
///     }
///     // Draw a frame.
/// };
/// assert_eq!(report.solution().unwrap().cost(), 14);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[must_use = "a stepper does nothing until it is advanced"]
pub struct Stepper<'a, S: Space, G, H: Heuristic<S> = Blind> {
    search: Search<'a, S>,
    is_goal: G,
    engine: Engine<'a, S, H>,
    stats: Stats,
    ended: Option<Result<ReportOf<S>, Error>>,
}

#[allow(
    clippy::large_enum_variant,
    reason = "a stepper has one, and a box would be followed for each node"
)]
enum Engine<'a, S: Space, H: Heuristic<S>> {
    Breadth(BreadthFirst<'a, S>),
    Best(BestFirst<'a, S, H, Total>),
}

#[allow(clippy::missing_errors_doc, reason = "each fails as `Search::meter` does")]
impl<'a, S: Space> Search<'a, S> {
    /// [`Search::bfs`] as a [`Stepper`].
    pub fn bfs_stepper<G: FnMut(&S::State) -> bool>(
        &self,
        is_goal: G,
    ) -> Result<Stepper<'a, S, G>, Error> {
        Ok(self.stepper(is_goal, Engine::Breadth(BreadthFirst::new(self)?)))
    }

    /// [`Search::dijkstra`] as a [`Stepper`].
    pub fn dijkstra_stepper<G: FnMut(&S::State) -> bool>(
        &self,
        is_goal: G,
    ) -> Result<Stepper<'a, S, G>, Error> {
        self.astar_stepper(is_goal, Blind)
    }

    /// [`Search::astar_with`] as a [`Stepper`], which keeps the heuristic or a reference to it.
    pub fn astar_stepper<G: FnMut(&S::State) -> bool, H: Heuristic<S>>(
        &self,
        is_goal: G,
        heuristic: H,
    ) -> Result<Stepper<'a, S, G, H>, Error> {
        Ok(self.stepper(is_goal, Engine::Best(BestFirst::new(self, heuristic, Total)?)))
    }

    fn stepper<G, H: Heuristic<S>>(
        &self,
        is_goal: G,
        engine: Engine<'a, S, H>,
    ) -> Stepper<'a, S, G, H> {
        Stepper { search: self.clone(), is_goal, engine, stats: Stats::default(), ended: None }
    }
}

impl<S: Space, G: FnMut(&S::State) -> bool, H: Heuristic<S>> Stepper<'_, S, G, H> {
    /// Expands at most `nodes` states. It gives `None` until the search has ended, and from then
    /// on its report.
    ///
    /// # Errors
    /// Those of the unbroken search.
    pub fn advance(&mut self, nodes: u64) -> Result<Option<ReportOf<S>>, Error> {
        let mut turns = 0..nodes;
        self.resume(&mut |_| turns.next().is_none())
    }

    /// [`Stepper::advance`] by at least one state, until `time` has passed. The expansion that
    /// doubles the table of states takes time in proportion to their number.
    ///
    /// # Errors
    /// Those of the unbroken search.
    pub fn advance_for(&mut self, time: Duration) -> Result<Option<ReportOf<S>>, Error> {
        let (until, mut is_first) = (self.stats.elapsed.saturating_add(time), true);
        self.resume(&mut |clock| !std::mem::take(&mut is_first) && clock.elapsed() >= until)
    }

    /// What the search has spent so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn resume(
        &mut self,
        pause: &mut dyn FnMut(&Budget) -> bool,
    ) -> Result<Option<ReportOf<S>>, Error> {
        if self.ended.is_none() {
            let (search, is_goal, clock) =
                (&self.search, &mut self.is_goal, self.engine.meter().budget.clone());
            clock.resume_at(self.stats.elapsed);
            let stop = match &mut self.engine {
                Engine::Breadth(bfs) => bfs.run(search, is_goal, || pause(&clock)),
                Engine::Best(astar) => astar.run(&search.starts, is_goal, || pause(&clock)),
            };
            self.stats = self.engine.meter().stats();
            self.ended = match &self.engine {
                _ if matches!(stop, Ok(Stop::Paused)) => None,
                Engine::Breadth(bfs) => Some(bfs.report(search, stop)),
                Engine::Best(astar) => Some(astar.report(search, stop)),
            };
        }
        self.ended.clone().transpose()
    }
}

impl<S: Space, H: Heuristic<S>> Engine<'_, S, H> {
    fn meter(&self) -> &Meter {
        match self {
            Self::Breadth(bfs) => &bfs.meter,
            Self::Best(astar) => &astar.meter,
        }
    }
}

impl<S: Space, G, H: Heuristic<S>> fmt::Debug for Stepper<'_, S, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("stats", &self.stats).finish_non_exhaustive()
    }
}
