//! `puzzle slide verify`.

use std::io::Write;

use perm_parity::{Metric, Replay};
use serde_json::json;

use super::input::{InputArgs, Painter};
use super::moves::{MetricArgs, MoveArgs, about_moves};
use crate::output::{Output, Status, moves_text};

/// Replay moves, and tell whether they reach the goal
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle slide verify '1 2 3/4 5 6/0 7 8' --moves LL --letters tile"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    moves: MoveArgs,
    #[command(flatten)]
    metric: MetricArgs,
    /// Ask only that the drawing of pipes is whole, in which some pieces look alike
    #[arg(long)]
    picture: bool,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (text, letters, metric) = (args.moves.text()?, args.moves.letters(), args.metric.metric);
    let mut painter = Painter::new(args.picture);
    args.input.answer_each(out, |question, out| {
        let (puzzle, start) = (&question.puzzle, &question.start);
        let (mut replay, moves) = about_moves(puzzle.replay_text(start, &text, letters))?;
        if args.picture && matches!(replay, Replay::NotSolved(_)) {
            let painted = painter.paint(question.clone())?;
            if painted.puzzle.verify(&painted.start, &moves)?.is_solved() {
                replay = Replay::Solved;
            }
        }
        let (length, cost) = (moves.len(), puzzle.cost(&moves, metric)?);
        let mut object = json!({ "solved": replay.is_solved() });
        let mut count = String::new();
        if !matches!(replay, Replay::Illegal { .. }) {
            (object["length"], object["cost"]) = (length.into(), cost.into());
            if metric != Metric::Single {
                count =
                    format!(" They count as {}, or {length} of single tiles.", moves_text(cost));
            }
        }
        let (answer, reason) = match &replay {
            Replay::Solved => ("Solved", "The moves reach the goal.".to_owned()),
            Replay::NotSolved(end) => {
                object["position"] = end.to_string().into();
                ("Not solved", format!("The moves are legal, but end at {end}."))
            }
            Replay::Illegal { index, why } => {
                object["illegal_move"] = (index + 1).into();
                let cells = why.cells();
                if question.is_scenario {
                    object["illegal_xy"] =
                        cells.iter().map(|&cell| json!(question.xy(cell))).collect();
                }
                let legend = question.legend(&cells);
                ("Not solved", format!("Move {} is illegal: {why}.{legend}", index + 1))
            }
        };
        if out.is_json() {
            object["reason"] = reason.into();
            out.object(&question.labelled(object))?;
        } else {
            writeln!(out, "{}{answer}. {reason}{count}", question.label())?;
        }
        Ok(replay.is_solved().into())
    })
}
