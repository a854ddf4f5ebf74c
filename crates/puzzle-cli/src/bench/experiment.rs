//! The flags that every domain takes, and the experiment that they describe.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use puzzle_graph::Limits;
use puzzle_lab::puzzle_strategies::Named;
use puzzle_lab::{
    Algorithm, Answers, Domain, Experiment, Format, Listed, Results, Row, Shard, TableWriter,
};
use serde_json::json;

use super::parse_file;
use crate::limits::LimitArgs;
use crate::output::{Output, Status, counted, integer};
use crate::report::PresentationArgs;

const DEFAULT_COUNT: usize = 10;
pub(super) const MAX_COUNT: u32 = 1_000_000;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Experiment")]
pub(super) struct ExperimentArgs {
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "astar")]
    #[arg(help = format!("Any of {}", Algorithm::usage()))]
    strategies: Vec<Algorithm>,
    /// Any of the heuristics named above, and none. Every strategy runs with each
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// Take the first N instances [default: 10 seeded ones, or all of the file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_COUNT)))]
    count: Option<u32>,
    /// The seed of the instances, if there is no file [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Of those instances, take only the ones with these numbers
    #[arg(long, value_name = "I,J", value_delimiter = ',')]
    only: Vec<u64>,
    /// Of those, take only every Nth, from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Check against a file with an instance's number and its least cost on each line
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Make each run R times, in turns, and report the one of median time
    #[arg(long, value_name = "R", default_value = "1")]
    repeat: usize,
    /// Make J runs at once, each under the whole of the limits. Their times suffer
    #[arg(long, value_name = "J", default_value = "1")]
    jobs: usize,
    /// Save each run in this file as it ends, and make only those that it lacks
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Print only the summaries. Without it, --csv prints only the rows
    #[arg(long)]
    summary: bool,
    /// Print the instances, and run nothing
    #[arg(long, conflicts_with_all = ["csv", "summary", "svg", "latex", "rows"])]
    list: bool,
    #[command(flatten)]
    presentation: PresentationArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) type Numbered<Instance> = Vec<(u64, Instance)>;

impl ExperimentArgs {
    /// The names of the heuristics, in lower case. The first of `names` is the default.
    pub(super) fn heuristics(&self, names: &[&str]) -> anyhow::Result<Vec<String>> {
        let checked = |name: &String| {
            let name = name.trim().to_ascii_lowercase();
            let is_named = |known: &&str| match known.strip_suffix('K') {
                Some(prefix) => name.starts_with(prefix),
                None => name == *known,
            };
            if name != "none" && !names.iter().any(is_named) {
                bail!(
                    "{name:?} is not a heuristic of this domain: use {} or none",
                    names.join(", ")
                );
            }
            Ok(name)
        };
        if self.heuristic.is_empty() {
            return Ok(vec![names[0].into()]);
        }
        self.heuristic.iter().map(checked).collect()
    }

