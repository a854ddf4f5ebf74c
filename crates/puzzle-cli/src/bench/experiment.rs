//! The flags that every domain takes, and the experiment that they describe.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use puzzle_graph::Limits;
use puzzle_lab::{Algorithm, Answers, Domain, Experiment, Format, Plot, Results, Row, TableWriter};
use serde_json::json;

use super::parse_file;
use crate::limits::LimitArgs;
use crate::output::{Output, Status, integer};
use crate::output_file::OutputFile;

const DEFAULT_COUNT: usize = 10;
pub(super) const MAX_COUNT: u32 = 1_000_000;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Experiment")]
pub(super) struct ExperimentArgs {
    /// Any of bfs, bidirectional, dijkstra, bidirectional-dijkstra, astar, ida, fringe, rbfs, bts,
    /// bae, nbs, greedy, weighted:W, weighted-once:W, ara:W and beam:WIDTH
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "astar")]
    strategies: Vec<Algorithm>,
    /// The estimate, of those named above, or none
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// Take the first N instances [default: 10 seeded ones, or all of the file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_COUNT)))]
    count: Option<u32>,
    /// The seed of the instances, if there is no file [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Of those instances, take only the ones with these numbers
    #[arg(long, value_name = "I,J", value_delimiter = ',')]
    only: Vec<u64>,
    /// Check against a file with an instance's number and its least cost on each line
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Make each run R times, in turns, and report the one of median time
    #[arg(long, value_name = "R", default_value = "1")]
    repeat: usize,
    /// Save each run in this file as it ends, and go on from the runs that it has
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Print the rows as CSV, or with --summary the summaries
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print only the summaries
    #[arg(long)]
    summary: bool,
    /// Draw plots in this file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::svg)]
    svg: Option<OutputFile>,
    /// Any of time, nodes and cost [default: all, but cost only if a solution is not optimal]
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "svg")]
    plots: Vec<Plot>,
    /// Print the instances, and run nothing
    #[arg(long, conflicts_with_all = ["csv", "summary", "svg", "rows"])]
    list: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) type Numbered<Instance> = Vec<(u64, Instance)>;

impl ExperimentArgs {
    /// The name of the estimate, in lower case. The first of `names` is the default.
    pub(super) fn heuristic(&self, names: &[&str]) -> anyhow::Result<String> {
        let name = self.heuristic.as_deref().unwrap_or(names[0]).trim().to_ascii_lowercase();
        let is_named = |known: &&str| match known.strip_suffix('K') {
            Some(prefix) => name.starts_with(prefix),
            None => name == *known,
        };
        if name != "none" && !names.iter().any(is_named) {
            bail!("{name:?} is not an estimate of this domain: use {} or none", names.join(", "));
        }
        Ok(name)
    }

    /// Whether a domain with only the estimate `name` is to do without it.
    pub(super) fn is_blind(&self, name: &str) -> anyhow::Result<bool> {
        Ok(self.heuristic(&[name])? == "none")
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// Tables serve every run, so no run's nodes or time bound them.
    pub(super) fn table_limits(&self) -> Limits {
        let of_a_run = self.limits.quiet_limits();
        Limits::new().max_memory(of_a_run.memory_limit()).max_threads(of_a_run.threads())
    }

    /// The instances that were `read`, or else those that are `seeded`.
    pub(super) fn choose<I, Seeded: Iterator<Item = I>>(
        &self,
        read: Option<Numbered<I>>,
        seeded: impl FnOnce(u64) -> anyhow::Result<Seeded>,
    ) -> anyhow::Result<Numbered<I>> {
        let count = self.count.map(|count| count as usize);
        let mut instances = if let Some(mut instances) = read {
            ensure!(self.seed.is_none(), "--seed has no use with a file of instances");
            instances.truncate(count.unwrap_or(usize::MAX));
            instances
        } else {
            (1..).zip(seeded(self.seed())?).take(count.unwrap_or(DEFAULT_COUNT)).collect()
        };
        if let Some(missing) = self.only.iter().find(|&&n| instances.iter().all(|(is, _)| *is != n))
        {
            bail!("--only names {missing}, and none of the {} instances has it", instances.len());
        }
        instances.retain(|(number, _)| self.only.is_empty() || self.only.contains(number));
        Ok(instances)
    }

    pub(super) fn run<D: Domain>(
        &self,
        domain: &D,
        instances: Numbered<D::Instance>,
        out: &mut Output,
    ) -> anyhow::Result<Status> {
        if self.list {
            for (number, instance) in &instances {
                list(*number, &domain.describe(instance), out)?;
            }
            return Ok(Status::Yes);
        }
        if let Some((svg, rows)) = self.svg.as_ref().zip(self.rows.as_ref()) {
            ensure!(!svg.is_at(rows), "--svg and --rows both name {svg}: give each its own file");
        }
        self.warn_of_unread_estimate();
        let answers = self.answers(&mut instances.iter().map(|(number, _)| *number))?;
        let (limits, bar) = self.limits.limits_with_bar();
        let experiment = Experiment::numbered(domain, instances)
            .strategies(self.strategies.iter().copied())
            .answers(answers)
            .limits(limits)
            .repeats(self.repeat);
        let experiment = self.rows.iter().fold(experiment, Experiment::rows_file);
        let format = match (out.is_json(), self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        };
        let closing = out.closing();
        let is_unwanted = || closing.is_cancelled() && self.svg.is_none() && self.rows.is_none();
        let mut table = TableWriter::new(out, format);
        let show = |rows: &[Row]| match self.summary {
            true => Ok(()),
            false if is_unwanted() => Err(io::ErrorKind::BrokenPipe.into()),
            false => bar.suspend(|| table.rows(rows)),
        };
        let results = match experiment.run_with(show) {
            Err(_) if is_unwanted() => return Ok(Status::GaveUp),
            results => results?,
        };
        bar.finish_and_clear();
        if self.summary || !self.csv {
            table.summaries(&results)?;
        }
        self.draw(&results)?;
        Ok(results.rows().iter().map(status).fold(Status::Yes, Status::max))
    }

    fn warn_of_unread_estimate(&self) {
        if let Some(name) =
            self.heuristic.as_ref().filter(|name| !name.eq_ignore_ascii_case("none"))
        {
            for strategy in self.strategies.iter().filter(|strategy| !strategy.is_informed()) {
                let _ = writeln!(io::stderr(), "warning: {strategy} ignores --heuristic {name}");
            }
        }
    }

    fn answers(&self, numbers: &mut dyn Iterator<Item = u64>) -> anyhow::Result<Answers> {
        let Some(path) = &self.answers else { return Ok(Answers::default()) };
        let name = path.display();
        let answers: Answers = parse_file(path, str::parse)?;
        let missing = numbers.filter(|&number| answers.get(number).is_none()).count();
        if missing > 0 {
            let _ = writeln!(
                io::stderr(),
                "warning: {name} has no cost for {missing} of the instances"
            );
        }
        Ok(answers)
    }

    fn draw(&self, results: &Results) -> anyhow::Result<()> {
        let Some(file) = &self.svg else { return Ok(()) };
        let figure =
            if self.plots.is_empty() { results.svg() } else { results.svg_of(&self.plots) };
        file.write(figure)
    }
}

fn list(number: u64, text: &str, out: &mut Output) -> io::Result<()> {
    if out.is_json() {
        out.object(&json!({ "instance": integer(number), "text": text }))
    } else {
        writeln!(out, "{number} {text}")
    }
}

fn status(row: &Row) -> Status {
    if row.gave_up().is_some() { Status::GaveUp } else { row.cost().is_some().into() }
}
