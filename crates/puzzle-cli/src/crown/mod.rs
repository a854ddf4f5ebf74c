//! `puzzle crown`.

mod design;
mod draw;
mod play;
mod solve;

use std::fs;

use anyhow::Context;
use cross_crown::{Angle, Error, Position, Puzzle, Table};
use serde_json::Value;

use crate::output::{Output, Status};

/// Solve, check, design and draw Cross & Crown and Kugellager puzzles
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
    Shortcuts(design::ShortcutArgs),
    Table(design::GenerateArgs),
    Draw(draw::Args),
    Play(play::Args),
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let result = match &args.verb {
        Verb::Solve(args) => solve::solve(args, out),
        Verb::Hint(args) => solve::hint(args, out),
        Verb::Check(args) => design::check(args, out),
        Verb::Shortcuts(args) => design::shortcuts(args, out),
        Verb::Table(args) => design::generate(args, out),
        Verb::Draw(args) => draw::run(args, out),
        Verb::Play(args) => play::run(args, out),
    };
    result.or_else(|error| match error.downcast_ref() {
        Some(&Error::GaveUp { reason, stats }) => Ok(out.gave_up(reason, stats)?),
        _ => Err(error),
    })
}

#[derive(Debug, clap::Args)]
struct TableArg {
    /// A file of angles, - for standard input, or one of cross-crown, pure-quinary, cross-crown-7,
    /// kugellager and kugellager-7
    table: String,
}

impl TableArg {
    fn load(&self) -> anyhow::Result<Table> {
        let source = &self.table;
        if let Ok(table) = Table::named(source) {
            return Ok(table);
        }
        let text = match source.as_str() {
            "-" => std::io::read_to_string(std::io::stdin()),
            path => fs::read_to_string(path),
        };
        let names = Table::NAMES.join(", ");
        let text =
            text.with_context(|| format!("{source} is none of {names}, and cannot be read"))?;
        text.parse().with_context(|| source.clone())
    }
}

#[derive(Debug, clap::Args)]
struct PuzzleArgs {
    #[command(flatten)]
    table: TableArg,
    /// How far the cross can overrun the ends of an arc, in the table's unit
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true)]
    slack: Angle,
}

impl PuzzleArgs {
    fn load(&self) -> anyhow::Result<Puzzle> {
        Ok(Puzzle::with_slack(self.table.load()?, self.slack)?)
    }
}

fn position_or_start(table: &Table, text: Option<&str>) -> Result<Position, Error> {
    text.map_or_else(|| Ok(table.start()), |text| table.position(text))
}

/// An angle as a JSON number, which is an integer where it can be.
fn number(angle: Angle) -> Value {
    angle.to_string().parse::<i64>().map_or_else(|_| angle.to_f64().into(), Value::from)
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
