//! `puzzle slide draw`.

use std::io::Write;
use std::sync::Arc;

use anyhow::ensure;
use perm_parity::draw::Picture;
use perm_parity::solve::Solver;
use perm_parity::{Board, Error, Instance, Move, Position, Puzzle};
use puzzle_graph::Limits;
use serde_json::json;

use super::check::print_verdict;
use super::input::{InputArgs, Painter, Question};
use super::tour::{choose, why_none};
use crate::limits::LimitArgs;
use crate::output::{Output, Status};
use crate::output_file::OutputFile;
use crate::source;

/// Draw a position, or the goal if none is given, as SVG
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Examples:
  puzzle slide draw --board manda --tour --svg manda.svg
  puzzle slide draw '8 1 2/0 4 3/7 6 5' --goal snail --solve --svg solution.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The file to write
    #[arg(long, value_name = "FILE", value_parser = OutputFile::svg)]
    svg: OutputFile,
    /// Show the tour and the garage of Lucas's method: one that is found, or your own cells
    #[arg(long, value_name = "CELLS")]
    #[allow(clippy::option_option, reason = "clap's type for a flag whose value may be left out")]
    tour: Option<Option<String>>,
    /// Show a tour of all the cells but these, which are filled first
    #[arg(long, value_name = "CELLS")]
    fill: Option<String>,
    /// Animate a solution
    #[arg(long)]
    solve: bool,
    /// Animate these moves: tokens in the order moved, or FROM-TO pairs
    #[arg(long, conflicts_with = "solve")]
    moves: Option<String>,
    /// Show the pieces of a drawing of pipes instead of numbers
    #[arg(long)]
    picture: bool,
    /// The animation's moves a second
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    speed: u16,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    /// In `--tour POSITION` the position follows a bare flag. It has a blank, so it is no tour.
    fn with_position_after_tour(&self) -> anyhow::Result<Option<Self>> {
        let Some(Some(value)) = self.tour.as_ref().filter(|_| !self.input.has_start()) else {
            return Ok(None);
        };
        // A pipe can be read only once.
        let is_pipe = value == "-" || std::fs::metadata(value).is_ok_and(|file| !file.is_file());
        let is_position = is_pipe || !self.input.has_board_or_goal() || {
            let text = source::file_text(value)?;
            // The cells of any tour are on a long ring, and a blank is not.
            Board::cycle(100_000)?.read_cells(text.as_ref().unwrap_or(value)).is_err()
        };
        Ok(is_position.then(|| Self {
            input: self.input.with_start(value),
            tour: Some(None),
            ..self.clone()
        }))
    }
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let moved = args.with_position_after_tour()?;
    let args = moved.as_ref().unwrap_or(args);
    let question = if args.input.has_start() {
        args.input.question(out)?
    } else {
        ensure!(!args.solve, "--solve needs a position to start from");
        let puzzle = args.input.puzzle(out)?;
        Instance::new(Arc::clone(&puzzle), puzzle.goal().clone())?.into()
    };
    let asked = Painter::new(args.picture).paint(question.clone())?;
    if args.solve {
        let verdict = asked.puzzle.check(&asked.start)?;
        if !verdict.is_solvable() {
            return print_verdict(&asked, verdict, out);
        }
    }
    let moves = match draw(args, &question, &asked) {
        Ok(moves) => moves,
        Err(error) => match error.downcast_ref() {
            Some(&Error::GaveUp { reason, stats }) => return Ok(out.gave_up(reason, stats)?),
            Some(Error::Tour(perm_parity::solve::lucas::TourError::NoTour)) => {
                let reason = why_none(question.puzzle.board(), args.fill.is_some());
                let _ = writeln!(std::io::stderr(), "Nothing was drawn. {reason}");
                return Ok(Status::No);
            }
            _ => return Err(error),
        },
    };
    let file = &args.svg;
    if out.is_json() {
        out.object(&json!({ "svg": file.to_string(), "length": moves }))?;
    } else {
        writeln!(out, "Wrote {file}.")?;
    }
    Ok(Status::Yes)
}

/// Writes the file, and returns the number of moves in it. `asked` is what a solution solves.
fn draw(args: &Args, question: &Question, asked: &Question) -> anyhow::Result<usize> {
    let (Question { puzzle, start, .. }, limits) = (question, args.limits.limits());
    let mut picture = if args.input.has_start() {
        Picture::new(puzzle, start)
    } else {
        Picture::of_goal(puzzle)
    }?;
    if args.picture {
        picture = picture.pipes()?;
    }
    let moves = match &args.moves {
        Some(moves) => {
            let text = source::file_text(moves)?;
            puzzle.read_moves(start, text.as_ref().unwrap_or(moves), None)?
        }
        None if args.solve => solution(&asked.puzzle, &asked.start, &limits)?,
        None => Vec::new(),
    };
    let (own, fill) = (args.tour.as_ref().and_then(Option::as_deref), args.fill.as_deref());
    if args.tour.is_some() || fill.is_some() {
        picture = picture.tour(&choose(puzzle, own, fill, &limits)?)?;
    }
    args.svg.write(format_args!("{}\n", picture.animate(&moves, args.speed)?))?;
    Ok(moves.len())
}

/// The moves from a solvable start.
pub(super) fn solution(
    puzzle: &Arc<Puzzle>,
    start: &Position,
    limits: &Limits,
) -> anyhow::Result<Vec<Move>> {
    let answer = Solver::new(Arc::clone(puzzle)).solve(start, limits)?;
    match (answer.moves(), answer.gave_up()) {
        (Some(moves), _) => Ok(moves.to_vec()),
        (None, Some(reason)) => Err(Error::GaveUp { reason, stats: answer.stats() }.into()),
        (None, None) => Err(Error::Unsolvable(*answer.verdict()).into()),
    }
}
