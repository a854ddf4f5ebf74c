use crate::cost::least;
use crate::halt::{Cause, Halt};
use crate::meter::Meter;
use crate::{Cost, Error, GaveUp, Limits, Outcome, PathOf, Reason, Report, ReportOf, Space};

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
}

impl<'a, S: Space> Search<'a, S> {
    /// A search from one state, under the default limits.
    pub fn new(space: &'a S, start: S::State) -> Self {
        Self::from_starts(space, [start])
    }

    /// A search from whichever of several states is best.
    pub fn from_starts(space: &'a S, starts: impl IntoIterator<Item = S::State>) -> Self {
        let starts = starts.into_iter().collect();
        Self { space, starts, limits: Limits::new(), max_cost: S::Cost::MAX }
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

    /// Validates first, so that no search runs from a start or to a cost that is not valid.
    pub(crate) fn meter(&self, total: Option<u64>) -> Result<Meter, Error> {
        self.validate()?;
        let mut meter = crate::Budget::new(&self.limits).meter();
        meter.total = total;
        Ok(meter)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        S::Cost::ZERO.plus(self.max_cost)?;
        self.starts.iter().try_for_each(|start| self.require_own(start))
    }

    pub(crate) fn require_own(&self, state: &S::State) -> Result<(), Error> {
        if self.space.contains(state) { Ok(()) } else { Err(Error::ForeignState) }
    }

    /// Turns the end of a strategy's loop into its report. `found` is `Ok(None)` for a space that
    /// was searched to its end.
    pub(crate) fn report<T>(
        found: Result<Option<T>, Halt>,
        most_promising: Option<T>,
        path: impl Fn(T) -> Result<PathOf<S>, Error>,
        mut lower_bound: S::Cost,
        meter: &Meter,
    ) -> Result<ReportOf<S>, Error> {
        let outcome = match found.map_err(|halt| *halt.0) {
            Ok(Some(goal)) => {
                let solution = path(goal)?;
                lower_bound = least(lower_bound, solution.cost());
                Outcome::Found(solution)
            }
            Ok(None) => {
                lower_bound = S::Cost::MAX;
                Outcome::NoSolution
            }
            Err(Cause::Limit(reason)) => {
                let most_promising = most_promising.map(path).transpose()?;
                Outcome::GaveUp(GaveUp { reason, lower_bound, most_promising })
            }
            Err(Cause::Failed(error)) => return Err(error),
        };
        Ok(Report { outcome, lower_bound, stats: meter.stats() })
    }
}

impl<S: Space> Clone for Search<'_, S> {
    fn clone(&self) -> Self {
        Self { starts: self.starts.clone(), limits: self.limits.clone(), ..*self }
    }
}

/// The least estimated cost among the paths that a search set aside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SetAside<C> {
    pub(crate) any: bool,
    pub(crate) least: C,
}

impl<C: Cost> SetAside<C> {
    pub(crate) const NOTHING: Self = Self { any: false, least: C::MAX };

    #[inline]
    pub(crate) fn note(&mut self, cost: C) {
        *self = Self { any: true, least: least(self.least, cost) };
    }

    /// The end of a search that ran out of states: a proof only if it set none aside.
    pub(crate) fn exhausted<T>(self, reason: Reason) -> Result<Option<T>, Halt> {
        if self.any { Err(reason.into()) } else { Ok(None) }
    }
}
