//! `puzzle bench slide`.

use std::num::ParseIntError;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use perm_parity::solve::TableEvent;
use perm_parity::{Position, Puzzle, Token};
use puzzle_lab::domains::{Costs, Slide};

use super::experiment::{ExperimentArgs, MAX_COUNT, Numbered, tell};
use crate::advice::explained;
use crate::output::{Output, Status};
use crate::slide::InputArgs;

/// Sliding tiles. Heuristics: distance, tables
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  puzzle bench slide --board 3x3 --costs inverse --strategies astar,bts"
)]
pub(super) struct SlideArgs {
    #[command(flatten)]
    input: InputArgs,
    /// unit, heavy, inverse, fraction or sqrt: moving token t costs 1, t, 1/t, 1 + 1/(1+t) or √t
    #[arg(long, default_value = "unit")]
    costs: Costs,
    /// Use tables, and take the largest that fit [default: small ones]
    #[arg(long, value_name = "MIB")]
    table_memory: Option<u64>,
    /// Use tables, and keep them in this directory between runs
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Use tables of your own patterns, as in 1,2,3,4/5,6,7,8
    #[arg(long, value_name = "TOKENS", value_parser = pattern, value_delimiter = '/')]
    partition: Vec<Box<[Token]>>,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

fn pattern(text: &str) -> Result<Box<[Token]>, ParseIntError> {
    text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect()
}

impl SlideArgs {
    pub(super) fn run(&self, out: &mut Output) -> anyhow::Result<Status> {
        let has_tables =
            self.table_memory.is_some() || self.tables.is_some() || !self.partition.is_empty();
        let names = if has_tables { ["tables", "distance"] } else { ["distance", "tables"] };
        let heuristics = self.experiment.heuristics(&names)?;
        if has_tables && !heuristics.contains(&"tables".into()) {
            tell("warning: the flags for tables have no use without --heuristic tables");
        }
        // What was read must not come between the rows.
        out.reserve_for_data();
        let input = self.input.at_most(Slide::MAX);
        let (puzzle, read) = if input.has_start() {
            read(&input, out).map(|(puzzle, starts)| (puzzle, Some(starts)))?
        } else {
            (input.puzzle(out)?, None)
        };
        let domain = Slide::new(puzzle).costs(self.costs);
        domain.check()?;
        let bytes = self.table_memory.map(|mib| mib.saturating_mul(1 << 20));
        let form = |name: &String| match name.as_str() {
            "none" => Ok(domain.clone().blind()),
            "tables" => self.with_tables(domain.clone(), bytes),
            _ => Ok(domain.clone()),
        };
        let forms = heuristics.iter().map(form).collect::<Result<Vec<_>, _>>()?;
        self.experiment.run(&forms, bytes, read, Slide::seeded, out)
    }

    fn with_tables(&self, domain: Slide, bytes: Option<u64>) -> Result<Slide, puzzle_lab::Error> {
        let domain = domain.on_table_event(|event| match event {
            TableEvent::Building { .. } | TableEvent::Loaded { .. } => {}
            _ => tell(format_args!("warning: {event}")),
        });
        let domain =
            if self.partition.is_empty() { domain } else { domain.partition(&self.partition)? };
        domain.with_tables(bytes, self.tables.as_deref(), &self.experiment.table_limits(bytes))
    }
}

fn read(input: &InputArgs, out: &mut Output) -> anyhow::Result<(Arc<Puzzle>, Numbered<Position>)> {
    let (mut puzzle, mut starts) = (None, Vec::new());
    for (ordinal, question) in (1..).zip(input.stream(out)?) {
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
