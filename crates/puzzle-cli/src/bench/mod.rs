//! `puzzle bench`.

mod domains;
mod experiment;
mod slide;

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use puzzle_graph::{Error as SearchError, Reason, Stats};
use puzzle_lab::Error;

use self::domains::{
    CrownArgs, GridArgs, HanoiArgs, HourglassArgs, PancakeArgs, RingsArgs, TopSpinArgs,
};
use self::slide::SlideArgs;
use crate::output::{Output, Status};
use crate::source;

/// Compare search strategies on a standard domain
#[derive(Debug, clap::Args)]
#[command(
    subcommand_value_name = "DOMAIN",
    subcommand_help_heading = "Domains",
    after_help = "Example:\n  puzzle bench pancake --size 14 --strategies astar,ida,bae --count 20"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    domain: DomainArgs,
}

#[derive(Debug, clap::Subcommand)]
enum DomainArgs {
    Slide(SlideArgs),
    Pancake(PancakeArgs),
    Topspin(TopSpinArgs),
    Hanoi(HanoiArgs),
    Grid(GridArgs),
    Hourglass(HourglassArgs),
    Crown(CrownArgs),
    Rings(RingsArgs),
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let result = match &args.domain {
        DomainArgs::Slide(args) => args.run(out),
        DomainArgs::Pancake(args) => args.run(out),
        DomainArgs::Topspin(args) => args.run(out),
        DomainArgs::Hanoi(args) => args.run(out),
        DomainArgs::Grid(args) => args.run(out),
        DomainArgs::Hourglass(args) => args.run(out),
        DomainArgs::Crown(args) => args.run(out),
        DomainArgs::Rings(args) => args.run(out),
    };
    result.or_else(|error| {
        let (reason, stats) = match error.downcast_ref() {
            Some(&Error::Search(SearchError::GaveUp { reason, stats })) => (reason, stats),
            Some(Error::Search(SearchError::TooLarge { .. })) => {
                (Reason::MaxMemory, Stats::default())
            }
            _ => return Err(error),
        };
        let _ =
            writeln!(io::stderr(), "error: the domain's tables or map were not made: {error:#}");
        Ok(if out.is_json() { out.gave_up(reason, stats)? } else { Status::GaveUp })
    })
}

pub(crate) fn parse_file<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> anyhow::Result<T> {
    let name = || path.display().to_string();
    let text = perm_parity::read_text(source::open(path)?).with_context(name)?;
    parse(&text).with_context(name)
}
