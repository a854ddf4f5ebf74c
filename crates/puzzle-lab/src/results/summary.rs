use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::statistics;
use crate::entrant::Entrant;
use crate::row::Evidence;
use crate::{Measure, Row};

/// The figures of one strategy, with one heuristic and one set of limits, over all instances.
///
/// So that strategies can be set side by side, averages cover only the *compared* instances: by
/// default those that every strategy [solved](Row::is_solved). A strategy that solved none has no
/// averages, and takes nothing from the others'. [`Results::comparing`](crate::Results::comparing)
/// chooses others.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub(crate) entrant: Arc<Entrant>,
    pub(crate) rows: Vec<Row>,
    pub(super) compared: Vec<Row>,
}

impl Summary {
    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.entrant.setting.strategy
    }

    /// As [`Row::heuristic`].
    pub fn heuristic(&self) -> Option<&str> {
        self.entrant.setting.heuristic.as_deref()
    }

    /// As [`Row::label`].
    pub fn label(&self) -> &str {
        &self.entrant.label
    }

    /// The number of instances that it has a row for.
    pub fn instances(&self) -> usize {
        self.rows.len()
    }

    /// On how many it ended by itself with a solution.
    pub fn solved(&self) -> usize {
        self.count(Row::is_solved)
    }

    /// On how many a limit stopped it when it had a solution.
    pub fn cut_off(&self) -> usize {
        self.count(|row| row.cost().is_some() && row.gave_up().is_some())
    }

    /// On how many it [failed](Row::error).
    pub fn failed(&self) -> usize {
        self.count(|row| row.error().is_some())
    }

    /// On how many it proved its solution cheapest.
    pub fn optimal(&self) -> usize {
        self.count(Row::is_optimal)
    }

    /// How many instances the averages cover.
    pub fn compared(&self) -> usize {
        self.compared.len()
    }

    /// How many of those the averages of [`Measure::CostRatio`] cover: the same for every strategy.
    ///
    /// Strategies prove the least cost where they happen to do well. So their proofs count only if
    /// they leave no compared instance out, and otherwise only the known answers do.
    pub fn rated(&self) -> usize {
        self.values(Measure::CostRatio).len()
    }

    /// The mean over the compared instances, if there are any.
    pub fn mean(&self, measure: Measure) -> Option<f64> {
        statistics::mean(&self.values(measure))
    }

    /// The median over the compared instances, if there are any.
    pub fn median(&self, measure: Measure) -> Option<f64> {
        statistics::median(&self.values(measure))
    }

    /// The geometric mean over the compared instances, if there are any. A run without nodes
    /// counts as one with one node, as a single zero would make the mean zero.
    pub fn geometric_mean(&self, measure: Measure) -> Option<f64> {
        let least = if measure.counts_nodes() { 1.0 } else { 0.0 };
        let values: Vec<_> = self.values(measure).iter().map(|value| value.max(least)).collect();
        statistics::geometric_mean(&values)
    }

    /// The ends of a 95% confidence interval of the mean, by a percentile bootstrap. It is seeded,
    /// so the same rows give the same interval. It takes 10,000 resamples of up to 500 instances,
    /// and fewer of more, but at least 200.
    pub fn interval(&self, measure: Measure) -> Option<[f64; 2]> {
        statistics::interval(&self.values(measure))
    }

    /// The mean of each of the strategy's [own counters](Row::counters) over the compared
    /// instances. A run that lacks one counted nothing.
    pub fn mean_counters(&self) -> BTreeMap<&str, f64> {
        let mut sums = BTreeMap::<_, u128>::new();
        for (name, count) in self.compared.iter().flat_map(Row::counters) {
            *sums.entry(name).or_default() += u128::from(count);
        }
        sums.into_iter().map(|(name, sum)| (name, sum as f64 / self.compared() as f64)).collect()
    }

    /// Whether proofs leave out some of the compared instances' least costs.
    pub(crate) fn lacks_least_costs(&self) -> bool {
        self.compared.iter().any(|row| row.least_cost.is_none())
    }

    fn count(&self, holds: impl Fn(&Row) -> bool) -> usize {
        self.rows.iter().filter(|row| holds(row)).count()
    }

    /// In ascending order.
    fn values(&self, measure: Measure) -> Vec<f64> {
        let rows = self.compared.iter();
        let mut values: Vec<_> = if measure == Measure::CostRatio {
            let takes_proofs = !self.lacks_least_costs();
            let rated = rows.filter(|row| takes_proofs || row.least_cost == Some(Evidence::Given));
            rated.filter_map(|row| row.cost_ratio).collect()
        } else {
            rows.map(|row| row.get(measure)).collect::<Option<_>>().unwrap_or_default()
        };
        values.sort_by(f64::total_cmp);
        values
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "strategy": self.strategy(),
            "instances": self.instances(),
            "solved": self.solved(),
            "optimal": self.optimal(),
            "compared": self.compared(),
            "mean_cost": self.mean(Measure::Cost),
            "mean_length": self.mean(Measure::Length),
            "mean_expanded": self.mean(Measure::Expanded),
            "mean_generated": self.mean(Measure::Generated),
            "mean_stored": self.mean(Measure::Stored),
            "mean_seconds": self.mean(Measure::Seconds),
            "median_expanded": self.median(Measure::Expanded),
            "median_generated": self.median(Measure::Generated),
            "median_seconds": self.median(Measure::Seconds),
            "rated": self.rated(),
            "mean_cost_ratio": self.mean(Measure::CostRatio),
            "heuristic": self.heuristic(),
            "label": self.label(),
            "cut_off": self.cut_off(),
            "failed": self.failed(),
            "mean_necessary": self.mean(Measure::Necessary),
            "geomean_expanded": self.geometric_mean(Measure::Expanded),
            "ci_expanded": self.interval(Measure::Expanded),
            "mean_setup_seconds": self.mean(Measure::SetupSeconds),
            "mean_counters": self.mean_counters(),
        })
    }
}
