//! Plans as the command prints them with `--json`.

use serde_json::Value;

use crate::fault::{PlanFault, excerpt};
use crate::{Error, GlassSet, Glasses, Move, Step};

/// Reads a list of moves, alone or as the `plan` of an object.
pub(super) fn moves(glasses: &Glasses, text: &str) -> Result<Vec<Move>, Error> {
    let at = |line, fault| Error::UnreadablePlan { line, text: String::new(), fault };
    let value: Value = serde_json::from_str(text)
        .map_err(|error| at(Some(error.line()), PlanFault::InvalidJson(error.column())))?;
    let unit = glasses.unit();
    if let Some(other) = value.get("unit").map(text_of).filter(|other| *other != unit.to_string()) {
        return Err(at(None, PlanFault::OtherUnit(excerpt(&other), unit)));
    }
    let list = value.get("plan").unwrap_or(&value).as_array().ok_or(at(None, PlanFault::NoList))?;
    let count = glasses.capacities().len();
    let read =
        |(number, item)| one_move(item, count).ok_or(at(None, PlanFault::InvalidItem(number)));
    (1..).zip(list).map(read).collect()
}

/// A number past 2⁵³ is written as a string, and some programs give every number a point.
fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string().trim_end_matches(".0").into(), String::from)
}

fn one_move(item: &Value, glasses: usize) -> Option<Move> {
    let fields = item.as_object()?.len();
    if fields == 1 && item["start"] == true {
        return Some(Move::Start);
    }
    let glass = |number: &Value| {
        text_of(number).parse().ok().filter(|at| (1..=glasses).contains(at)).map(|at: usize| at - 1)
    };
    let named: Vec<_> = item["flip"].as_array()?.iter().map(glass).collect::<Option<_>>()?;
    let flip = GlassSet::new(named.iter().copied()).ok()?;
    let wait = text_of(&item["wait"]).parse().ok()?;
    (fields == 2 && flip.len() == named.len()).then_some(Move::Step(Step { flip, wait }))
}
