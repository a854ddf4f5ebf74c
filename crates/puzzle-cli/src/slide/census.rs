//! `puzzle slide census`.

use std::io::Write;

use perm_parity::Error;
use puzzle_graph::{Reason, Stats};
use serde_json::{Value, json};

use super::input::InputArgs;
use super::moves::MetricArgs;
use crate::limits::LimitArgs;
use crate::output::{Output, Status, integer, with_counters};

/// Count the positions at each distance from the goal
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  puzzle slide census --board 3x3\n  puzzle slide census --board manda --max-depth 8"
)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    metric: MetricArgs,
    /// Only the depths from 0 to D, which any board allows
    #[arg(long, value_name = "D")]
    max_depth: Option<u32>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (puzzle, metric, limits) =
        (args.input.whole_puzzle(1, out)?, args.metric.metric, args.limits.limits());
    let has_end =
        args.max_depth.is_some() || limits.node_limit().is_some() || limits.time_limit().is_some();
    let counted = if has_end {
        puzzle.layers(metric, args.max_depth, &limits)
    } else {
        puzzle.census_in(metric, &limits)
    };
    let census = match counted {
        Err(Error::GaveUp { reason, stats }) => return Ok(out.gave_up(reason, stats)?),
        Err(Error::Search(refusal @ puzzle_graph::Error::TooLarge { .. })) => {
            let _ = writeln!(
                std::io::stderr(),
                "error: {refusal}. For the first layers, give --max-depth"
            );
            if out.is_json() {
                let object = json!({ "gave_up": Reason::MaxMemory.to_string(), "reason": format!("{refusal}.") });
                out.object(&with_counters(object, Stats::default()))?;
            }
            return Ok(Status::GaveUp);
        }
        census => census?,
    };
    if out.is_json() {
        let depths: Value = census.depths().iter().map(integer).collect();
        let mut object = json!({ "depths": depths, "total": integer(census.total()) });
        object["complete"] = census.is_complete().into();
        object["deepest"] = census.deepest().iter().map(ToString::to_string).collect();
        if let Some(reason) = census.gave_up() {
            object["gave_up"] = reason.to_string().into();
        }
        out.object(&with_counters(object, census.stats()))?;
    } else {
        let width = census.total().to_string().len().max("positions".len());
        writeln!(out, "depth  {:>width$}", "positions")?;
        for (depth, count) in census.depths().iter().enumerate() {
            writeln!(out, "{depth:>5}  {count:>width$}")?;
        }
        writeln!(out, "total  {:>width$}", census.total())?;
        match census.gave_up() {
            Some(reason) => writeln!(out, "Gave up at {reason}: there are deeper positions.")?,
            None if !census.is_complete() => writeln!(out, "There are deeper positions.")?,
            None => census.deepest().iter().try_for_each(|one| writeln!(out, "deepest: {one}"))?,
        }
    }
    Ok(if census.gave_up().is_some() { Status::GaveUp } else { Status::Yes })
}
