//! `puzzle slide tour`.

use std::io::Write;

use anyhow::Context;
use perm_parity::solve::lucas::{Garage, Tour, TourError};
use perm_parity::{Board, Cell, Error, Position, Puzzle};
use puzzle_graph::Limits;
use serde_json::{Value, json};

use super::input::InputArgs;
use crate::limits::LimitArgs;
use crate::output::{Output, Status, counted, integer};
use crate::source;

/// Show Lucas's argument: a round trip of the board, its shortcuts, and a position's order on it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  puzzle slide tour --board manda --fill 16
  puzzle slide tour --board hexadecagon '1 13 5 3 6 9 14 2 15 12 7 11 8 4 10 0'")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Your own tour: its cells in order, or a file of them
    #[arg(long, value_name = "CELLS")]
    tour: Option<String>,
    /// The cells to fill first. The tour takes in all the others
    #[arg(long, value_name = "CELLS")]
    fill: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (puzzle, start) = if args.input.has_start() {
        let question = args.input.question(out)?;
        anyhow::ensure!(!question.puzzle.is_partial(), "this needs a goal without `?`");
        (question.puzzle, Some(question.start))
    } else {
        (args.input.whole_puzzle(1, out)?, None)
    };
    let chosen = choose(&puzzle, args.tour.as_deref(), args.fill.as_deref(), &args.limits.limits());
    let tour = match chosen.as_ref().map_err(anyhow::Error::downcast_ref) {
        Err(Some(&Error::GaveUp { reason, stats })) => return Ok(out.gave_up(reason, stats)?),
        Err(Some(Error::Tour(TourError::NoTour))) => {
            let reason = why_none(puzzle.board(), args.fill.is_some());
            if out.is_json() {
                out.object(&json!({ "tour": null, "reason": reason }))?;
            } else {
                writeln!(out, "{reason}")?;
            }
            return Ok(Status::No);
        }
        _ => chosen?,
    };
    if out.is_json() {
        out.object(&fields(&tour, &puzzle, start.as_ref())?)?;
    } else {
        print_text(&tour, &puzzle, start.as_ref(), out)?;
    }
    Ok(Status::Yes)
}

/// The tour that `--tour` and `--fill` ask for.
pub(super) fn choose(
    puzzle: &Puzzle,
    tour: Option<&str>,
    fill: Option<&str>,
    limits: &Limits,
) -> anyhow::Result<Tour> {
    let board = puzzle.board();
    let cells = |argument: &str| {
        let text = source::file_text(argument)?;
        anyhow::Ok(board.read_cells(text.as_deref().unwrap_or(argument))?)
    };
    let tour = tour.map(cells).transpose().context("--tour")?;
    let fill = fill.map(cells).transpose().context("--fill")?;
    Ok(match (tour, fill) {
        (None, None) => Tour::find(puzzle, limits)?,
        (None, Some(fill)) => Tour::find_without(puzzle, &fill, limits)?,
        (Some(cells), None) => Tour::new(puzzle, cells).context("--tour")?,
        (Some(cells), Some(fill)) => {
            Tour::new(puzzle, cells).context("--tour")?.filling(board, &fill).context("--fill")?
        }
    })
}

pub(super) fn why_none(board: &Board, has_fill: bool) -> String {
    let cause = match Tour::obstacle(board) {
        Some(obstacle) => obstacle.to_string(),
        None if has_fill => "No round trip of just the other cells has a garage and can sort them.".into(),
        None => "Every round trip lacks a garage, misses the goal's blank, or leaves out cells that cannot be filled first.".into(),
    };
    format!("There is no tour for Lucas's method. {cause}")
}

fn fields(tour: &Tour, puzzle: &Puzzle, start: Option<&Position>) -> Result<Value, Error> {
    let numbers = |cells: &[Cell]| cells.iter().map(|cell| cell.number()).collect::<Vec<_>>();
    let ends = |garage: Garage| <[Cell; 2]>::from(garage.ends()).map(Cell::number);
    let mut object = json!({
        "tour": numbers(tour.cells()),
        "garage": ends(tour.garage()),
        "garages": tour.garages().map(ends).collect::<Vec<_>>(),
        "filled_first": numbers(tour.filled_first()),
    });
    if let Some(start) = start {
        let chain = tour.chain(start)?;
        object["chain"] = chain.tokens().into();
        object["chain_inversions"] = integer(chain.inversions());
        object["chain_parity"] = chain.parity().to_string().into();
        object["goal_chain_parity"] = tour.chain(puzzle.goal())?.parity().to_string().into();
    }
    Ok(object)
}

fn print_text(
    tour: &Tour,
    puzzle: &Puzzle,
    start: Option<&Position>,
    out: &mut Output,
) -> anyhow::Result<()> {
    fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
    }
    let filled = if tour.filled_first().is_empty() { "none" } else { &list(tour.filled_first()) };
    writeln!(out, "tour: {}", list(tour.cells()))?;
    writeln!(out, "garage: {} (a shortcut past two cells of the tour)", tour.garage())?;
    writeln!(out, "all garages: {}\nfilled first: {filled}", list(tour.garages()))?;
    let Some(start) = start else { return Ok(()) };
    for (name, position) in [("chain", start), ("goal's chain", puzzle.goal())] {
        let chain = tour.chain(position)?;
        writeln!(
            out,
            "{name}: {chain} ({}, {})",
            counted(chain.inversions(), "inversion"),
            chain.parity()
        )?;
    }
    if tour.filled_first().iter().any(|&cell| start.tokens()[cell] != puzzle.goal().tokens()[cell])
    {
        writeln!(
            out,
            "The two chains can be compared only once the cells off the tour are filled."
        )?;
    }
    Ok(())
}
