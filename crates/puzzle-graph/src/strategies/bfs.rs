use super::Stop;
use super::layers::Layers;
use crate::parts::Halt;
use crate::{Cost, Error, Meter, Reason, ReportOf, Search, Space};

impl<S: Space> Search<'_, S> {
    /// Breadth-first search: the fewest moves, whatever they cost. Its solution is optimal if the
    /// space [has unit costs](Space::has_unit_costs). O(*E*) time and O(*V*) memory.
    ///
    /// # Errors
    /// If a cost on the solution is invalid, or their sum overflows.
    pub fn bfs(&self, mut is_goal: impl FnMut(&S::State) -> bool) -> Result<ReportOf<S>, Error> {
        let mut bfs = BreadthFirst::new(self)?;
        let stop = bfs.run(self, &mut is_goal, || false);
        bfs.report(self, stop)
    }

    /// Records that every solution has one more move than was known.
    pub(super) fn deepen(&self, lower_bound: &mut S::Cost, meter: &mut Meter) -> Result<(), Halt> {
        if self.space.has_unit_costs() {
            meter.set_key(meter.bound);
            *lower_bound = lower_bound.plus(S::Cost::ONE)?;
        }
        meter.bound += 1.0;
        if *lower_bound > self.max_cost { Err(Reason::MaxCost.into()) } else { Ok(()) }
    }
}

pub(crate) struct BreadthFirst<'a, S: Space> {
    pub(crate) layers: Layers<'a, S>,
    pub(crate) meter: Meter,
    lower_bound: S::Cost,
    /// The nodes of the layer being expanded that still wait.
    waiting: usize,
}

impl<'a, S: Space> BreadthFirst<'a, S> {
    pub(crate) fn new(search: &Search<'a, S>) -> Result<Self, Error> {
        let (layers, meter) = (Layers::new(search.space), search.meter()?);
        Ok(Self { layers, meter, lower_bound: S::Cost::ZERO, waiting: 0 })
    }

    /// Expands nodes until a child is a goal, none is left or `pause` says so.
    pub(crate) fn run(
        &mut self,
        search: &Search<'a, S>,
        is_goal: &mut impl FnMut(&S::State) -> bool,
        mut pause: impl FnMut() -> bool,
    ) -> Result<Stop, Halt> {
        if self.layers.store.len() == 0
            && let Some(goal) = self.layers.begin(&search.starts, is_goal, &mut self.meter)?
        {
            return Ok(Stop::Goal(goal));
        }
        while self.layers.width() > 0 {
            if pause() {
                return Ok(Stop::Paused);
            }
            if self.waiting == 0 {
                search.deepen(&mut self.lower_bound, &mut self.meter)?;
                self.waiting = self.layers.width();
            }
            self.waiting -= 1;
            if let Some(goal) = self.layers.advance(1, is_goal, &mut self.meter)? {
                return Ok(Stop::Goal(goal));
            }
        }
        Ok(Stop::Exhausted)
    }

    pub(crate) fn report(
        &self,
        search: &Search<'a, S>,
        stop: Result<Stop, Halt>,
    ) -> Result<ReportOf<S>, Error> {
        let found = stop.and_then(|stop| match stop {
            Stop::Goal(goal) => Ok(Some(self.layers.store.path_to(goal, &self.meter)?)),
            _ => Ok(None),
        });
        let promising = || self.layers.path_to_last_expanded(&self.meter);
        Ok(search.report(found, self.lower_bound, &self.meter)?.with_most_promising(promising))
    }
}
