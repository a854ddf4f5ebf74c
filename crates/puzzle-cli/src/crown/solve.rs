//! `puzzle crown solve` and `hint`, for owners.

use std::io::{self, Write};

use cross_crown::{Angle, Position, Puzzle, Solution, Stats, Step, Table};
use serde_json::{Value, json};

use super::{PuzzleArgs, no_way, number, position_or_start};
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
    let puzzle = args.puzzle.load()?;
    let table = puzzle.table();
    let from = position_or_start(table, args.from.as_deref())?;
    let answer = puzzle.solve(&from, &args.limits.limits())?;
    match answer.solution() {
        None if args.csv => writeln!(io::stderr(), "{}", no_way(&puzzle, &from))?,
        None => unsolvable(&puzzle, &from, ["length", "positions"], out)?,
        Some(solution) if args.csv => write_csv(table, solution, out)?,
        Some(solution) if out.is_json() => write_json(table, solution, answer.stats(), out)?,
        Some(solution) => write_text(table, solution, out)?,
    }
    Ok(answer.solution().is_some().into())
}

pub(super) fn hint(args: &HintArgs, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.puzzle.load()?;
    let from = puzzle.table().position(&args.position.join(" "))?;
    let hint = puzzle.hint(&from, &args.limits.limits())?;
    let Some(hint) = hint else {
        unsolvable(&puzzle, &from, ["next", "remaining"], out)?;
        return Ok(Status::No);
    };
    let (step, next) = (hint.step(), hint.next().map(|next| puzzle.table().label(next)));
    if out.is_json() {
        out.object(&json!({
            "solvable": true,
            "next": next,
            "remaining": integer(hint.remaining()),
            "turn": step.and_then(|step| step.turn).map(|turn| turn.to_string()),
            "angle": step.map(|step| number(step.angle)),
            "screw": step.map(|step| step.action.screw().to_string()),
            "direction": step.map(|step| step.action.direction().to_string()),
        }))?;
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
fn write_csv(table: &Table, solution: &Solution, out: &mut Output) -> csv::Result<()> {
    let as_text = |label: &str| format!("=\"{label}\"");
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record(["step", "position", "turn", "angle", "screw", "direction"])?;
    sheet.write_record(["0", &as_text(&table.label(&solution.positions()[0])), "", "", "", ""])?;
    for (count, label, Step { turn, angle, action, .. }) in rows(table, solution) {
        sheet.write_record([
            count.to_string(),
            as_text(&label),
            turn.map(|turn| turn.to_string()).unwrap_or_default(),
            angle.to_string(),
            action.screw().to_string(),
            action.direction().to_string(),
        ])?;
    }
    Ok(sheet.flush()?)
}

/// Millions of positions are streamed, as a JSON value of them would dwarf the search.
fn write_json(
    table: &Table,
    solution: &Solution,
    stats: Stats,
    out: &mut Output,
) -> io::Result<()> {
    let shortcuts = (1..).zip(solution.steps()).filter(|(_, step)| step.slack > Angle::ZERO);
    let head = json!({
        "solvable": true,
        "length": solution.moves().len(),
        "shortcut_steps": shortcuts.map(|(count, _)| count).collect::<Vec<usize>>(),
    });
    let head = with_counters(head, stats).to_string();
    write!(out, "{},\"positions\":[", &head[..head.len() - 1])?;
    for (at, position) in solution.positions().iter().enumerate() {
        write!(out, "{}\"{}\"", if at == 0 { "" } else { "," }, table.label(position))?;
    }
    writeln!(out, "]}}")
}
