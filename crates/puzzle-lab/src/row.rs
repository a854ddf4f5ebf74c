use puzzle_graph::Reason;
use serde_json::Value;

use crate::Run;

/// One strategy's result on one instance. Of several repeats it is the one of median time, or the
/// quicker of the middle two.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub(crate) instance: u64,
    pub(crate) strategy: String,
    pub(crate) run: Run,
    pub(crate) cost_ratio: Option<f64>,
}

/// A figure of a [`Row`] that a [`Summary`](crate::Summary) averages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The solution's cost.
    Cost,
    /// Its number of moves.
    Length,
    /// Its cost over the least cost, where that is known and not zero.
    CostRatio,
    /// Nodes expanded.
    Expanded,
    /// Nodes generated.
    Generated,
    /// The most nodes held at once.
    Stored,
    /// The search's time, without the making of its estimates.
    Seconds,
}

impl Row {
    /// The instance's number.
    pub fn instance(&self) -> u64 {
        self.instance
    }

    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.strategy
    }

    /// The solution's cost. With neither this nor [`Row::gave_up`], it is proven that there is no
    /// solution.
    pub fn cost(&self) -> Option<f64> {
        self.run.cost
    }

    /// Whether the strategy proved its solution cheapest.
    pub fn is_optimal(&self) -> bool {
        self.run.optimal
    }

    /// The strategy proved that no solution costs less. It is infinite if there is no solution.
    pub fn lower_bound(&self) -> f64 {
        self.run.lower_bound
    }

    /// The limit that stopped the strategy without an answer.
    pub fn gave_up(&self) -> Option<Reason> {
        self.run.gave_up
    }

    /// One of its figures. Those of a solution are `None` without one.
    pub fn get(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Cost => self.run.cost,
            Measure::Length => self.run.length.map(|length| length as f64),
            Measure::CostRatio => self.cost_ratio,
            Measure::Expanded => Some(self.run.expanded as f64),
            Measure::Generated => Some(self.run.generated as f64),
            Measure::Stored => Some(self.run.stored as f64),
            Measure::Seconds => Some(self.run.seconds),
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut object = self.run.to_json(self.instance, &self.strategy);
        object["cost_ratio"] = self.cost_ratio.into();
        object
    }
}
