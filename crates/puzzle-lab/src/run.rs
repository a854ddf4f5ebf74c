use puzzle_graph::{Reason, Stats};
use serde_json::{Value, json};

/// The figures of one search whose solution has been replayed. Only a [`Runner`](crate::Runner)
/// makes one, and they are read from a [`Row`](crate::Row).
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub(crate) gave_up: Option<Reason>,
}

impl Run {
    /// A run that has found and proven nothing.
    pub(crate) fn spent(stats: Stats) -> Self {
        Self {
            cost: None,
            length: None,
            optimal: false,
            lower_bound: 0.0,
            expanded: stats.expanded,
            generated: stats.generated,
            stored: stats.stored,
            seconds: stats.elapsed.as_secs_f64(),
            gave_up: None,
        }
    }

    pub(crate) fn unsolvable(stats: Stats) -> Self {
        Self { lower_bound: f64::INFINITY, ..Self::spent(stats) }
    }

    /// The fields that rows and rows files share.
    pub(crate) fn to_json(self, instance: u64, strategy: &str) -> Value {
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

    pub(crate) fn from_json(object: &Value) -> Option<Self> {
        Some(Self {
            cost: nullable(object.get("cost")?, Value::as_f64).ok()?,
            length: nullable(object.get("length")?, Value::as_u64).ok()?,
            optimal: object["optimal"].as_bool()?,
            lower_bound: (nullable(object.get("lower_bound")?, Value::as_f64).ok()?)
                .unwrap_or(f64::INFINITY),
            expanded: object["expanded"].as_u64()?,
            generated: object["generated"].as_u64()?,
            stored: object["stored"].as_u64()?,
            seconds: object["seconds"].as_f64()?,
            gave_up: nullable(object.get("gave_up")?, |name| name.as_str()?.parse().ok()).ok()?,
        })
    }
}

fn nullable<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>, ()> {
    if value.is_null() { Ok(None) } else { read(value).map(Some).ok_or(()) }
}

/// The greatest integer that readers of JSON who use doubles do not round.
const EXACT: u64 = 1 << 53;

pub(crate) fn integer(value: u64) -> Value {
    if value <= EXACT { value.into() } else { value.to_string().into() }
}

/// A whole number has no point, and infinity is null.
pub(crate) fn number(value: f64) -> Value {
    let is_whole = value.fract() == 0.0 && (0.0..=EXACT as f64).contains(&value);
    if is_whole { (value as u64).into() } else { value.into() }
}
