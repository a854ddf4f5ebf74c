//! `puzzle crown`.

mod cut;
mod design;
mod draw;
mod export;
mod input;
mod play;
mod shortcuts;
mod solve;

use std::io::{self, Write};

use cross_crown::{Angle, Error, Position, Puzzle, Table};
use serde_json::Value;

use crate::output::{Output, Status, unclosed};

/// Solve, check, design, draw and cut Cross & Crown and Kugellager puzzles
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown hint cross-crown 2223")]
pub(crate) struct Args {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Debug, clap::Subcommand)]
enum Verb {
    Solve(solve::SolveArgs),
    Hint(solve::HintArgs),
    Check(design::CheckArgs),
    Shortcuts(shortcuts::Args),
    Table(design::GenerateArgs),
    Draw(draw::Args),
    Cut(cut::Args),
    Export(export::Args),
    Play(play::Args),
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let result = match &args.verb {
        Verb::Solve(args) => solve::solve(args, out),
        Verb::Hint(args) => solve::hint(args, out),
        Verb::Check(args) => design::check(args, out),
        Verb::Shortcuts(args) => shortcuts::run(args, out),
        Verb::Table(args) => design::generate(args, out),
        Verb::Draw(args) => draw::run(args, out),
        Verb::Cut(args) => cut::run(args, out),
        Verb::Export(args) => export::run(args, out),
        Verb::Play(args) => play::run(args, out),
    };
    result.or_else(|error| match error.downcast_ref() {
        Some(&Error::GaveUp { reason, stats }) => Ok(out.gave_up(reason, stats)?),
        _ => Err(error),
    })
}

fn position_or_start(table: &Table, text: Option<&str>) -> Result<Position, Error> {
    text.map_or_else(|| Ok(table.start()), |text| table.position(text))
}

/// An object's text with some angles added. A [`Value`] would round them to 17 digits.
fn with_angles(object: &Value, angles: &[(&str, Option<Angle>)]) -> String {
    let field = |(name, angle): &(&str, Option<Angle>)| match angle {
        Some(angle) => format!(",\"{name}\":{angle}"),
        None => format!(",\"{name}\":null"),
    };
    format!("{}{}}}", unclosed(object), angles.iter().map(field).collect::<String>())
}

fn warn(warning: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "warning: {warning}");
}

/// Why the goal cannot be reached, as a sentence.
fn no_way(puzzle: &Puzzle, from: &Position) -> String {
    let table = puzzle.table();
    match puzzle.range(&table.goal()) {
        Err(Error::ImpossiblePosition { low, high, .. }) => {
            format!("The goal cannot exist: the outermost arcs of {low} and {high} share no angle.")
        }
        _ => format!("No moves lead from {} to the goal.", table.label(from)),
    }
}
