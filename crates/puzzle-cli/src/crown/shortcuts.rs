//! `puzzle crown shortcuts`.

use std::io::{self, Write};

use cross_crown::Shortcut;
use serde_json::json;

use super::input::PuzzleArgs;
use super::with_angles;
use crate::output::{Output, Status};

/// List the cuts that a slack lets a screw pass when another should block it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown shortcuts cross-crown --slack 1")]
#[command(mut_arg("slack", |slack| slack.required(true).default_value(None)))]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub(super) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.puzzle.load(out)?;
    out.begin_listing();
    if out.is_json() {
        write!(out, "{{")?;
        let count = write_json(puzzle.shortcuts(), out)?;
        let rest = out.with_input(json!({ "count": count })).to_string();
        writeln!(out, ",{}", &rest[1..])?;
    } else {
        let mut count = 0_u64;
        for shortcut in puzzle.shortcuts() {
            writeln!(out, "{shortcut}")?;
            count += 1;
        }
        writeln!(out, "Shortcuts at slack {}: {count}.", puzzle.slack())?;
    }
    Ok(Status::Yes)
}

/// Writes the field `shortcuts`, and counts them.
pub(super) fn write_json(all: impl Iterator<Item = Shortcut>, out: &mut Output) -> io::Result<u64> {
    let mut count = 0;
    write!(out, "\"shortcuts\":[")?;
    for Shortcut { screw, level, angle, blocker, blocker_level, slack, .. } in all {
        let object = json!({
            "screw": screw.to_string(),
            "levels": [level, level + 1],
            "blocker": blocker.to_string(),
            "blocker_level": blocker_level,
        });
        let object = with_angles(&object, &[("angle", Some(angle)), ("slack", Some(slack))]);
        write!(out, "{}{object}", if count == 0 { "" } else { "," })?;
        count += 1;
    }
    write!(out, "]")?;
    Ok(count)
}
