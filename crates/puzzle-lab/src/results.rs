//! An experiment's rows, and their summary for each strategy.

use serde_json::{Value, json};

use crate::{Measure, Row};

/// What an [`Experiment`](crate::Experiment) found. It prints as the table of its summaries.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    domain: String,
    rows: Vec<Row>,
    summaries: Vec<Summary>,
}

/// One strategy's figures over all instances.
///
/// So that strategies can be set side by side, means and medians cover only the *compared*
/// instances: those that every strategy solved. A strategy that solved none has no means, and takes
/// nothing from the others'.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    strategy: String,
    instances: usize,
    solved: usize,
    optimal: usize,
    compared: Vec<Row>,
}

impl Results {
    /// `rows` has each instance's rows together, in the order of the strategies.
    pub(crate) fn new(domain: String, strategies: &[String], rows: Vec<Row>) -> Self {
        let column = |at: usize| rows.iter().skip(at).step_by(strategies.len());
        let solved = |at| column(at).filter(|row| row.cost().is_some()).count();
        let solvers: Vec<_> = (0..strategies.len()).filter(|&at| solved(at) > 0).collect();
        let is_compared = |rows: &&[Row]| solvers.iter().all(|&at| rows[at].cost().is_some());
        let summary = |(at, strategy): (usize, &String)| Summary {
            strategy: strategy.clone(),
            instances: column(at).count(),
            solved: solved(at),
            optimal: column(at).filter(|row| row.is_optimal()).count(),
            compared: (rows.chunks(strategies.len()).filter(is_compared))
                .map(|rows| rows[at].clone())
                .filter(|row| row.cost().is_some())
                .collect(),
        };
        let summaries = strategies.iter().enumerate().map(summary).collect();
        Self { domain, rows, summaries }
    }

    /// The domain's [name](crate::Domain::name).
    pub fn domain(&self) -> &str {
        &self.domain
    }

    /// A row for each strategy on the first instance, then on the second, and so on.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A summary for each strategy, in the order in which they were given.
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    pub(crate) fn instance_count(&self) -> usize {
        self.rows.len() / self.summaries.len()
    }

    pub(crate) fn compared_count(&self) -> usize {
        self.summaries.iter().map(Summary::compared).max().unwrap_or(0)
    }

    /// The compared instances that have a cost ratio.
    pub(crate) fn rated_count(&self) -> usize {
        self.summaries.iter().map(Summary::rated).max().unwrap_or(0)
    }
}

impl Summary {
    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.strategy
    }

    /// The number of instances in the experiment.
    pub fn instances(&self) -> usize {
        self.instances
    }

    /// On how many the strategy found a solution.
    pub fn solved(&self) -> usize {
        self.solved
    }

    /// On how many it proved its solution cheapest.
    pub fn optimal(&self) -> usize {
        self.optimal
    }

    /// How many instances the means and medians cover.
    pub fn compared(&self) -> usize {
        self.compared.len()
    }

    /// How many of those have a [`Measure::CostRatio`]: the same ones for every strategy.
    pub fn rated(&self) -> usize {
        self.values(Measure::CostRatio).len()
    }

    /// The mean over the compared instances, if there are any.
    pub fn mean(&self, measure: Measure) -> Option<f64> {
        let values = self.values(measure);
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    }

    /// The median over the compared instances, if there are any.
    pub fn median(&self, measure: Measure) -> Option<f64> {
        let mut values = self.values(measure);
        values.sort_by(f64::total_cmp);
        let upper = *values.get(values.len() / 2)?;
        Some(upper.midpoint(values[(values.len() - 1) / 2]))
    }

    fn values(&self, measure: Measure) -> Vec<f64> {
        self.compared.iter().filter_map(|row| row.get(measure)).collect()
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({
            "strategy": self.strategy,
            "instances": self.instances,
            "solved": self.solved,
            "optimal": self.optimal,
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
        })
    }
}
