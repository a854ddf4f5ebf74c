//! A line of a rows file.

use serde_json::{Value, json};

use crate::entrant::{Allowance, Setting};
use crate::json::{as_amount, as_integer, integer, number, optional};
use crate::{Answer, Run};

/// What a run is saved under.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub(crate) instance: u64,
    pub(crate) setting: Setting,
    /// From 1.
    pub(crate) repeat: u64,
}

impl Slot {
    pub(super) fn from_json(
        object: &Value,
        heuristic: Option<String>,
        allowance: Allowance,
    ) -> Option<Self> {
        let strategy = object["strategy"].as_str()?.into();
        Some(Self {
            instance: as_integer(&object["instance"])?,
            setting: Setting { strategy, heuristic, allowance },
            repeat: as_integer(&object["repeat"])?,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) slot: Slot,
    /// The hash of the instance's description. Version 1 has none.
    pub(crate) hash: Option<u64>,
    /// The strategy's place in its experiment, by which a report orders the strategies.
    pub(crate) place: u64,
    pub(crate) answer: Option<Answer>,
    pub(crate) run: Run,
    /// Whether it was made by the release that wrote version 1.
    pub(crate) is_old: bool,
}

impl Record {
    pub(crate) fn to_json(&self) -> Value {
        let Slot { instance, setting: Setting { strategy, heuristic, allowance }, repeat } =
            &self.slot;
        let key = |&(key, count): &(f64, u64)| json!([number(key), count]);
        let mut object = self.run.to_json(*instance, strategy);
        object["repeat"] = (*repeat).into();
        object["heuristic"] = heuristic.clone().into();
        self.run.add_details(&mut object);
        object["keys"] =
            self.run.keys.as_ref().map_or(Value::Null, |it| it.iter().map(key).collect());
        object["instance_hash"] = self.hash.map(|hash| format!("{hash:016x}")).into();
        object["answer"] =
            self.answer.map(|it| json!([number(it.cost()), number(it.tolerance())])).into();
        object["place"] = self.place.into();
        object["max_nodes"] = allowance.nodes.map(integer).into();
        object["max_seconds"] = allowance.time.map(|time| time.as_secs_f64()).into();
        object["max_bytes"] = integer(allowance.bytes);
        if self.is_old {
            object["from_version"] = 1.into();
        }
        object
    }

    pub(super) fn from_json(object: &Value) -> Option<Self> {
        let heuristic = optional(&object["heuristic"], Value::as_str).ok()?.map(String::from);
        let answer =
            |pair: &Value| Some(Answer::within(as_amount(&pair[0])?, as_amount(&pair[1])?));
        Some(Self {
            slot: Slot::from_json(object, heuristic, allowance(object)?)?,
            hash: Some(hash(&object["instance_hash"])?),
            place: as_integer(&object["place"])?,
            answer: optional(&object["answer"], answer).ok()?,
            run: Run::from_json(object)?,
            is_old: object["from_version"] == 1,
        })
    }
}

pub(super) fn allowance(object: &Value) -> Option<Allowance> {
    Some(Allowance::new(
        optional(&object["max_nodes"], as_integer).ok()?,
        optional(&object["max_seconds"], as_amount).ok()?,
        as_integer(&object["max_bytes"])?,
    ))
}

pub(super) fn hash(value: &Value) -> Option<u64> {
    u64::from_str_radix(value.as_str()?, 16).ok()
}
