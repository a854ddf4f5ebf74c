//! `puzzle slide draw`.

pub(super) mod layout;
mod picture;

use std::io::Write;
use std::sync::Arc;

use anyhow::ensure;
use perm_parity::solve::Solver;
use perm_parity::{Board, Error, Move, Position, Puzzle};
use puzzle_graph::Limits;
use serde_json::json;

use self::layout::Layout;
use self::picture::Picture;
use super::check::print_verdict;
use super::input::{InputArgs, Question};
use super::tour::{choose, why_none};
use crate::limits::LimitArgs;
use crate::output::{Output, Status};
use crate::output_file::OutputFile;
use crate::source;

/// Past these sizes no viewer opens the file.
const MAX_TOKENS: usize = 100_000;
const MAX_MOVES: usize = 1_000_000;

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
            // Any cells are on the longest ring, and a blank is not.
            Board::cycle(MAX_TOKENS)?.read_cells(text.as_ref().unwrap_or(value)).is_err()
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
        Question {
            start: puzzle.goal().clone(),
            puzzle,
            line: None,
            index: None,
            is_scenario: false,
        }
    };
    if args.solve {
        let verdict = question.puzzle.check(&question.start)?;
        if !verdict.is_solvable() {
            return print_verdict(&question, verdict, out);
        }
    }
    let moves = match draw(args, &question) {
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

/// Writes the file, and returns the number of moves in it.
fn draw(args: &Args, question: &Question) -> anyhow::Result<usize> {
    let Question { puzzle, start, .. } = question;
    let tokens = puzzle.board().cell_count() - puzzle.blank_count();
    ensure!(tokens <= MAX_TOKENS, "a drawing holds at most {MAX_TOKENS} tokens, not {tokens}");
    let layout = Layout::new(puzzle.board())?;
    let moves = moves(args, question)?;
    let length = moves.len();
    ensure!(length <= MAX_MOVES, "an animation holds at most {MAX_MOVES} moves, not {length}");
    let (own, fill) = (args.tour.as_ref().and_then(Option::as_deref), args.fill.as_deref());
    let has_tour = args.tour.is_some() || fill.is_some();
    let tour = has_tour.then(|| choose(puzzle, own, fill, &args.limits.limits())).transpose()?;

    let picture = Picture {
        board: puzzle.board(),
        layout: &layout,
        position: start,
        tour: tour.as_ref(),
        moves: &moves,
        seconds_per_move: f64::from(args.speed).recip(),
    };
    args.svg.write(format_args!("{}\n", picture.document()))?;
    Ok(length)
}

fn moves(args: &Args, Question { puzzle, start, .. }: &Question) -> anyhow::Result<Vec<Move>> {
    if let Some(moves) = &args.moves {
        let text = source::file_text(moves)?;
        Ok(puzzle.read_moves(start, text.as_ref().unwrap_or(moves), None)?)
    } else if args.solve {
        solution(puzzle, start, &args.limits.limits())
    } else {
        Ok(Vec::new())
    }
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
