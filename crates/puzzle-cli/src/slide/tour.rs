//! `puzzle slide tour`.

use std::io::Write;

use perm_parity::solve::lucas::Tour;
use perm_parity::{Cell, Error};
use serde_json::json;

use super::input::InputArgs;
use crate::limits::LimitArgs;
use crate::output::{Output, Status};

/// Show the closed tour and the garage that Lucas's method uses
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle slide tour --board manda")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.input.puzzle(out)?;
    let found = Tour::find(&puzzle, &args.limits.limits());
    let tour = match found {
        Err(Error::GaveUp { reason, stats }) => return Ok(out.gave_up(reason, stats)?),
        Err(Error::NoTour) => {
            let reason = "No closed tour with a garage serves this board and goal.";
            if out.is_json() {
                out.object(&json!({ "tour": null, "reason": reason }))?;
            } else {
                writeln!(out, "{reason}")?;
            }
            return Ok(Status::No);
        }
        tour => tour?,
    };
    if out.is_json() {
        let numbers = |cells: &[Cell]| cells.iter().map(|cell| cell.number()).collect::<Vec<_>>();
        let (a, b) = tour.garage().ends();
        out.object(&json!({
            "tour": numbers(tour.cells()),
            "garage": numbers(&[a, b]),
            "filled_first": numbers(tour.filled_first()),
        }))?;
    } else {
        let list = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        let filled =
            if tour.filled_first().is_empty() { "none" } else { &list(tour.filled_first()) };
        writeln!(out, "tour: {}\ngarage: {}", list(tour.cells()), tour.garage())?;
        writeln!(out, "filled first: {filled}")?;
    }
    Ok(Status::Yes)
}
