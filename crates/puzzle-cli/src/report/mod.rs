//! `puzzle report`.

mod presentation;

use std::path::PathBuf;

use puzzle_lab::{Answers, Results, TableWriter};

pub(crate) use self::presentation::PresentationArgs;
use crate::bench::parse_file;
use crate::output::{Output, Status};

/// Summarise the rows that bench saved, with no search
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle report shard-*.rows --latex table.tex --svg plots.svg")]
pub(crate) struct Args {
    /// Files from bench --rows, of one domain
    #[arg(required = true)]
    rows: Vec<PathBuf>,
    /// Take only these strategies, in this order. STRATEGY/HEURISTIC takes one with one heuristic
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategies: Vec<String>,
    /// Take only the instances with these numbers
    #[arg(long, value_name = "I,J", value_delimiter = ',')]
    only: Vec<u64>,
    /// Check against a file with an instance's number and its least cost on each line
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    presentation: PresentationArgs,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    args.presentation.check_paths(&args.rows)?;
    let answers = args.answers.as_ref().map(|path| parse_file(path, str::parse::<Answers>));
    let mut results = Results::merge(&args.rows, &answers.transpose()?.unwrap_or_default())?;
    if !args.strategies.is_empty() {
        results = results.of_strategies(&args.strategies)?;
    }
    if !args.only.is_empty() {
        results = results.of_instances(&args.only)?;
    }
    let results = args.presentation.arrange(results)?;
    let format = args.presentation.format(out);
    TableWriter::new(out, format).summaries(&results)?;
    args.presentation.write_files(&results)?;
    Ok(Status::Yes)
}
