//! Each domain's own flags.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use cross_crown::{Angle, Family, Table};
use hourglass_core::Objective;
use perm_parity::Scenario;
use perm_parity::read::Map;
use puzzle_lab::Error;
use puzzle_lab::domains::{Crown, Grid, Hanoi, Hourglass, Pancake, Rings, TopSpin};

use super::experiment::ExperimentArgs;
use crate::output::{Output, Status};
use crate::source;

#[derive(Debug, clap::Args)]
struct FileArg {
    /// A file with an instance on each line after an optional index, or - for standard input
    /// [default: seeded instances]
    file: Option<String>,
}

/// A file of instances that has been read.
struct Text<'a>(Option<(&'a str, String)>);

impl FileArg {
    fn load(&self) -> anyhow::Result<Text<'_>> {
        let Some(name) = &self.file else { return Ok(Text(None)) };
        let text = source::file_text(name)?.with_context(|| format!("no file is named {name}"))?;
        Ok(Text(Some((source::name(name), text))))
    }
}

impl Text<'_> {
    fn parse<T, E: Into<anyhow::Error>>(
        &self,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> anyhow::Result<Option<T>> {
        let parse = |(name, text): &(&str, String)| {
            read(text).map_err(Into::into).with_context(|| name.to_string())
        };
        self.0.as_ref().map(parse).transpose()
    }

    /// The size that `flag` has `given`, or else the file's, or else that of `seeded` instances.
    fn size(
        &self,
        flag: &str,
        given: Option<usize>,
        size_in: fn(&str) -> Result<usize, Error>,
        seeded: usize,
    ) -> anyhow::Result<usize> {
        let advised = |error| match error {
            Error::AmbiguousSize { size } => {
                anyhow!("{error}: give {flag} {size} or {flag} {}", size - 1)
            }
            other => other.into(),
        };
        let found = || Ok(self.parse(|text| size_in(text).map_err(advised))?.unwrap_or(seeded));
        given.map_or_else(found, Ok)
    }
}

/// Stacks of pancakes. Heuristics: gap, gap:K (which ignores the K smallest)
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has the pancakes 1 to N from the top.")]
pub(super) struct PancakeArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of pancakes [default: the file's, or 16]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl PancakeArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let ignored = |name: &String| match name.as_str() {
            "gap" => Ok(0),
            "none" => Ok(usize::MAX),
            name => name["gap:".len()..].parse().context("K in gap:K must be a whole number"),
        };
        let (names, text) = (self.experiment.heuristics(&["gap", "gap:K"])?, self.file.load()?);
        let domain = Pancake::new(text.size("--size", self.size, Pancake::size_in, 16)?)?;
        let form = |name| ignored(name).map(|smallest| domain.ignoring(smallest));
        let forms = names.iter().map(form).collect::<Result<Vec<_>, _>>()?;
        self.experiment.run(
            &forms,
            None,
            text.parse(|text| domain.read(text))?,
            Pancake::seeded,
            out,
        )
    }
}

/// A ring in which neighbours are reversed. Heuristic: tables
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has the tokens 1 to N round the ring.")]
pub(super) struct TopSpinArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of tokens [default: the file's, or 12]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// How many neighbours a move reverses
    #[arg(long, value_name = "K", default_value = "4")]
    flip: usize,
    /// The tokens in the table [default: half, or what fits in 4 MiB]
    #[arg(long, value_name = "N")]
    pattern: Option<usize>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl TopSpinArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let text = self.file.load()?;
        let size = text.size("--size", self.size, TopSpin::size_in, 12)?;
        let pattern = self.pattern.unwrap_or(TopSpin::default_pattern(size));
        let limits = self.experiment.table_limits(None);
        let forms = self.experiment.forms("tables", |is_blind| {
            TopSpin::with_pattern(size, self.flip, if is_blind { 0 } else { pattern }, &limits)
        })?;
        self.experiment.run(
            &forms,
            None,
            text.parse(|text| forms[0].read(text))?,
            TopSpin::seeded,
            out,
        )
    }
}

/// The Towers of Hanoi on four pegs. Heuristic: tables
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has each disc's peg from 1 to 4, smallest disc first.")]
pub(super) struct HanoiArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of discs [default: the file's, or 12]
    #[arg(long, value_name = "N")]
    discs: Option<usize>,
    /// The discs in each table [default: all but two, and at most 12]
    #[arg(long, value_name = "N")]
    pattern: Option<usize>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl HanoiArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let text = self.file.load()?;
        let discs = text.size("--discs", self.discs, Hanoi::size_in, 12)?;
        let pattern = self.pattern.unwrap_or(Hanoi::default_pattern(discs));
        let limits = self.experiment.table_limits(None);
        let forms = self.experiment.forms("tables", |is_blind| {
            Hanoi::with_pattern(discs, if is_blind { 0 } else { pattern }, &limits)
        })?;
        self.experiment.run(
            &forms,
            None,
            text.parse(|text| forms[0].read(text))?,
            Hanoi::seeded,
            out,
        )
    }
}

