//! `puzzle slide scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use serde_json::json;

use super::input::InputArgs;
use crate::output::{Output, Status, integer};

/// Print solvable positions, each as likely as any other
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle slide scramble --board 4x4 --seed 1 --count 10")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The same seed gives the same positions [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many positions to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// How many blanks a named goal has
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["input", "scenario"])]
    blanks: usize,
}

pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    out.reserve_for_data();
    let puzzle = args.input.puzzle_with_blanks(args.blanks, out)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    for position in puzzle.scrambles(seed).take(args.count) {
        if out.is_json() {
            out.object(&json!({ "position": position.to_string(), "seed": integer(seed) }))?;
        } else {
            writeln!(out, "{position}")?;
        }
    }
    Ok(Status::Yes)
}
