//! `puzzle slide`.

mod census;
mod check;
mod count;
mod draw;
mod input;
mod moves;
mod play;
mod question;
mod scramble;
mod shorten;
mod solve;
mod solver;
mod tour;
mod verify;

pub(crate) use self::input::InputArgs;
use crate::output::{Output, Status};

/// Decide, solve and draw sliding puzzles on any graph
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle slide check '8 1 2/0 4 3/7 6 5' --goal snail")]
pub(crate) struct Args {
    #[command(subcommand)]
    verb: Box<Verb>,
}

#[derive(Debug, clap::Subcommand)]
enum Verb {
    Check(check::Args),
    Solve(solve::Args),
    Shorten(shorten::Args),
    Verify(verify::Args),
    Scramble(scramble::Args),
    Tour(tour::Args),
    Count(count::Args),
    Census(census::Args),
    Draw(draw::Args),
    Play(play::Args),
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    match &*args.verb {
        Verb::Check(args) => check::run(args, out),
        Verb::Solve(args) => solve::run(args, out),
        Verb::Count(args) => count::run(args, out),
        Verb::Census(args) => census::run(args, out),
        Verb::Shorten(args) => shorten::run(args, out),
        Verb::Verify(args) => verify::run(args, out),
        Verb::Scramble(args) => scramble::run(args, out),
        Verb::Tour(args) => tour::run(args, out),
        Verb::Draw(args) => draw::run(args, out),
        Verb::Play(args) => play::run(args, out),
    }
}
