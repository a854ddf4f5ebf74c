//! `puzzle slide count`.

use std::io::Write;

use serde_json::json;

use super::input::InputArgs;
use crate::output::{Output, Status, integer};

/// Count the positions that are solvable, and all positions, without a search
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle slide count --board theta0")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// How many blanks a named goal has
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["input", "scenario"])]
    blanks: usize,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.input.whole_puzzle(args.blanks, out)?;
    let (solvable, all) = (puzzle.reachable_count(), puzzle.position_count());
    let classes = all.checked_div(&solvable);
    if out.is_json() {
        let mut object =
            json!({ "solvable_positions": integer(solvable), "positions": integer(all) });
        if let Some(classes) = classes {
            object["classes"] = integer(classes);
        }
        out.object(&object)?;
        return Ok(Status::Yes);
    }
    let share = classes.map_or_else(String::new, |classes| match classes.to_u128() {
        Some(1) => " (all)".to_owned(),
        Some(2) => " (half)".to_owned(),
        _ => format!(" (one in {classes})"),
    });
    writeln!(out, "solvable positions: {solvable}{share}\nall positions:      {all}")?;
    Ok(Status::Yes)
}
