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
#[command(after_help = "Example:\n  puzzle slide census --board 3x3")]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    metric: MetricArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let counted = args.input.puzzle(out)?.census_in(args.metric.metric, &args.limits.limits());
    let census = match counted {
        Err(Error::GaveUp { reason, stats }) => return Ok(out.gave_up(reason, stats)?),
        Err(Error::Search(refusal @ puzzle_graph::Error::TooLarge { .. })) => {
            let _ = writeln!(std::io::stderr(), "error: {refusal}");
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
        let object = json!({ "depths": depths, "total": integer(census.total()) });
        out.object(&with_counters(object, census.stats()))?;
    } else {
        let width = census.total().to_string().len().max("positions".len());
        writeln!(out, "depth  {:>width$}", "positions")?;
        for (depth, count) in census.depths().iter().enumerate() {
            writeln!(out, "{depth:>5}  {count:>width$}")?;
        }
        writeln!(out, "total  {:>width$}", census.total())?;
    }
    Ok(Status::Yes)
}
