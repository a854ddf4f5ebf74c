//! `puzzle hourglass --verify`: a user's own plan, in words or as JSON.

use std::io::{self, Write};

use anyhow::{Context, bail};
use hourglass_core::{Error, GlassSet, Move, Plan, Puzzle, Step};
use serde_json::{Value, json};

use super::report;
use crate::output::Output;
use crate::source;

/// The plan, or the rule that it breaks.
pub(super) type Verdict = Result<Plan, Error>;

pub(super) fn judge(puzzle: &Puzzle, argument: &str) -> anyhow::Result<Verdict> {
    let text = source::file_text(argument)?.unwrap_or_else(|| argument.to_owned());
    let verdict = if text.trim_start().starts_with(['[', '{']) {
        puzzle.plan_from(&moves(puzzle, &text).context("cannot read the plan as JSON")?)
    } else {
        puzzle.read_plan(&text)
    };
    match verdict {
        Err(error @ (Error::UnreadablePlan { .. } | Error::NoSuchGlass(_))) if text == argument => {
            Err(source::not_a_file(argument, error))
        }
        Err(error @ (Error::UnreadablePlan { .. } | Error::NoSuchGlass(_))) => Err(error.into()),
        verdict => Ok(verdict),
    }
}

/// Reads the `plan` that `--json` prints, alone or in its object.
fn moves(puzzle: &Puzzle, text: &str) -> anyhow::Result<Vec<Move>> {
    let value: Value = serde_json::from_str(text)?;
    let unit = puzzle.glasses().unit().to_string();
    if let Some(other) = value["unit"].as_str().filter(|&other| other != unit) {
        bail!("it counts time in ticks of {other}, and this puzzle in ticks of {unit}");
    }
    let list = value.get("plan").unwrap_or(&value).as_array().context("it has no list of steps")?;
    let read = |(number, item): (usize, _)| {
        one_move(item).with_context(|| {
            format!(
                "item {number} is neither {{\"start\": true}} nor a step such as \
                 {{\"flip\": [1, 2], \"wait\": 4}}, whose glasses count from 1"
            )
        })
    };
    (1..).zip(list).map(read).collect()
}

fn one_move(item: &Value) -> Option<Move> {
    if *item == json!({ "start": true }) {
        return Some(Move::Start);
    }
    let glass = |number: &Value| usize::try_from(number.as_u64()?.checked_sub(1)?).ok();
    let glasses: Vec<_> = item["flip"].as_array()?.iter().map(glass).collect::<Option<_>>()?;
    let wait = item["wait"].as_u64().or_else(|| item["wait"].as_str()?.parse().ok())?;
    Some(Move::Step(Step { flip: GlassSet::new(glasses).ok()?, wait }))
}

pub(super) fn report(puzzle: &Puzzle, verdict: &Verdict, out: &mut Output) -> io::Result<()> {
    if out.is_json() {
        let reason = verdict.as_ref().err().map(Error::to_string);
        let object = json!({ "valid": verdict.is_ok(), "reason": reason });
        return out.object(&report::with_counts(object, puzzle, verdict.as_ref().ok()));
    }
    match verdict {
        Ok(plan) => {
            report::tell(puzzle, plan, out)?;
            writeln!(out, " The plan works.")
        }
        Err(rule @ Error::LateStart) => writeln!(out, "No: {rule}. --prepare allows that."),
        Err(rule) => writeln!(out, "No: {rule}."),
    }
}
