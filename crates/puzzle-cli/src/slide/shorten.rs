//! `puzzle slide shorten`.

use std::sync::Arc;

use perm_parity::Solver;

use super::input::InputArgs;
use super::moves::{MetricArgs, MoveArgs, about_moves};
use super::solve::print_answer;
use crate::limits::LimitArgs;
use crate::output::{Output, Status};

/// Make a solution shorter, until a limit or a proof that it is the shortest
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle slide shorten '1 2 3/4 5 6/7 0 8' --moves '5 6 8 5 6 8 5 6 8 5 6'"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    moves: MoveArgs,
    #[command(flatten)]
    metric: MetricArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (text, metric) = (args.moves.text()?, args.metric.metric);
    args.input.answer_each(out, |question, out| {
        let (puzzle, start) = (&question.puzzle, &question.start);
        let moves = about_moves(puzzle.read_moves(start, &text, args.moves.letters()))?;
        let solver = Solver::new(Arc::clone(puzzle)).metric(metric);
        let answer = solver.shorten(start, &moves, &args.limits.limits())?;
        print_answer(question, &answer, out)
    })
}