    /// A form of a domain for each heuristic, where it has only `name` and none. `make` is told
    /// whether to do without.
    pub(super) fn forms<D>(
        &self,
        name: &str,
        make: impl Fn(bool) -> Result<D, puzzle_lab::Error>,
    ) -> anyhow::Result<Vec<D>> {
        self.heuristics(&[name])?.iter().map(|name| Ok(make(name == "none")?)).collect()
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// Tables serve every run, so no run's nodes or time bound them. Unless memory is limited
    /// outright, tables of a size that was asked for come on top of the default.
    pub(super) fn table_limits(&self, table_bytes: Option<u64>) -> Limits {
        let threads = self.limits.quiet_limits().threads();
        let memory = match table_bytes.filter(|_| !self.limits.limits_memory()) {
            Some(bytes) => bytes.saturating_add(Limits::DEFAULT_MEMORY),
            None => self.limits.quiet_limits().memory_limit(),
        };
        Limits::new().max_memory(memory).max_threads(threads)
    }

    /// Runs the instances that were `read`, or else those that are `seeded`, on each of the `forms`.
    /// `table_bytes` is the size of tables that were asked for.
    #[allow(clippy::needless_pass_by_value, reason = "the instances have no other use")]
    pub(super) fn run<'a, D, Seeded>(
        &'a self,
        forms: &'a [D],
        table_bytes: Option<u64>,
        read: Option<Numbered<D::Instance>>,
        seeded: impl Fn(&'a D, u64) -> Seeded + Copy + Sync + 'a,
        out: &mut Output,
    ) -> anyhow::Result<Status>
    where
        D: Domain<Instance: Clone + Sync> + Sync,
        Seeded: Iterator<Item = D::Instance> + 'a,
    {
        ensure!(
            read.is_none() || self.seed.is_none(),
            "--seed has no use with a file of instances"
        );
        let (domain, count) = (&forms[0], self.count.map(|count| count as usize));
        let instances = || {
            let experiment = match &read {
                Some(read) => Experiment::numbered(
                    domain,
                    read.iter().take(count.unwrap_or(usize::MAX)).cloned(),
                ),
                None => Experiment::streamed(domain, count.unwrap_or(DEFAULT_COUNT), move || {
                    seeded(domain, self.seed())
                }),
            };
            let experiment = experiment.shard(self.shard.unwrap_or_default());
            if self.only.is_empty() { experiment } else { experiment.only(self.only.clone()) }
        };
        if self.list {
            return list(&mut instances().list().map_err(advised)?, out);
        }
        self.presentation.check_paths(self.rows.as_slice())?;
        self.warn_of_unread_heuristics();
        let answers = self.answers(&mut instances().numbers())?;
        let (limits, bar) = self.limits.limits_with_bar();
        let limits = limits.max_memory(self.table_limits(table_bytes).memory_limit());
        let experiment = || {
            let enter =
                |it: Experiment<'a, D>, form| it.strategies_on(form, self.strategies.clone());
            let experiment = forms.iter().fold(instances(), enter);
            let experiment = experiment.answers(answers.clone()).limits(limits.clone());
            self.rows.iter().fold(experiment.repeats(self.repeat), Experiment::rows_file)
        };
        self.presentation.arrange(experiment().outline().map_err(advised)?)?;
        self.conduct(&|show| Experiment::run_jobs(self.jobs, experiment, show), &bar, out)
    }

    /// Prints the rows as they come, and then the summaries and the files.
    fn conduct(
        &self,
        run: &dyn Fn(Show<'_>) -> Result<Results, puzzle_lab::Error>,
        bar: &indicatif::ProgressBar,
        out: &mut Output,
    ) -> anyhow::Result<Status> {
        let (format, closing) = (self.presentation.format(out), out.closing());
        let has_files = self.presentation.has_files() || self.rows.is_some();
        let is_unwanted = || closing.is_cancelled() && !has_files;
        let mut table = TableWriter::new(out, format);
        let mut show = |rows: &[Row]| match self.summary {
            true => Ok(()),
            false if is_unwanted() => Err(io::ErrorKind::BrokenPipe.into()),
            false => bar.suspend(|| table.rows(rows)),
        };
        let results = match run(&mut show) {
            Err(_) if is_unwanted() => return Ok(Status::GaveUp),
            results => self.presentation.arrange(results?)?,
        };
        bar.finish_and_clear();
        if self.summary || format != Format::Csv {
            table.summaries(&results)?;
        }
        if let Some(path) = self.rows.as_ref().filter(|_| results.reused() > 0) {
            let (reused, all) = (results.reused(), counted(results.rows().len(), "row"));
            tell(format_args!("Reused {reused} of {all} from {}.", path.display()));
        }
        for label in results.outdated() {
            tell(format_args!(
                "{label} has changed since release 0.1, so its saved rows were set aside and run afresh."
            ));
        }
        self.presentation.write_files(&results)?;
        Ok(conclude(&results))
    }

    fn warn_of_unread_heuristics(&self) {
        for name in self.heuristic.iter().filter(|name| !name.eq_ignore_ascii_case("none")) {
            for strategy in self.strategies.iter().filter(|strategy| !strategy.is_informed()) {
                tell(format_args!("warning: {strategy} ignores --heuristic {name}"));
            }
        }
    }

    fn answers(&self, numbers: &mut dyn Iterator<Item = u64>) -> anyhow::Result<Answers> {
        let Some(path) = &self.answers else { return Ok(Answers::default()) };
        let answers: Answers = parse_file(path, str::parse)?;
        let missing = numbers.filter(|&number| answers.get(number).is_none()).count();
        if missing > 0 {
            tell(format_args!(
                "warning: {} has no cost for {missing} of the instances",
                path.display()
            ));
        }
        Ok(answers)
    }
}

type Show<'a> = &'a mut dyn FnMut(&[Row]) -> io::Result<()>;

pub(super) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

fn advised(error: puzzle_lab::Error) -> anyhow::Error {
    match error {
        puzzle_lab::Error::MissingInstance(number) => {
            anyhow::anyhow!("--only names {number}, and no instance has that number")
        }
        other => other.into(),
    }
}

fn list(instances: &mut dyn Iterator<Item = Listed>, out: &mut Output) -> anyhow::Result<Status> {
    out.begin_listing();
    for listed in instances {
        if out.is_json() {
            out.object(&json!({ "instance": integer(listed.number()), "text": listed.text() }))?;
        } else {
            writeln!(out, "{listed}")?;
        }
    }
    Ok(Status::Yes)
}

/// Names each strategy's first failure. A failure outweighs a limit, which is an experiment's
/// everyday end.
fn conclude(results: &Results) -> Status {
    let mut failures = BTreeMap::new();
    results.failures().for_each(|row| failures.entry(row.label()).or_insert((row, 0)).1 += 1);
    for (label, (first, count)) in &failures {
        let others = if *count > 1 { format!(" (and {} more)", count - 1) } else { String::new() };
        let (instance, error) = (first.instance(), first.error().unwrap_or_default());
        tell(format_args!("error: {label} on instance {instance}{others}: {error}"));
    }
    let status = |row: &Row| {
        if row.gave_up().is_some() { Status::GaveUp } else { row.cost().is_some().into() }
    };
    let others = || results.rows().iter().map(status).fold(Status::Yes, Status::max);
    if failures.is_empty() { others() } else { Status::BadInput }
}
