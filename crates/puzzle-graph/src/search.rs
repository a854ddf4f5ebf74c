use crate::cost::least;
use crate::parts::Halt;
use crate::{
    Budget, Cost, Error, GaveUp, Limits, Meter, Outcome, PathOf, Reason, Report, ReportOf, Space,
};

/// A space, its starts and its limits: everything but the strategy, which is the method called.
///
/// One value can run any number of searches. Each fails with an [`Error`] if a start is not
/// [of the space](Space::contains), a cost or an estimate is negative or NaN, or a sum of them
/// overflows. In the complexities, *V* and *E* count the states and the moves that the search meets.
///
/// ```
/// use puzzle_graph::{Limits, Search, UnitFn};
///
/// let space = UnitFn::new(|&n: &u32| [n + 1, n * 2]);
/// let search = Search::new(&space, 1).limits(Limits::new().max_nodes(10_000));
/// assert_eq!(search.bfs(|&n| n == 100)?.solution().unwrap().cost(), 8);
/// assert!(search.ida(|&n| n == 100, |_| 0)?.is_optimal());
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Search<'a, S: Space> {
    pub(crate) space: &'a S,
    pub(crate) starts: Vec<S::State>,
    pub(crate) limits: Limits,
    pub(crate) max_cost: S::Cost,
    pub(crate) min_cost: S::Cost,
    pub(crate) first_bound: S::Cost,
}

impl<'a, S: Space> Search<'a, S> {
    /// A search from one state, under the default limits.
    pub fn new(space: &'a S, start: S::State) -> Self {
        Self::from_starts(space, [start])
    }

    /// A search from whichever of several states is best.
    pub fn from_starts(space: &'a S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let starts = starts.into_iter().collect();
        Self {
            space,
            starts,
            limits: Limits::new(),
            max_cost: S::Cost::MAX,
            min_cost: S::Cost::ZERO,
            first_bound: S::Cost::ZERO,
        }
    }

    /// Replaces the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Looks only at paths that cost at most this. A search that then finds no goal gives up with
    /// [`Reason::MaxCost`]; whole spaces and enumerations simply end there.
    pub fn max_cost(mut self, cost: S::Cost) -> Self {
        self.max_cost = least(cost, S::Cost::MAX);
        self
    }

    /// Promises that no solution costs less than this, as an earlier search has proven. IDA\* then
    /// begins at this bound; other strategies have no use for it.
    pub fn min_cost(mut self, cost: S::Cost) -> Self {
        self.min_cost = cost;
        self
    }

    /// Makes IDA\* begin at this bound, which may be past the cheapest solution. It then searches
    /// that whole iteration and gives the cheapest that it met, unless one costs no more than
    /// [`Search::min_cost`] or the starts' estimates. At a limit it gives the best so far. Other
    /// strategies have no use for it.
    pub fn first_bound(mut self, bound: S::Cost) -> Self {
        self.first_bound = bound;
        self
    }
}

/// What a strategy of your own needs, with the [`parts`](crate::parts).
impl<'a, S: Space> Search<'a, S> {
    /// The space.
    pub fn space(&self) -> &'a S {
        self.space
    }

    /// The starts.
    pub fn starts(&self) -> &[S::State] {
        &self.starts
    }

    /// What [`Search::max_cost`] has set, or [`Cost::MAX`].
    pub fn cost_limit(&self) -> S::Cost {
        self.max_cost
    }

    /// Starts the clock and the counters of one run.
    ///
    /// # Errors
    /// If a start is foreign, or the limit on cost is invalid.
    pub fn meter(&self) -> Result<Meter, Error> {
        self.validate().map(|()| self.unchecked_meter())
    }

    /// Turns the end of a strategy's loop into its report.
    ///
    /// `found` is a solution, `None` as the proof that there is none, or what halted the loop.
    /// No solution may cost less than `lower_bound`, and one that costs no more is optimal. A
    /// solution past the limit on cost is reported as giving up.
    ///
    /// # Errors
    /// That of `found`; or if the solution does not begin at a start, or the bound is invalid.
    pub fn report(
        &self,
        found: Result<Option<PathOf<S>>, Halt>,
        lower_bound: S::Cost,
        meter: &Meter,
    ) -> Result<ReportOf<S>, Error> {
        let mut lower_bound = S::Cost::ZERO.plus(lower_bound)?;
        if let Ok(Some(path)) = &found {
            lower_bound = least(lower_bound, path.cost());
        }
        let gave_up = move |reason, most_promising| {
            Outcome::GaveUp(GaveUp { reason, lower_bound, most_promising })
        };
        let outcome = match found {
            Ok(Some(path)) if !self.starts.contains(path.start()) => {
                return Err(Error::NotFromStart);
            }
            Ok(Some(path)) if path.cost() > self.max_cost => gave_up(Reason::MaxCost, Some(path)),
            Ok(Some(path)) => Outcome::Found(path),
            Ok(None) => {
                lower_bound = S::Cost::MAX;
                Outcome::NoSolution
            }
            Err(halt) => gave_up(halt.reason().ok_or_else(|| halt.into_error(meter))?, None),
        };
        let cut_off = match &outcome {
            Outcome::GaveUp(why) => Some(why.reason),
            Outcome::Found(path) if path.cost() > lower_bound => meter.budget.exhausted(),
            _ => None,
        };
        Ok(Report { outcome, lower_bound, stats: meter.stats(), ignored_heuristic: false, cut_off })
    }

    /// [`Search::report`] for a strategy that goes on past its first solution. `best` is its
    /// solution, however its loop `ended`; without one, `Ok` proves that there is none.
    ///
    /// # Errors
    /// As for [`Search::report`].
    pub fn report_best(
        &self,
        ended: Result<(), Halt>,
        best: Option<PathOf<S>>,
        lower_bound: S::Cost,
        meter: &Meter,
    ) -> Result<ReportOf<S>, Error> {
        let reason = ended.as_ref().err().and_then(Halt::reason);
        let found =
            if reason.is_some() && best.is_some() { Ok(best) } else { ended.map(|()| best) };
        let mut report = self.report(found, lower_bound, meter)?;
        if !report.is_optimal() {
            report.cut_off = reason.or(report.cut_off);
        }
        Ok(report)
    }

    pub(crate) fn unchecked_meter(&self) -> Meter {
        Meter::new(Budget::new(&self.limits))
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        for cost in [self.max_cost, self.min_cost, self.first_bound] {
            S::Cost::ZERO.plus(cost)?;
        }
        self.starts.iter().try_for_each(|start| self.require_own(start))
    }

    pub(crate) fn require_own(&self, state: &S::State) -> Result<(), Error> {
        if self.space.contains(state) { Ok(()) } else { Err(Error::ForeignState) }
    }
}

impl<S: Space> Clone for Search<'_, S> {
    fn clone(&self) -> Self {
        Self { starts: self.starts.clone(), limits: self.limits.clone(), ..*self }
    }
}
