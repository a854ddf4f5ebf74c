//! `puzzle slide play`.

mod game;
#[cfg(test)]
mod tests;
mod tiles;

use clap::builder::ArgPredicate;
use perm_parity::Instance;

use self::game::Sliding;
use super::check::print_verdict;
use super::input::{InputArgs, Painter};
use super::scramble::random_seed;
use crate::output::{Output, Status};

/// Play in the terminal, from a position or from a random solvable one (on 4x4 by default)
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  puzzle slide play
  puzzle slide play --board manda --picture")]
#[command(mut_arg("board", |board| {
    let implied = ["input", "goal", "scenario"].map(|other| (other, ArgPredicate::IsPresent, None));
    board.default_value("4x4").default_value_ifs(implied).hide_default_value(true)
}))]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The same seed gives the same start [default: a random one]
    #[arg(long, value_name = "S", conflicts_with_all = ["input", "scenario"])]
    seed: Option<u64>,
    /// How many blanks a named goal has
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["input", "scenario"])]
    blanks: usize,
    /// Play with the pieces of a drawing of pipes instead of numbers
    #[arg(long)]
    picture: bool,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let question = if args.input.has_start() {
        args.input.question(out)?
    } else {
        let puzzle = args.input.puzzle_with_blanks(args.blanks, out)?;
        // Where nothing can move, the goal is all there is.
        let start = puzzle.scrambles(args.seed.unwrap_or_else(random_seed)).unsolved().next();
        let start = start.unwrap_or_else(|| puzzle.goal().clone());
        Instance::new(puzzle, start)?.into()
    };
    let question = Painter::new(args.picture).paint(question)?;
    let verdict = question.puzzle.check(&question.start)?;
    if !verdict.is_solvable() {
        return print_verdict(&question, verdict, out);
    }
    crate::game::play(Sliding::new(&question.puzzle, &question.start, args.picture)?, out)
}
