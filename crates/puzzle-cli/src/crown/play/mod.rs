//! `puzzle crown play`.

mod game;
mod slots;
#[cfg(test)]
mod tests;

use cross_crown::{Puzzle, Simulator};

use self::game::Crown;
use super::input::TableArgs;
use super::position_or_start;
use crate::output::{Output, Status};

/// Play in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown play cross-crown")]
pub(super) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Start here, not with every screw innermost
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
}

pub(super) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let table = args.table.load(out)?;
    let start = position_or_start(&table, args.from.as_deref())?;
    crate::game::play(Crown::new(Simulator::new(Puzzle::new(table), start)?), out)
}
