//! Each domain's own flags.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use cross_crown::{Angle, Family, Table};
use hourglass_core::Objective;
use perm_parity::Scenario;
use puzzle_lab::domains::{Costs, Crown, Grid, Hanoi, Hourglass, Pancake, Rings, Slide, TopSpin};

use super::experiment::{ExperimentArgs, MAX_COUNT, Numbered};
use super::parse_file;
use crate::advice::explained;
use crate::output::{Output, Status};
use crate::slide::InputArgs;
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

    /// A size that a file's lines cannot give, as they may begin with an index.
    fn size(&self, flag: &str, given: Option<usize>, seeded: usize) -> anyhow::Result<usize> {
        ensure!(given.is_some() || self.file.is_none(), "give {flag} for the file's instances");
        Ok(given.unwrap_or(seeded))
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
}

/// Sliding tiles. Estimates: distance, tables
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle bench slide --board 3x3 --costs inverse --strategies astar,bts"
)]
pub(super) struct SlideArgs {
    #[command(flatten)]
    input: InputArgs,
    /// unit, heavy, inverse or fraction: moving token t costs 1, t, 1/t or 1 + 1/(1+t)
    #[arg(long, default_value = "unit")]
    costs: Costs,
    /// With --heuristic tables, take the largest that fit [default: small ones]
    #[arg(long, value_name = "MIB", requires = "heuristic")]
    table_memory: Option<u64>,
    /// With --heuristic tables, keep them in this directory between runs
    #[arg(long, value_name = "DIR", requires = "heuristic")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl SlideArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let heuristic = self.experiment.heuristic(&["distance", "tables"])?;
        // What was read must not come between the rows.
        out.reserve_for_data();
        let (puzzle, read) = if self.input.has_start() {
            self.read(out).map(|(puzzle, starts)| (puzzle, Some(starts)))?
        } else {
            (self.input.puzzle(out)?, None)
        };
        let domain = Slide::new(puzzle).costs(self.costs);
        let instances = self.experiment.choose(read, |seed| Ok(domain.seeded(seed)))?;
        let domain = match heuristic.as_str() {
            "none" => domain.blind(),
            "tables" => domain.with_tables(
                self.table_memory.map(|mib| mib.saturating_mul(1 << 20)),
                self.tables.as_deref(),
                &self.experiment.table_limits(),
            )?,
            _ => domain,
        };
        self.experiment.run(&domain, instances, out)
    }

    fn read(
        &self,
        out: &mut Output,
    ) -> anyhow::Result<(Arc<perm_parity::Puzzle>, Numbered<perm_parity::Position>)> {
        let (mut puzzle, mut starts) = (None, Vec::new());
        for (ordinal, question) in (1..).zip(self.input.stream(out)?) {
            let question = question.map_err(explained)?;
            ensure!(ordinal <= MAX_COUNT.into(), "there are more than {MAX_COUNT} instances");
            ensure!(
                *puzzle.get_or_insert_with(|| Arc::clone(&question.puzzle)) == question.puzzle,
                "{}this position is of another board, or has other blanks, than the first",
                question.label()
            );
            starts.push((question.index.unwrap_or(ordinal), question.start));
        }
        Ok((puzzle.context("there are no instances")?, starts))
    }
}

/// Stacks of pancakes. Estimates: gap, gap:K (which ignores the K smallest)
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
        let ignored = match self.experiment.heuristic(&["gap", "gap:K"])?.as_str() {
            "gap" => 0,
            "none" => usize::MAX,
            name => name["gap:".len()..].parse().context("K in gap:K must be a whole number")?,
        };
        let text = self.file.load()?;
        let size = self.size.map_or_else(|| text.parse(Pancake::size_in), |size| Ok(Some(size)))?;
        let domain = Pancake::new(size.unwrap_or(16))?.ignoring(ignored);
        let read = text.parse(|text| domain.read(text))?;
        let instances = self.experiment.choose(read, |seed| Ok(domain.seeded(seed)))?;
        self.experiment.run(&domain, instances, out)
    }
}