/// Paths in eight directions on a Moving AI map. Heuristic: octile
#[derive(Debug, clap::Args)]
#[command(mut_arg("file", |arg| arg.help("A .scen file, or - [default: seeded routes]")))]
pub(super) struct GridArgs {
    #[command(flatten)]
    file: FileArg,
    /// A .map file [default: the one beside the scenario, or a seeded map]
    #[arg(long, alias = "board", value_name = "FILE")]
    map: Option<PathBuf>,
    /// The side of a seeded map
    #[arg(long, value_name = "N", default_value = "128", conflicts_with_all = ["file", "map"])]
    size: usize,
    /// The share of walls on a seeded map
    #[arg(long, value_name = "PERCENT", default_value = "25", conflicts_with_all = ["file", "map"])]
    walls: usize,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl GridArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let scenario = self.file.load()?.parse(str::parse::<Scenario>)?;
        let name = self.file.file.as_deref().unwrap_or_default();
        let domain = match (&self.map, &scenario) {
            (Some(path), _) => self.map(path)?,
            (None, Some(scenario)) => {
                let beside = Path::new(name).with_file_name(scenario.map_file_name());
                ensure!(beside.exists(), "{} is missing: give --map", beside.display());
                self.map(&beside)?
            }
            (None, None) => {
                Grid::check_size(self.size, self.size, &self.experiment.table_limits(None))?;
                Grid::random(self.size, self.walls, self.experiment.seed())?
            }
        };
        let forms =
            self.experiment.forms("octile", |is_blind| Ok(form(&domain, is_blind, Grid::blind)))?;
        let read = scenario.map(|scenario| domain.read(&scenario).with_context(|| name.to_owned()));
        self.experiment.run(&forms, None, read.transpose()?, Grid::seeded, out)
    }

    fn map(&self, path: &Path) -> anyhow::Result<Grid> {
        let name = || path.display().to_string();
        let map = Map::read(source::open(path)?).with_context(name)?;
        Grid::check_size(map.width(), map.height(), &self.experiment.table_limits(None))?;
        Grid::try_from(&map).with_context(name)
    }
}

/// Measuring a time with hourglasses. Heuristic: runs (of the largest glass)
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has the capacities and then the target.")]
pub(super) struct HourglassArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of glasses [default: the file's, or 3]
    #[arg(long, alias = "size", value_name = "N")]
    glasses: Option<usize>,
    /// The greatest capacity of a seeded glass
    #[arg(long, value_name = "N", default_value = "30", conflicts_with = "file")]
    capacity: usize,
    /// steps, flips or time
    #[arg(long, value_name = "WHAT", default_value = "steps")]
    minimize: Objective,
    /// Allow steps before the measured interval
    #[arg(long)]
    prepare: bool,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl HourglassArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let text = self.file.load()?;
        let glasses = text.size("--glasses", self.glasses, Hourglass::size_in, 3)?;
        let domain = Hourglass::new(glasses, self.minimize)?.with_preparation(self.prepare);
        let forms = self
            .experiment
            .forms("runs", |is_blind| Ok(form(&domain, is_blind, Hourglass::blind)))?;
        let read = text.parse(|text| domain.read(text))?;
        if read.is_none() {
            domain.seeded(self.capacity, 0).map(drop)?;
        }
        let seeded =
            |domain: &Hourglass, seed| domain.seeded(self.capacity, seed).into_iter().flatten();
        self.experiment.run(&forms, None, read, seeded, out)
    }
}

/// Cross & Crown. Heuristic: distance
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has each screw's level from 0, last screw first.")]
pub(super) struct CrownArgs {
    #[command(flatten)]
    file: FileArg,
    /// The screws of a table of the nested family
    #[arg(long, value_name = "N", default_value = "4")]
    screws: usize,
    /// Its levels: an odd number
    #[arg(long, value_name = "N", default_value = "5")]
    levels: usize,
    /// Another table, by its name or from a file of angles
    #[arg(long, conflicts_with_all = ["screws", "levels"])]
    table: Option<String>,
    /// How far the cross can overrun the ends of an arc, in the table's unit
    #[arg(long, value_name = "S", default_value = "0")]
    slack: Angle,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl CrownArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let table = match &self.table {
            Some(name) => Table::named(name).or_else(|unknown| table_file(name, unknown))?,
            None => Table::generate(Family::Nested, self.screws, self.levels)?,
        };
        let domain = Crown::new(cross_crown::Puzzle::with_slack(table, self.slack)?);
        let forms = self
            .experiment
            .forms("distance", |is_blind| Ok(form(&domain, is_blind, Crown::blind)))?;
        let read = self.file.load()?.parse(|text| domain.read(text))?;
        self.experiment.run(&forms, None, read, Crown::seeded, out)
    }
}

fn table_file(name: &str, unknown: cross_crown::Error) -> anyhow::Result<Table> {
    let text = source::file_text(name)?.ok_or_else(|| source::not_a_file(name, unknown))?;
    let reading = Table::read(text.as_bytes(), None).with_context(|| name.to_owned())?;
    for warning in reading.warnings() {
        let _ = writeln!(io::stderr(), "warning: {name}: {warning}");
    }
    Ok(reading.into_table())
}

/// The Chinese rings. Heuristic: distance
#[derive(Debug, clap::Args)]
#[command(
    after_help = "A line of the file has a 1 for each ring on the bar, and a 0 for each off."
)]
pub(super) struct RingsArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of rings [default: the file's, or 12]
    #[arg(long, alias = "rings", value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl RingsArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let text = self.file.load()?;
        let domain = Rings::new(text.size("--size", self.size, Rings::size_in, 12)?)?;
        let forms = self
            .experiment
            .forms("distance", |is_blind| Ok(form(&domain, is_blind, Rings::blind)))?;
        let read = text.parse(|text| domain.read(text))?;
        self.experiment.run(&forms, None, read, Rings::seeded, out)
    }
}

fn form<D: Clone>(domain: &D, is_blind: bool, blind: fn(D) -> D) -> D {
    if is_blind { blind(domain.clone()) } else { domain.clone() }
}
