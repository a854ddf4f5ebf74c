//! `puzzle crown solve` and `hint`, for owners.

use std::io::{self, Write};

use cross_crown::{Angle, Position, Puzzle, Solution, Stats, Step, Table};
use serde_json::{Value, json};

use super::input::PuzzleArgs;
use super::{no_way, position_or_start, with_angles};
use crate::limits::LimitArgs;
use crate::output::{Output, Status, integer, moves_text, with_counters};

/// Find a shortest solution from the angles alone
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown solve cross-crown --from 2223 --csv")]
pub(super) struct SolveArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The screws' levels, from the last screw to A [default: all innermost]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Print the solution for a spreadsheet
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Tell which way to turn, which screw to move and how many moves remain
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown hint cross-crown 2223")]
pub(super) struct HintArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The screws' levels, from the last screw to A, with 0 innermost
    #[arg(required = true)]
    position: Vec<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn solve(args: &SolveArgs, out: &mut Output) -> anyhow::Result<Status> {
    anyhow::ensure!(!(args.csv && out.is_json()), "--csv and --json cannot be used together");
    if args.csv {
        out.reserve_for_data();
    }
    let puzzle = args.puzzle.load(out)?;
    let table = puzzle.table();
    let from = position_or_start(table, args.from.as_deref())?;
    let answer = puzzle.solve(&from, &args.limits.limits())?;
    if answer.solution().is_some() {
        out.begin_listing();
    }
    match answer.solution() {
        None if args.csv => writeln!(io::stderr(), "{}", no_way(&puzzle, &from))?,
        None => unsolvable(&puzzle, &from, ["length", "positions"], out)?,
        Some(solution) if args.csv => write_csv(&puzzle, solution, out)?,
        Some(solution) if out.is_json() => {
            let head = summary(solution, answer.stats());
            let labels = solution.positions().iter().map(|position| table.label(position).into());
            out.object_with_list(head, "positions", Some(labels))?;
        }
        Some(solution) => write_text(table, solution, out)?,
    }
    Ok(answer.solution().is_some().into())
}

pub(super) fn hint(args: &HintArgs, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.puzzle.load(out)?;
    let from = puzzle.table().position(&args.position.join(" "))?;
    let hint = puzzle.hint(&from, &args.limits.limits())?;
    let Some(hint) = hint else {
        unsolvable(&puzzle, &from, ["next", "remaining"], out)?;
        return Ok(Status::No);
    };
    let (step, next) = (hint.step(), hint.next().map(|next| puzzle.table().label(next)));
    if out.is_json() {
        let object = out.with_input(json!({
            "solvable": true,
            "next": next,
            "remaining": integer(hint.remaining()),
            "turn": step.and_then(|step| step.turn).map(|turn| turn.to_string()),
            "screw": step.map(|step| step.action.screw().to_string()),
            "direction": step.map(|step| step.action.direction().to_string()),
        }));
        writeln!(out, "{}", with_angles(&object, &[("angle", step.map(|step| step.angle))]))?;
    } else if let Some((step, next)) = step.zip(next) {
        writeln!(out, "Next: {step}, which gives {next}.")?;
        writeln!(out, "{} to go.", moves_text(hint.remaining()))?;
    } else {
        writeln!(out, "Solved: every screw is outermost.")?;
    }
    Ok(Status::Yes)
}

fn unsolvable(
    puzzle: &Puzzle,
    from: &Position,
    null_fields: [&str; 2],
    out: &mut Output,
) -> io::Result<()> {
    let reason = no_way(puzzle, from);
    if !out.is_json() {
        return writeln!(out, "Not solvable. {reason}");
    }
    let mut object = json!({ "solvable": false, "reason": reason });
    for field in null_fields {
        object[field] = Value::Null;
    }
    out.object(&object)
}

/// Each step with its number and the position that it leads to.
fn rows(table: &Table, solution: &Solution) -> impl Iterator<Item = (usize, String, Step)> {
    let reached = solution.positions()[1..].iter().map(|position| table.label(position));
    (1..).zip(reached.zip(solution.steps())).map(|(count, (label, step))| (count, label, step))
}

fn write_text(table: &Table, solution: &Solution, out: &mut Output) -> io::Result<()> {
    let length = solution.moves().len();
    let width = length.to_string().len();
    writeln!(out, "{:width$}  {}", 0, table.label(&solution.positions()[0]))?;
    for (count, label, step) in rows(table, solution) {
        write!(out, "{count:width$}  {label}  {step}")?;
        if step.slack > Angle::ZERO {
            write!(out, " (a shortcut: it needs slack {})", step.slack)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "Solved in {}, the fewest possible.", moves_text(length))
}

/// A spreadsheet takes `="0012"` as text, where it would make a number even of `"0012"`.
fn write_csv(puzzle: &Puzzle, solution: &Solution, out: &mut Output) -> csv::Result<()> {
    const HEADER: [&str; 8] =
        ["step", "position", "turn", "angle", "screw", "direction", "shortcut", "slack"];
    // Only a loose copy has shortcuts.
    let width = if puzzle.slack() > Angle::ZERO { HEADER.len() } else { HEADER.len() - 2 };
    let (table, as_text) = (puzzle.table(), |label: &str| format!("=\"{label}\""));
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record(&HEADER[..width])?;
    let start = as_text(&table.label(&solution.positions()[0]));
    sheet.write_record(&["0", &start, "", "", "", "", "", ""][..width])?;
    for (count, label, Step { turn, angle, action, slack, .. }) in rows(table, solution) {
        let record = [
            count.to_string(),
            as_text(&label),
            turn.map(|turn| turn.to_string()).unwrap_or_default(),
            angle.to_string(),
            action.screw().to_string(),
            action.direction().to_string(),
            if slack > Angle::ZERO { "yes".into() } else { String::new() },
            slack.to_string(),
        ];
        sheet.write_record(&record[..width])?;
    }
    Ok(sheet.flush()?)
}

/// A solution as JSON, but for its positions, of which there may be millions.
fn summary(solution: &Solution, stats: Stats) -> Value {
    let shortcuts = (1..).zip(solution.steps()).filter(|(_, step)| step.slack > Angle::ZERO);
    let object = json!({
        "solvable": true,
        "length": solution.moves().len(),
        "shortcut_steps": shortcuts.map(|(count, _)| count).collect::<Vec<usize>>(),
    });
    with_counters(object, stats)
}
