//! `puzzle crown check`, `shortcuts` and `table`, for designers.

use std::io::Write;

use cross_crown::{Family, Puzzle, Shortcut, Table};
use serde_json::json;

use super::{PuzzleArgs, TableArg, no_way, number};
use crate::limits::LimitArgs;
use crate::output::{Output, Status, integer, moves_text, with_counters};

/// Tell whether a table is solvable, by which Gray code, and how much slack it stands
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown check kugellager-7")]
pub(super) struct CheckArgs {
    #[command(flatten)]
    table: TableArg,
    #[command(flatten)]
    limits: LimitArgs,
}

/// List the cuts that a slack lets a screw pass when another should block it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown shortcuts cross-crown --slack 1")]
#[command(mut_arg("slack", |slack| slack.required(true).default_value(None)))]
pub(super) struct ShortcutArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

/// Generate a table whose solution is a Gray code
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown table --screws 6 --levels 5 > six.txt")]
pub(super) struct GenerateArgs {
    /// How many screws
    #[arg(long, value_name = "N")]
    screws: usize,
    /// How many levels: an odd number
    #[arg(long, value_name = "L")]
    levels: usize,
    /// Lay the cuts out for the reflected code, not the nested one
    #[arg(long)]
    pure: bool,
    /// Begin with low cuts, as Kugellager does
    #[arg(long)]
    mirrored: bool,
}

pub(super) fn check(args: &CheckArgs, out: &mut Output) -> anyhow::Result<Status> {
    let table = args.table.load()?;
    let check = table.check(&args.limits.limits())?;
    let reason = || no_way(&Puzzle::new(table.clone()), &table.start());
    if out.is_json() {
        let mut object = json!({
            "solvable": check.is_solvable(),
            "length": check.length().map(integer),
            "reachable": integer(check.reachable()),
            "single_path": check.is_single_path(),
            "tolerance": check.tolerance().map(number),
            "code": check.code().map(Family::code_name),
        });
        if !check.is_solvable() {
            object["reason"] = reason().into();
        }
        out.object(&with_counters(object, check.stats()))?;
        return Ok(check.is_solvable().into());
    }
    match check.length() {
        Some(length) => writeln!(out, "Solvable in {}.", moves_text(length))?,
        None => writeln!(out, "Not solvable. {}", reason())?,
    }
    let shape = if check.is_single_path() { "in one path" } else { "not in one path" };
    writeln!(out, "Reachable positions: {}, {shape}.", check.reachable())?;
    if check.is_solvable() {
        writeln!(out, "Gray code: {}.", check.code().map_or("none", Family::code_name))?;
        match check.tolerance() {
            Some(slack) => writeln!(out, "Tolerance: {slack}. That much slack opens a shortcut.")?,
            None => writeln!(out, "Tolerance: none. No slack shortens the solution.")?,
        }
    }
    Ok(check.is_solvable().into())
}

pub(super) fn shortcuts(args: &ShortcutArgs, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.puzzle.load()?;
    let is_json = out.is_json();
    let mut count = 0_u64;
    if is_json {
        write!(out, "{{\"shortcuts\":[")?;
    }
    for Shortcut { screw, level, angle, blocker, blocker_level, slack, .. } in puzzle.shortcuts() {
        let outer = level + 1;
        if is_json {
            let object = json!({
                "screw": screw.to_string(),
                "levels": [level, outer],
                "angle": number(angle),
                "blocker": blocker.to_string(),
                "blocker_level": blocker_level,
                "slack": number(slack),
            });
            write!(out, "{}{object}", if count == 0 { "" } else { "," })?;
        } else {
            writeln!(
                out,
                "{screw} passes between levels {level} and {outer}, at {angle}, \
                 with {blocker} at level {blocker_level}: slack {slack}"
            )?;
        }
        count += 1;
    }
    if is_json {
        writeln!(out, "],\"count\":{count}}}")?;
    } else {
        writeln!(out, "Shortcuts at slack {}: {count}.", puzzle.slack())?;
    }
    Ok(Status::Yes)
}

pub(super) fn generate(args: &GenerateArgs, out: &mut Output) -> anyhow::Result<Status> {
    let family = if args.pure { Family::Pure } else { Family::Nested };
    let table = Table::generate(family, args.screws, args.levels)?;
    let table = if args.mirrored { table.mirrored() } else { table };
    if out.is_json() {
        let text = table.to_string();
        out.object(&json!({ "screws": args.screws, "levels": args.levels, "table": text }))?;
    } else {
        write!(out, "{table}")?;
    }
    Ok(Status::Yes)
}
