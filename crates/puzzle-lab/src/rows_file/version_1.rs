//! Version 1, whose header holds the limits and one hash for the whole list of instances.

use puzzle_graph::Reason;
use puzzle_strategies::Algorithm;
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use super::record::{Record, Slot, allowance, hash};
use crate::Run;
use crate::entrant::{Allowance, Setting, heuristic_in, split_name};
use crate::json::as_integer;

/// The strategies of that version that end by themselves only with a proof.
const PROVING: [&str; 5] = ["ara", "bae", "bidirectional-dijkstra", "bts", "nbs"];

#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// The main domain's, and then those of its variants. The file does not say whose each is.
    pub(crate) heuristics: Vec<Option<String>>,
    strategies: Vec<Value>,
    allowance: Allowance,
    pub(crate) instances: u64,
    hash: u64,
}

impl Header {
    pub(super) fn from_json(object: &Value) -> Option<Self> {
        let (problem, _) = split_name(object["domain"].as_str()?);
        let names = [&object["domain"]].into_iter().chain(object["variants"].as_array()?);
        let heuristic = |name: &Value| {
            Some(heuristic_in(name.as_str()?, problem).map(|it| renamed(it, problem)))
        };
        Some(Self {
            heuristics: names.map(heuristic).collect::<Option<_>>()?,
            strategies: object["strategies"].as_array()?.clone(),
            allowance: allowance(object)?,
            instances: as_integer(&object["instances"])?,
            hash: hash(&object["instances_hash"])?,
        })
    }

    /// Whether these are the instances, each with its description, that the file was made for.
    pub(crate) fn is_of(&self, instances: impl Iterator<Item = (u64, String)>) -> bool {
        let mut hasher = Xxh3::new();
        for (_, (number, text)) in (0..self.instances).zip(instances) {
            hasher.update(format!("{number} {text}\n").as_bytes());
        }
        hasher.digest() == self.hash
    }

    pub(super) fn has_same_instances(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    pub(super) fn record(&self, object: &Value) -> Option<Record> {
        let heuristic = if let [only] = &self.heuristics[..] { only.clone() } else { None };
        let slot = Slot::from_json(object, heuristic, self.allowance)?;
        let place = self.strategies.iter().position(|name| *name == object["strategy"])?;
        let mut run = Run::from_json(object)?;
        run.gave_up = run.gave_up.or_else(|| self.cut_off(&slot.setting.strategy, &run));
        Some(Record { slot, hash: None, place: place as u64, answer: None, run, is_old: true })
    }

    /// Version 1 names no limit for a run that had a solution when one ended it.
    fn cut_off(&self, strategy: &str, run: &Run) -> Option<Reason> {
        let Allowance { nodes, time, .. } = self.allowance;
        if run.cost.is_none() || run.optimal {
            None
        } else if nodes.is_some_and(|nodes| run.generated >= nodes) {
            Some(Reason::MaxNodes)
        } else if time.is_some_and(|time| run.seconds >= time.as_secs_f64()) {
            Some(Reason::MaxTime)
        } else {
            PROVING.contains(&strategy.split(':').next()?).then_some(Reason::MaxMemory)
        }
    }
}

impl Record {
    /// Whether it is a standard strategy's run of version 1. If that differs from today's, the
    /// change was ours, and is no reason to refuse the caller's file.
    pub(crate) fn is_ours_of_old(&self) -> bool {
        self.is_old && self.slot.setting.strategy.parse::<Algorithm>().is_ok()
    }

    /// Whether such runs are known to count otherwise now, which a small one need not show: they
    /// break ties or stop otherwise, or no longer look ahead in batches.
    pub(crate) fn has_changed(&self, problem: &str) -> bool {
        let Setting { strategy, heuristic, .. } = &self.slot.setting;
        let has_tables = heuristic.as_ref().is_some_and(|name| name.starts_with("tables"));
        match strategy.as_str() {
            "dijkstra" | "bidirectional-dijkstra" | "nbs" => true,
            "ida" | "bts" => problem.starts_with("slide, ") && has_tables,
            _ => false,
        }
    }
}

/// The `gap:K` of that version also ignored a gap on the plate, so its rows are another heuristic's.
fn renamed(heuristic: String, problem: &str) -> String {
    let has_changed = problem.starts_with("pancake, ") && heuristic.starts_with("gap:");
    if has_changed { heuristic + " without the plate" } else { heuristic }
}
