use crate::cost::{add_naming_value, least};
use crate::parts::Halt;
use crate::{
    Budget, Cost, Error, GaveUp, Limits, Meter, Outcome, PathOf, Reason, Report, ReportOf, Space,
};

/// A space, its starts and its limits: everything but the strategy, which is the method called.
///
/// One value can run any number of searches. Each fails with an [`Error`] if a start is not
/// [of the space](Space::contains), a cost or an estimate is negative or NaN, or a sum of them
/// overflows. In the complexities, *V* and *E* count the states and the moves that the search meets.
#[derive(Debug)]
#[must_use]
pub struct Search<'a, S: Space> {
    pub(crate) space: &'a S,
    pub(crate) starts: Vec<S::State>,
    pub(crate) limits: Limits,
    pub(crate) max_cost: S::Cost,
    names_invalid_costs: bool,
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
            names_invalid_costs: false,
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

    /// Makes a negative or NaN cost an [`Error::BadCost`], which gives the value, in place of
    /// [`Error::InvalidCost`].
    pub fn name_invalid_costs(mut self) -> Self {
        self.names_invalid_costs = true;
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
        let meter = self.unchecked_meter();
        self.validate().map_err(|error| Halt::from(error).into_error(&meter))?;
        Ok(meter)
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
        Ok(Report { outcome, lower_bound, stats: meter.stats(), ignored_heuristic: false })
    }

    pub(crate) fn unchecked_meter(&self) -> Meter {
        let mut meter = Meter::new(Budget::new(&self.limits));
        meter.names_invalid_costs = self.names_invalid_costs;
        meter
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        add_naming_value(S::Cost::ZERO, self.max_cost)?;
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
