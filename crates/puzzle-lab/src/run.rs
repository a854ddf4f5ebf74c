use std::collections::BTreeMap;

use puzzle_graph::Reason;
use serde_json::{Value, json};

use crate::json::{as_amount, as_integer, integer, number, optional};

/// The figures of one search whose solution has been replayed. Only a [`Runner`](crate::Runner)
/// makes one, and they are read from a [`Row`](crate::Row).
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub(crate) cost: Option<f64>,
    pub(crate) length: Option<u64>,
    pub(crate) optimal: bool,
    /// Infinite if there is no solution.
    pub(crate) lower_bound: f64,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) stored: u64,
    pub(crate) seconds: f64,
    pub(crate) setup_seconds: f64,
    pub(crate) gave_up: Option<Reason>,
    /// How many expansions had each key. Keys that the run itself proved to be below the least
    /// cost stand as zero, and those that it proved not to be are left out.
    pub(crate) keys: Option<Vec<(f64, u64)>>,
    pub(crate) counters: BTreeMap<String, u64>,
    pub(crate) improvements: Vec<Improvement>,
    /// The factor over the least cost that the strategy promised to keep within.
    pub(crate) bound: Option<f64>,
    /// How many runs were made at once.
    pub(crate) jobs: u64,
    pub(crate) error: Option<String>,
}

/// A solution that an anytime strategy found on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Improvement {
    pub(crate) seconds: f64,
    pub(crate) cost: f64,
}

impl Improvement {
    /// When it was found, in seconds of search.
    pub fn seconds(self) -> f64 {
        self.seconds
    }

    /// Its cost.
    pub fn cost(self) -> f64 {
        self.cost
    }
}

impl Run {
    /// A run that has spent, found and proven nothing.
    pub(crate) fn empty() -> Self {
        Self {
            cost: None,
            length: None,
            optimal: false,
            lower_bound: 0.0,
            expanded: 0,
            generated: 0,
            stored: 0,
            seconds: 0.0,
            setup_seconds: 0.0,
            gave_up: None,
            keys: None,
            counters: BTreeMap::new(),
            improvements: Vec::new(),
            bound: None,
            jobs: 1,
            error: None,
        }
    }

    pub(crate) fn unsolvable() -> Self {
        Self { lower_bound: f64::INFINITY, ..Self::empty() }
    }

    pub(crate) fn failed(error: String) -> Self {
        Self { error: Some(error), ..Self::empty() }
    }

    /// Whether it ended by itself with a solution.
    pub(crate) fn is_solved(&self) -> bool {
        self.cost.is_some() && self.gave_up.is_none() && self.error.is_none()
    }

    /// Whether the same code must give the same counters on any machine.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.error.is_none() && !matches!(self.gave_up, Some(Reason::MaxTime | Reason::MaxMemory))
    }

    /// The first figure in which two runs differ that should not: its name, and both values.
    pub(crate) fn difference(&self, other: &Self) -> Option<(&'static str, Value, Value)> {
        let figures = |run: &Self| {
            [
                ("expanded", integer(run.expanded)),
                ("generated", integer(run.generated)),
                ("cost", run.cost.map(number).into()),
                ("error", run.error.clone().into()),
            ]
        };
        let mut pairs = figures(self).into_iter().zip(figures(other));
        pairs.find(|(ours, theirs)| ours != theirs).map(|((name, a), (_, b))| (name, a, b))
    }

    /// The fields that rows and rows files share.
    pub(crate) fn to_json(&self, instance: u64, strategy: &str) -> Value {
        json!({
            "instance": integer(instance),
            "strategy": strategy,
            "cost": self.cost.map(number),
            "length": self.length,
            "optimal": self.optimal,
            "expanded": self.expanded,
            "generated": self.generated,
            "stored": self.stored,
            "seconds": self.seconds,
            "gave_up": self.gave_up.map(|reason| reason.to_string()),
            "lower_bound": number(self.lower_bound),
        })
    }

    /// Adds the shared fields that follow those of a row's or a file's own.
    pub(crate) fn add_details(&self, object: &mut Value) {
        let counters = self.counters.iter().map(|(name, &count)| (name, integer(count)));
        let improvement =
            |one: &Improvement| json!({ "seconds": one.seconds, "cost": number(one.cost) });
        object["setup_seconds"] = self.setup_seconds.into();
        object["counters"] = counters.collect();
        object["improvements"] = self.improvements.iter().map(improvement).collect();
        object["bound"] = self.bound.map(number).into();
        object["jobs"] = self.jobs.into();
        object["error"] = self.error.clone().into();
    }

    pub(crate) fn from_json(object: &Value) -> Option<Self> {
        let key = |pair: &Value| as_amount(&pair[0]).zip(as_integer(&pair[1]));
        let counter = |(name, count): (&String, &Value)| Some((name.clone(), as_integer(count)?));
        let improvement = |one: &Value| {
            Some(Improvement {
                seconds: as_amount(&one["seconds"])?,
                cost: as_amount(&one["cost"])?,
            })
        };
        let keys = |list: &Value| list.as_array()?.iter().map(key).collect();
        let counters = |names: &Value| names.as_object()?.iter().map(counter).collect();
        let improvements = |list: &Value| list.as_array()?.iter().map(improvement).collect();
        Some(Self {
            cost: optional(object.get("cost")?, as_amount).ok()?,
            length: optional(object.get("length")?, as_integer).ok()?,
            optimal: object["optimal"].as_bool()?,
            lower_bound: (optional(object.get("lower_bound")?, as_amount).ok()?)
                .unwrap_or(f64::INFINITY),
            expanded: as_integer(&object["expanded"])?,
            generated: as_integer(&object["generated"])?,
            stored: as_integer(&object["stored"])?,
            seconds: as_amount(&object["seconds"])?,
            setup_seconds: optional(&object["setup_seconds"], as_amount).ok()?.unwrap_or(0.0),
            gave_up: optional(object.get("gave_up")?, |name| name.as_str()?.parse().ok()).ok()?,
            keys: optional(&object["keys"], keys).ok()?,
            counters: optional(&object["counters"], counters).ok()?.unwrap_or_default(),
            improvements: optional(&object["improvements"], improvements).ok()?.unwrap_or_default(),
            bound: optional(&object["bound"], as_amount).ok()?,
            jobs: optional(&object["jobs"], as_integer).ok()?.unwrap_or(1),
            error: optional(&object["error"], Value::as_str).ok()?.map(String::from),
        })
    }
}
