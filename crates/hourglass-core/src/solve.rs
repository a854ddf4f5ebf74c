//! The questions that a puzzle answers. Each tries arithmetic before it searches.

use num_integer::gcd;
use puzzle_graph::{Budget, Limits};

use crate::search::{self, attempt};
use crate::{Answer, Error, Impossible, Objective, Obstacle, Plan, Puzzle, Verdict, direct};

/// A plan and whether it is proven best, or `None` if it is proven that there is no plan.
type Found = Option<(Plan, bool)>;

impl Puzzle {
    /// Decides whether the target can be measured, as [`Puzzle::any_plan`] does.
    ///
    /// ```
    /// use hourglass_core::{Limits, Puzzle};
    ///
    /// assert!(!Puzzle::new(&[7, 11], 16)?.check(&Limits::new())?.is_measurable());
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit, but never with preparation.
    pub fn check(&self, limits: &Limits) -> Result<Verdict, Error> {
        Ok(self.any_plan(limits)?.outcome.map_or_else(Verdict::Impossible, |_| Verdict::Measurable))
    }

    /// A plan of the fewest steps if half a million nodes find one, and otherwise any plan. All
    /// the searches spend from the same `limits`.
    ///
    /// ```
    /// use hourglass_core::{Limits, Puzzle};
    ///
    /// let answer = Puzzle::new(&[4, 7], 9)?.solve(&Limits::new())?;
    /// assert_eq!((answer.plan().unwrap().steps(), answer.is_optimal()), (4, true));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit, but never with preparation.
    pub fn solve(&self, limits: &Limits) -> Result<Answer, Error> {
        self.answer(limits, |budget| self.short(budget))
    }

    /// Some plan, in time that does not grow with the target: Bézout's with preparation, and
    /// otherwise one from arithmetic or from a search over residues, within the `limits`.
    ///
    /// ```
    /// use hourglass_core::{Limits, Puzzle};
    ///
    /// let answer = Puzzle::new(&[23, 29], 108)?.any_plan(&Limits::new())?;
    /// assert_eq!(answer.outcome().unwrap_err().nearest(), Some((107, 109)));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit, but never with preparation.
    pub fn any_plan(&self, limits: &Limits) -> Result<Answer, Error> {
        self.answer(limits, |budget| Ok(self.any(budget)?.map(|plan| (plan, self.target() == 0))))
    }

    /// A plan that is proven to have the least of the `objective`, within the `limits`. Each state
    /// has up to 2ⁿ moves for n glasses. Past a size that depends on the glasses, a longer target
    /// takes no more work.
    ///
    /// ```
    /// use hourglass_core::{Limits, Objective, Puzzle};
    ///
    /// let answer = Puzzle::new(&[7, 11], 15)?.minimize(Objective::Flips, &Limits::new())?;
    /// assert_eq!(answer.plan().unwrap().flips(), 4);
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit. A plan that is not proven best is never returned.
    pub fn minimize(&self, objective: Objective, limits: &Limits) -> Result<Answer, Error> {
        self.answer(limits, |budget| Ok(self.best(objective, budget)?.map(|plan| (plan, true))))
    }

    pub(crate) fn answer(
        &self,
        limits: &Limits,
        find: impl FnOnce(&Budget) -> Result<Found, Error>,
    ) -> Result<Answer, Error> {
        let budget = Budget::new(limits);
        let gcd = self.glasses().gcd();
        let (found, obstacle) = if self.target().is_multiple_of(gcd) {
            (find(&budget).map_err(|error| error.spent_from(&budget))?, Obstacle::NeedsPreparation)
        } else {
            (None, Obstacle::Gcd(gcd))
        };
        let (outcome, optimal) = if let Some((plan, optimal)) = found {
            (Ok(plan), optimal)
        } else {
            let (target, unit) = (self.target(), self.glasses().unit());
            (Err(Impossible { target, unit, obstacle, nearest: self.nearest(&budget)? }), false)
        };
        // Answers from arithmetic alone are equal, however long they took.
        let stats = Some(budget.stats()).filter(|stats| stats.stored > 0).unwrap_or_default();
        Ok(Answer { outcome, optimal, stats })
    }

