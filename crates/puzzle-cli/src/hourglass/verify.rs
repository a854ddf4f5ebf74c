//! `puzzle hourglass --verify`: a user's own plan, in words or as JSON.

use std::io::{self, Write};

use hourglass_core::{Error, Plan, Puzzle};
use serde_json::json;

use super::report;
use crate::output::Output;
use crate::source;

/// The plan, or the rule that it breaks.
pub(super) type Verdict = Result<Plan, Error>;

pub(super) fn judge(puzzle: &Puzzle, argument: &str) -> anyhow::Result<Verdict> {
    let text = source::file_text(argument)?.unwrap_or_else(|| argument.to_owned());
    match puzzle.read_plan(&text) {
        Err(error @ Error::UnreadablePlan { .. }) if text == argument => {
            Err(source::not_a_file(argument, error))
        }
        Err(error @ Error::UnreadablePlan { .. }) => Err(error.into()),
        verdict => Ok(verdict),
    }
}

pub(super) fn report(puzzle: &Puzzle, verdict: &Verdict, out: &mut Output) -> io::Result<()> {
    if out.is_json() {
        let reason = verdict.as_ref().err().map(Error::to_string);
        let object = json!({ "valid": verdict.is_ok(), "reason": reason });
        return out.object(&report::with_counts(object, puzzle, verdict.as_ref().ok()));
    }
    match verdict {
        Ok(plan) => writeln!(out, "{plan} The plan works."),
        Err(rule @ Error::LateStart) => writeln!(out, "No: {rule}. --prepare allows that."),
        Err(rule) => writeln!(out, "No: {rule}."),
    }
}
