//! `puzzle slide compare`.

use std::io::Write;

use perm_parity::{Error, Solver};
use puzzle_graph::{Reason, Row, Stats, Strategy};
use serde_json::{Value, json};

use super::check::print_verdict;
use super::input::InputArgs;
use super::solver::SolverArgs;
use crate::output::{Output, Status, integer, with_counters};

/// Run several strategies on the same positions, under the same limits
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle slide compare '0 8 7/6 5 4/3 2 1' --strategies bfs,astar,ida,beam:50"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Any of bfs, bidirectional, dijkstra, astar, ida, weighted:WEIGHT and beam:WIDTH
    #[arg(long, value_delimiter = ',', default_value = "bfs,bidirectional,dijkstra,astar,ida")]
    strategies: Vec<Strategy>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

/// Each with its width in text.
const COLUMNS: [(&str, usize); 9] = [
    ("position", 8),
    ("strategy", 14),
    ("length", 7),
    ("expanded", 12),
    ("generated", 12),
    ("stored", 10),
    ("seconds", 10),
    ("optimal", 8),
    ("gave_up", 12),
];

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (limits, bar) = args.solver.limits();
    let (mut kept, mut has_header): (Option<Solver>, bool) = (None, false);
    if !args.strategies.iter().any(|strategy| strategy.is_informed()) {
        args.solver.warn_if_unused(&args.strategies);
    }
    if args.csv {
        out.reserve_for_data();
    }
    args.input.answer_each(out, |question, out| {
        let solver = match kept.take().filter(|solver| solver.puzzle() == &*question.puzzle) {
            Some(solver) => kept.insert(solver),
            None => kept.insert(args.solver.solver(&question.puzzle, &bar)?),
        };
        let compared =
            solver.compare(&args.strategies, std::slice::from_ref(&question.start), &limits);
        bar.suspend(|| {
            let rows: Vec<_> = match compared {
                Err(Error::Unsolvable(verdict)) if args.csv => {
                    writeln!(std::io::stderr(), "{}Unsolvable. {verdict}", question.label())?;
                    return Ok(Status::No);
                }
                Err(Error::Unsolvable(verdict)) => return print_verdict(question, verdict, out),
                Err(Error::GaveUp { reason, .. }) => {
                    args.strategies.iter().map(|strategy| never_run(*strategy, reason)).collect()
                }
                comparison => comparison?.rows().iter().map(fields).collect(),
            };
            if !out.is_json() && !std::mem::replace(&mut has_header, true) {
                print_cells(&COLUMNS.map(|(name, _)| name.to_owned()), args.csv, out)?;
            }
            let gave_up = rows.iter().any(|row| row.get("gave_up").is_some());
            for row in rows {
                let mut object = question.labelled(row);
                object["position"] =
                    integer(question.index.or(question.line.map(|line| line as u64)).unwrap_or(1));
                if out.is_json() {
                    out.object(&object)?;
                } else {
                    print_cells(&COLUMNS.map(|(name, _)| cell(&object[name])), args.csv, out)?;
                }
            }
            out.flush()?;
            Ok(if gave_up { Status::GaveUp } else { Status::Yes })
        })
    })
}

/// The row of a strategy whose tables a limit kept from being made.
fn never_run(strategy: Strategy, reason: Reason) -> Value {
    let object = json!({ "strategy": strategy.to_string(), "length": null, "optimal": false, "gave_up": reason.to_string() });
    with_counters(object, Stats::default())
}

fn fields(Row { solver, trial, .. }: &Row<u32>) -> Value {
    let object = json!({ "strategy": solver, "length": trial.length, "optimal": trial.optimal });
    let mut object = with_counters(object, trial.stats);
    if let Some(reason) = trial.gave_up {
        object["gave_up"] = reason.to_string().into();
    }
    if !trial.optimal {
        object["lower_bound"] = trial.lower_bound.into();
    }
    object
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.6}", number.as_f64().unwrap_or_default())
        }
        other => other.to_string(),
    }
}

fn print_cells(cells: &[String], csv: bool, out: &mut Output) -> anyhow::Result<()> {
    if csv {
        return Ok(csv::Writer::from_writer(out).write_record(cells)?);
    }
    let padded: Vec<_> =
        cells.iter().zip(COLUMNS).map(|(cell, (_, width))| format!("{cell:>width$}")).collect();
    Ok(writeln!(out, "{}", padded.join(" ").trim_end())?)
}
