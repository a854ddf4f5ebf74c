//! `puzzle slide scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::bail;
use perm_parity::solve::{Hardest, SolveError};
use perm_parity::{Error, Position, Reason, Solver};
use serde_json::json;

use super::input::InputArgs;
use crate::limits::LimitArgs;
use crate::output::{Output, Status, integer, moves_text, with_counters};

/// Print random solvable positions: by default, each as likely as any other
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  puzzle slide scramble --board 4x4 --seed 1 --count 10
  puzzle slide scramble --board 4x4 --depth 30")]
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
    /// Only positions whose shortest solution has exactly D moves; limits hold for each
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// The ends of N random moves from the goal, for boards too large for --depth
    #[arg(long, value_name = "N", conflicts_with = "depth")]
    walk: Option<u32>,
    /// The hardest position that is found before a limit, with the length of its shortest solution
    #[arg(long, conflicts_with_all = ["depth", "walk", "count", "unsolved"])]
    hardest: bool,
    /// Never the goal itself
    #[arg(long)]
    unsolved: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    out.reserve_for_data();
    let puzzle = args.input.whole_puzzle(args.blanks, out)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    let (limits, bar) = args.limits.limits_with_bar();
    if args.hardest {
        let hardest = Solver::new(puzzle).hardest(seed, &limits, |record| {
            bar.set_prefix(format!("{} so far; ", moves_text(record.length())));
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();
        return print_hardest(&hardest?, seed, out);
    }
    let mut positions: Box<dyn Iterator<Item = Result<Position, Error>>> = match args.depth {
        Some(0) if args.unsolved => Box::new(std::iter::empty()),
        Some(depth) => Box::new(puzzle.scrambles_at_depth(depth, seed, &limits)),
        None => {
            let walks = args.walk.map(|moves| puzzle.walk_scrambles(moves as usize, seed));
            let all = walks.unwrap_or_else(|| puzzle.scrambles(seed));
            Box::new(if args.unsolved { all.unsolved() } else { all }.map(Ok))
        }
    };
    for _ in 0..args.count {
        let position = match positions.next() {
            Some(Ok(position)) => position,
            failure => {
                bar.finish_and_clear();
                return print_failure(args, failure.and_then(Result::err), out);
            }
        };
        out.begin_listing();
        // Positions of a depth can be slow to come.
        if args.depth.is_some() {
            bar.suspend(|| print(&position, seed, out).and_then(|()| out.flush()))?;
        } else {
            print(&position, seed, out)?;
        }
    }
    Ok(Status::Yes)
}

fn print(position: &Position, seed: u64, out: &mut Output) -> io::Result<()> {
    if out.is_json() {
        out.object(&json!({ "position": position.to_string(), "seed": integer(seed) }))
    } else {
        writeln!(out, "{position}")
    }
}

/// As text the length goes to standard error, since the position is data.
fn print_hardest(hardest: &Hardest, seed: u64, out: &mut Output) -> anyhow::Result<Status> {
    let (position, length) = (hardest.position(), hardest.length());
    if out.is_json() {
        let object = json!({
            "position": position.to_string(),
            "seed": integer(seed),
            "length": length,
            "complete": hardest.is_deepest(),
        });
        out.object(&with_counters(object, hardest.stats()))?;
    } else {
        let others =
            if hardest.is_deepest() { "No position needs more" } else { "Others may need more" };
        let _ = writeln!(io::stderr(), "This needs {}. {others}.", moves_text(length));
        writeln!(out, "{position}")?;
    }
    Ok(Status::Yes)
}

/// Says why there is no position. As text that goes to standard error, since the positions are data.
fn print_failure(args: &Args, error: Option<Error>, out: &mut Output) -> anyhow::Result<Status> {
    const WALK: &str = "For positions of at most that depth, give --walk instead.";
    let mut object = json!({ "position": null });
    let (status, reason) = match (error, args.depth.filter(|&depth| depth > 0)) {
        (None, Some(depth)) => (Status::No, format!("No position needs {}.", moves_text(depth))),
        (None, None) => (Status::No, "The only such position is the goal.".to_owned()),
        (Some(Error::GaveUp { reason, stats }), _) => {
            object = with_counters(object, stats);
            object["gave_up"] = reason.to_string().into();
            let cause = match reason {
                Reason::MaxCost => "Gave up: no random walk ended that far from the goal".into(),
                limit => format!("Gave up at {limit}"),
            };
            (Status::GaveUp, format!("{cause}. {WALK}"))
        }
        (Some(error @ Error::Solve(SolveError::TooLargeToSearch(_))), _) => {
            bail!("{error}. {WALK}")
        }
        (Some(error), _) => return Err(error.into()),
    };
    if out.is_json() {
        object["reason"] = reason.into();
        out.object(&object)?;
    } else {
        let _ = writeln!(io::stderr(), "{reason}");
    }
    Ok(status)
}
