//! `puzzle slide check`.

use std::io::Write;

use perm_parity::solvability::Verdict;
use serde_json::json;

use super::input::{InputArgs, Question};
use crate::output::{Output, Status};

/// Decide whether a position can reach the goal, and say why
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle slide check '8 1 2/0 4 3/7 6 5' --goal snail")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    args.input.answer_each(out, |question, out| {
        print_verdict(question, question.puzzle.check(&question.start)?, out)
    })
}

/// Prints a verdict and, after a no, the named goals that the start does reach.
pub(super) fn print_verdict(
    question: &Question,
    verdict: Verdict,
    out: &mut Output,
) -> anyhow::Result<Status> {
    let solvable = verdict.is_solvable();
    let others =
        if solvable { Vec::new() } else { question.puzzle.other_goals(&question.start)? };
    let others: Vec<String> = others.iter().map(ToString::to_string).collect();
    let mut reason = verdict.to_string();
    if !others.is_empty() {
        reason = format!("{reason} It can reach the goal `{}`.", others.join("` or `"));
    }
    if out.is_json() {
        let mut object = json!({ "solvable": solvable, "reason": reason });
        if !solvable {
            object["other_goals"] = others.into();
        }
        out.object(&question.labelled(object))?;
    } else {
        let answer = if solvable { "Solvable" } else { "Unsolvable" };
        writeln!(out, "{}{answer}. {reason}", question.label())?;
    }
    Ok(solvable.into())
}
