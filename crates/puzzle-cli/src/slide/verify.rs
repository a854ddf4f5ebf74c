//! `puzzle slide verify`.

use std::io::Write;

use anyhow::{Context, bail};
use perm_parity::{Error, Letters, Replay};
use serde_json::json;

use super::input::InputArgs;
use crate::output::{Output, Status};
use crate::source;

/// Replay moves, and tell whether they reach the goal
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle slide verify '1 2 3/4 5 6/0 7 8' --moves LL --letters tile"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Tokens in the order moved, FROM-TO pairs of cells, letters, or a file of these
    #[arg(long)]
    moves: String,
    /// Whose direction the letters U, D, L and R give
    #[arg(long, value_enum, ignore_case = true)]
    letters: Option<Mover>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Mover {
    Tile,
    Blank,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let file = source::file_text(&args.moves)?;
    let moves = file.as_ref().unwrap_or(&args.moves);
    let letters = args.letters.map(|mover| match mover {
        Mover::Tile => Letters::Tile,
        Mover::Blank => Letters::Blank,
    });
    args.input.answer_each(out, |question, out| {
        let replay = match question.puzzle.verify_text(&question.start, moves, letters) {
            Err(error @ Error::LettersUnlabelled) => bail!("{error}, with --letters tile|blank"),
            replay => replay.context("--moves")?,
        };
        let mut object = json!({ "solved": replay.is_solved() });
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
            writeln!(out, "{}{answer}. {reason}", question.label())?;
        }
        Ok(replay.is_solved().into())
    })
}