/// A ring in which neighbours are reversed. Estimate: tables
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
        let size = self.size.map_or_else(|| text.parse(TopSpin::size_in), |size| Ok(Some(size)))?;
        let size = size.unwrap_or(12);
        let pattern = self.pattern.unwrap_or(TopSpin::default_pattern(size));
        let pattern = if self.experiment.is_blind("tables")? { 0 } else { pattern };
        let domain =
            TopSpin::with_pattern(size, self.flip, pattern, &self.experiment.table_limits())?;
        let read = text.parse(|text| domain.read(text))?;
        let instances = self.experiment.choose(read, |seed| Ok(domain.seeded(seed)))?;
        self.experiment.run(&domain, instances, out)
    }
}

/// The Towers of Hanoi on four pegs. Estimate: tables
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has each disc's peg from 1 to 4, smallest disc first.")]
pub(super) struct HanoiArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of discs [default: 12, if there is no file]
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
        let (discs, text) = (self.file.size("--discs", self.discs, 12)?, self.file.load()?);
        let pattern = self.pattern.unwrap_or(Hanoi::default_pattern(discs));
        let pattern = if self.experiment.is_blind("tables")? { 0 } else { pattern };
        let domain = Hanoi::with_pattern(discs, pattern, &self.experiment.table_limits())?;
        let read = text.parse(|text| domain.read(text))?;
        let instances = self.experiment.choose(read, |seed| Ok(domain.seeded(seed)))?;
        self.experiment.run(&domain, instances, out)
    }
}

/// Paths in eight directions on a Moving AI map. Estimate: octile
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
            (Some(path), _) => parse_file(path, Grid::from_map)?,
            (None, Some(scenario)) => {
                let beside = Path::new(name).with_file_name(scenario.map_file_name());
                ensure!(beside.exists(), "{} is missing: give --map", beside.display());
                parse_file(&beside, Grid::from_map)?
            }
            (None, None) => Grid::random(self.size, self.walls, self.experiment.seed())?,
        };
        let domain = if self.experiment.is_blind("octile")? { domain.blind() } else { domain };
        let read = scenario.map(|scenario| domain.read(&scenario).with_context(|| name.to_owned()));
        let instances =
            self.experiment.choose(read.transpose()?, |seed| Ok(domain.seeded(seed)))?;
        self.experiment.run(&domain, instances, out)
    }
}

/// Measuring a time with hourglasses. Estimate: runs (of the largest glass)
#[derive(Debug, clap::Args)]
#[command(after_help = "A line of the file has the capacities and then the target.")]
pub(super) struct HourglassArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of glasses [default: 3, if there is no file]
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
        let glasses = self.file.size("--glasses", self.glasses, 3)?;
        let domain = Hourglass::new(glasses, self.minimize)?.with_preparation(self.prepare);
        let domain = if self.experiment.is_blind("runs")? { domain.blind() } else { domain };
        let read = self.file.load()?.parse(|text| domain.read(text))?;
        let instances =
            self.experiment.choose(read, |seed| Ok(domain.seeded(self.capacity, seed)?))?;
        self.experiment.run(&domain, instances, out)
    }
}

/// Cross & Crown. Estimate: distance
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
        let domain = if self.experiment.is_blind("distance")? { domain.blind() } else { domain };
        let read = self.file.load()?.parse(|text| domain.read(text))?;
        let instances = self.experiment.choose(read, |seed| Ok(domain.seeded(seed)))?;
        self.experiment.run(&domain, instances, out)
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

/// The Chinese rings. Estimate: distance
#[derive(Debug, clap::Args)]
#[command(
    after_help = "A line of the file has a 1 for each ring on the bar, and a 0 for each off."
)]
pub(super) struct RingsArgs {
    #[command(flatten)]
    file: FileArg,
    /// The number of rings [default: 12, if there is no file]
    #[arg(long, alias = "rings", value_name = "N")]
    size: Option<usize>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

impl RingsArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let domain = Rings::new(self.file.size("--size", self.size, 12)?)?;
        let domain = if self.experiment.is_blind("distance")? { domain.blind() } else { domain };
        let read = self.file.load()?.parse(|text| domain.read(text))?;
        let instances = self.experiment.choose(read, |seed| Ok(domain.seeded(seed)))?;
        self.experiment.run(&domain, instances, out)
    }
}
