//! `puzzle slide check`.

use std::io::Write;

use perm_parity::Goal;
use perm_parity::solvability::{Obstacle, Verdict};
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
    let Question { puzzle, start, .. } = question;
    if verdict.is_solvable() {
        return print(question, verdict, verdict.to_string(), None, out);
    }
    print(question, verdict, puzzle.explain(verdict), Some(puzzle.other_goals(start)?), out)
}

fn print(
    question: &Question,
    verdict: Verdict,
    mut reason: String,
    other_goals: Option<Vec<Goal>>,
    out: &mut Output,
) -> anyhow::Result<Status> {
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
