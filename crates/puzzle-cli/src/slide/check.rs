//! `puzzle slide check`.

use std::io::Write;

use perm_parity::solvability::{Obstacle, Verdict};
use perm_parity::{Error, Goal, Limits};
use serde_json::json;

use super::input::{InputArgs, Question};
use crate::output::{Output, Status, integer};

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
    print_verdict_within(question, verdict, None, &Limits::new(), out)
}

/// The same, but without those goals if a huge board leaves no time or memory for them.
pub(super) fn print_verdict_within(
    question: &Question,
    verdict: Verdict,
    solutions: Option<u128>,
    limits: &Limits,
    out: &mut Output,
) -> anyhow::Result<Status> {
    let Question { puzzle, start, .. } = question;
    let mut reason = puzzle.explain(verdict);
    let other_goals = match verdict.obstacle().map(|_| puzzle.other_goals(start, limits)) {
        Some(Err(Error::GaveUp { .. })) => None,
        goals => goals.transpose()?,
    };
    let (solvable, obstacle) = (verdict.is_solvable(), verdict.obstacle());
    let cells = obstacle.as_ref().map_or(&[][..], Obstacle::cells);
    let others = other_goals.map(|goals| goals.iter().map(Goal::to_string).collect::<Vec<_>>());
    reason += &question.legend(cells);
    if let Some(others @ [_, ..]) = others.as_deref() {
        reason = format!("{reason} It can reach the goal `{}`.", others.join("` or `"));
    }
    if out.is_json() {
        let mut object = json!({ "solvable": solvable, "reason": reason });
        if let Some(others) = others {
            object["other_goals"] = others.into();
        }
        if let Some(solutions) = solutions {
            object["solutions"] = integer(solutions);
        }
        if question.is_scenario && !solvable {
            object["obstacle_xy"] = cells.iter().map(|&cell| json!(question.xy(cell))).collect();
        }
        out.object(&question.labelled(object))?;
    } else {
        let answer = if solvable { "Solvable" } else { "Unsolvable" };
        writeln!(out, "{}{answer}. {reason}", question.label())?;
    }
    Ok(solvable.into())
}
