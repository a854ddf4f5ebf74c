//! The flags that set up a solver's estimate and tables.

use std::io::{self, Write};
use std::num::ParseIntError;
use std::path::PathBuf;
use std::sync::Arc;

use indicatif::ProgressBar;
use perm_parity::solve::{Estimate, TableEvent};
use perm_parity::{Puzzle, Solver, Token};
use puzzle_graph::{Limits, Strategy};

use crate::limits::LimitArgs;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Optimal search")]
pub(super) struct SolverArgs {
    /// distance (summed over the tokens) or tables (pattern databases)
    #[arg(long)]
    heuristic: Option<Estimate>,
    /// The most that the finished tables may take [default: 256]
    #[arg(long, value_name = "MIB")]
    table_memory: Option<u64>,
    /// Keep tables in this directory between runs
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Your own patterns for the tables, as in 1,2,3,4/5,6,7,8
    #[arg(long, value_name = "TOKENS", value_parser = pattern, value_delimiter = '/')]
    partition: Vec<Pattern>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Debug)]
pub(super) struct Pattern(pub(super) Vec<Token>);

pub(super) fn pattern(text: &str) -> Result<Pattern, ParseIntError> {
    text.split([',', ' '])
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map(Pattern)
}

pub(super) struct Pool(Option<rayon::ThreadPool>);

impl Pool {
    pub(super) fn install(&self, work: impl FnOnce() + Send) {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl SolverArgs {
    /// Unless memory is limited outright, tables come on top of the default limit.
    pub(super) fn limits(&self) -> (Limits, ProgressBar) {
        let (limits, bar) = self.limits.limits_with_bar();
        match self.table_bytes().filter(|_| !self.limits.limits_memory()) {
            Some(bytes) => (limits.max_memory(bytes.saturating_add(Limits::DEFAULT_MEMORY)), bar),
            None => (limits, bar),
        }
    }

    pub(super) fn solver(
        &self,
        puzzle: &Arc<Puzzle>,
        bar: &ProgressBar,
    ) -> Result<Solver, perm_parity::Error> {
        let bar = bar.clone();
        let mut solver = Solver::new(Arc::clone(puzzle)).on_table_event(move |event| match event {
            TableEvent::Building { .. } => bar.set_prefix(format!("{event} ")),
            TableEvent::Loaded { .. } => {}
            _ => drop(bar.suspend(|| writeln!(io::stderr(), "warning: {event}"))),
        });
        if let Some(estimate) = self.heuristic {
            solver = solver.estimate(estimate);
        }
        if let Some(bytes) = self.table_bytes() {
            solver = solver.table_memory(bytes);
        }
        if let Some(directory) = &self.tables {
            solver = solver.keep_tables(directory);
        }
        if self.partition.is_empty() {
            Ok(solver)
        } else {
            solver.partition(self.partition.iter().map(|pattern| &pattern.0))
        }
    }

    /// Warns of a strategy that will not read the estimate that was asked for.
    pub(super) fn warn_if_unused(&self, strategy: Option<Strategy>) {
        let has_tables =
            self.table_memory.is_some() || self.tables.is_some() || !self.partition.is_empty();
        if (has_tables || self.heuristic == Some(Estimate::Tables))
            && let Some(strategy) = strategy.filter(|strategy| !strategy.is_informed())
        {
            let _ =
                writeln!(io::stderr(), "warning: {strategy} uses no estimate, and so no tables");
        }
    }

    /// The threads of `--threads`, as a pool: there, one that runs out of positions helps the others.
    pub(super) fn pool(&self, limits: &Limits) -> Pool {
        let threads = self.limits.limits_threads().then(|| limits.threads()).filter(|&n| n > 1);
        Pool(threads.and_then(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().ok()))
    }

    fn table_bytes(&self) -> Option<u64> {
        self.table_memory.map(|mib| mib.saturating_mul(1 << 20))
    }
}