    fn any(&self, budget: &Budget) -> Result<Option<Plan>, Error> {
        if self.allows_preparation() {
            Ok(self.bezout().map(|bezout| bezout.plan()))
        } else if let Some(plan) = direct::plan(self.glasses(), self.target()) {
            Ok(Some(plan))
        } else if self.target() < self.first_off_beat() || self.is_early_and_out_of_step() {
            Ok(None)
        } else {
            search::plan_by_residues(self.glasses(), self.target(), budget)
        }
    }

    fn short(&self, budget: &Budget) -> Result<Found, Error> {
        let fallback = attempt(budget, |budget| self.any(budget))?;
        if fallback == Some(None) {
            return Ok(None);
        }
        let fewest = attempt(budget, |budget| search::optimum(self, Objective::Steps, budget))?;
        let (plan, optimal) = match (fewest, fallback) {
            (Some(best), _) => (best, true),
            (None, Some(plan)) => (plan, false),
            (None, None) => (self.any(budget)?, false),
        };
        Ok(plan.map(|plan| (plan, optimal)))
    }

    fn best(&self, objective: Objective, budget: &Budget) -> Result<Option<Plan>, Error> {
        if objective == Objective::Time {
            // Every plan without preparation takes just the target's time.
            let unprepared = self.clone().with_preparation(false).short(budget)?;
            if unprepared.is_some() || !self.allows_preparation() {
                return Ok(unprepared.map(|(plan, _)| plan));
            }
        } else if self.is_soon_refuted(budget)? {
            return Ok(None);
        }
        search::optimum(self, objective, budget)
    }

    /// Residues prove a "no" with far fewer states than a search for the best plan.
    pub(crate) fn is_soon_refuted(&self, budget: &Budget) -> Result<bool, Error> {
        Ok(attempt(budget, |budget| self.any(budget))? == Some(None))
    }

    /// The measurable times on either side of a target that is not one.
    fn nearest(&self, budget: &Budget) -> Result<Option<(u64, u64)>, Error> {
        let (glasses, target, gcd) = (self.glasses(), self.target(), self.glasses().gcd());
        let multiples_of =
            |period: u64| (target - target % period, target - target % period + period);
        let (below, above) = multiples_of(gcd);
        if self.allows_preparation()
            || [below, above].iter().all(|&time| direct::plan(glasses, time).is_some())
        {
            return Ok(Some((below, above)));
        }
        if target < self.first_off_beat() {
            let (below, above) = multiples_of(glasses.smallest().1);
            return Ok(Some((below, above.min(self.first_off_beat()))));
        }
        let horizon = u128::from(target / gcd);
        let sweep = attempt(budget, |budget| search::sweep(glasses, horizon, budget))?;
        Ok(sweep
            .map(|sweep| sweep.around(horizon))
            .map(|(below, above)| (below as u64 * gcd, above as u64 * gcd)))
    }

    /// Before two runs of the smallest glass, a glass runs out only at its capacity or at an
    /// earlier event, plus twice some spans between events. So those times differ from the smallest
    /// capacity by multiples of what divides all differences of capacities.
    fn is_early_and_out_of_step(&self) -> bool {
        let (smallest, capacities) = (self.glasses().smallest().1, self.glasses().capacities());
        let step = capacities.iter().fold(0, |step, capacity| gcd(step, capacity - smallest));
        let past = self.target().checked_sub(smallest);
        past.is_some_and(|past| past < smallest && !past.is_multiple_of(step))
    }

    /// The first time that is no multiple of the smallest capacity at which a glass can run out.
    /// Until a glass of such a capacity has run through, all sand falls in those multiples.
    fn first_off_beat(&self) -> u64 {
        let smallest = self.glasses().smallest().1;
        let capacities = self.glasses().capacities().iter().copied();
        capacities.filter(|capacity| !capacity.is_multiple_of(smallest)).min().unwrap_or(u64::MAX)
    }
}
