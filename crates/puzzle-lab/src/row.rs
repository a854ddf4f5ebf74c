use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use puzzle_graph::Reason;
use serde_json::Value;

use crate::entrant::Entrant;
use crate::{Error, Improvement, Run};

/// One strategy's result on one instance. Of several repeats it is the one of median time, or the
/// quicker of the middle two.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub(crate) instance: u64,
    pub(crate) entrant: Arc<Entrant>,
    pub(crate) run: Arc<Run>,
    pub(crate) least_cost: Option<Evidence>,
    pub(crate) cost_ratio: Option<f64>,
    pub(crate) necessary: Option<u64>,
}

/// How an instance's least cost is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// Before any run.
    Given,
    /// Only by a strategy's proof.
    Proven,
}

/// A figure of a [`Row`] that a [`Summary`](crate::Summary) averages. As text, its field in JSON.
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
    /// The search's time, without the making of its heuristics.
    Seconds,
    /// The time for tables that serve this run alone, such as those towards its start.
    SetupSeconds,
    /// Expansions whose key was below the least cost. It needs a strategy that
    /// [gives its keys](puzzle_graph::Meter::set_key), a run that ended by itself, and a least cost
    /// that is known or proven. A run that proves none may have up to 10,000 different keys between
    /// its lower bound and its cost.
    Necessary,
}

impl Measure {
    const NAMES: [(Self, &str); 9] = [
        (Self::Cost, "cost"),
        (Self::Length, "length"),
        (Self::CostRatio, "cost_ratio"),
        (Self::Expanded, "expanded"),
        (Self::Necessary, "necessary"),
        (Self::Generated, "generated"),
        (Self::Stored, "stored"),
        (Self::Seconds, "seconds"),
        (Self::SetupSeconds, "setup_seconds"),
    ];

    pub(crate) fn counts_nodes(self) -> bool {
        matches!(self, Self::Expanded | Self::Necessary | Self::Generated | Self::Stored)
    }

    /// The decimals that a table gives its mean.
    pub(crate) fn decimals(self) -> usize {
        match self {
            Self::Cost | Self::Length => 2,
            Self::CostRatio => 3,
            Self::Seconds | Self::SetupSeconds => 6,
            Self::Expanded | Self::Necessary | Self::Generated | Self::Stored => 0,
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES.iter().find(|(measure, _)| measure == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for Measure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::choose(text, "a measure", &Self::NAMES)
    }
}

impl Row {
    /// The instance's number.
    pub fn instance(&self) -> u64 {
        self.instance
    }

    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.entrant.setting.strategy
    }

    /// The heuristic, if the [domain's name](crate::Domain::name) gives one.
    pub fn heuristic(&self) -> Option<&str> {
        self.entrant.setting.heuristic.as_deref()
    }

    /// The strategy's name, with its heuristic and its limits where other rows have others.
    pub fn label(&self) -> &str {
        &self.entrant.label
    }

    /// The solution's cost. With none of this, [`Row::gave_up`] and [`Row::error`], it is proven
    /// that there is no solution.
    pub fn cost(&self) -> Option<f64> {
        self.run.cost
    }

    /// Whether the run ended by itself with a solution. Only such runs enter means and curves.
    pub fn is_solved(&self) -> bool {
        self.run.is_solved()
    }

    /// Whether the strategy proved its solution cheapest.
    pub fn is_optimal(&self) -> bool {
        self.run.optimal
    }

    /// The strategy proved that no solution costs less. It is infinite if there is no solution.
    pub fn lower_bound(&self) -> f64 {
        self.run.lower_bound
    }

    /// The limit that ended the run, which may have had a solution by then.
    pub fn gave_up(&self) -> Option<Reason> {
        self.run.gave_up
    }

    /// Why the run failed: it panicked or gave an error, its solution does not replay or breaks
    /// its [declared bound](crate::SearchStrategy::bound), or the domain refused the instance.
    pub fn error(&self) -> Option<&str> {
        self.run.error.as_deref()
    }

    /// The strategy's own counts, in the order of their names.
    pub fn counters(&self) -> impl Iterator<Item = (&str, u64)> {
        self.run.counters.iter().map(|(name, &count)| (&**name, count))
    }

    /// The ever cheaper solutions that an anytime strategy announced.
    pub fn improvements(&self) -> &[Improvement] {
        &self.run.improvements
    }

    /// How many runs were made at once. With more than one, times suffer.
    pub fn jobs(&self) -> u64 {
        self.run.jobs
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
            Measure::SetupSeconds => Some(self.run.setup_seconds),
            Measure::Necessary => self.necessary.map(|count| count as f64),
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut object = self.run.to_json(self.instance, self.strategy());
        object["cost_ratio"] = self.cost_ratio.into();
        object["heuristic"] = self.heuristic().into();
        object["necessary"] = self.necessary.into();
        self.run.add_details(&mut object);
        object
    }
}
