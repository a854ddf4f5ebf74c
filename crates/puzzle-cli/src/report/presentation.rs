//! The flags for tables and plots that `bench` and `report` share.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use puzzle_lab::{Format, Measure, Plot, Results};

use crate::output::Output;
use crate::output_file::OutputFile;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Tables and plots")]
pub(crate) struct PresentationArgs {
    /// Average over the instances that these strategies solved [default: all strategies]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    compare: Vec<String>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw plots in this file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::svg)]
    svg: Option<OutputFile>,
    /// Any of time, nodes, cost, weight and anytime [default: time, nodes, and cost if a solution
    /// is not optimal]
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "svg")]
    plots: Vec<Plot>,
    /// Plot each instance at the expansions of two strategies
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "svg")]
    scatter: Vec<String>,
    /// Write a table of strategies by heuristic in this file
    #[arg(long, value_name = "FILE", value_parser = latex_file)]
    latex: Option<OutputFile>,
    /// The fields of the rows whose means it has [default: expanded, necessary, and cost if a
    /// solution is not optimal]
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "latex")]
    measures: Vec<Measure>,
}

fn latex_file(path: &str) -> anyhow::Result<OutputFile> {
    OutputFile::new(path, "a table from --latex", |head| head.starts_with(Results::LATEX_MARK))
}

impl PresentationArgs {
    pub(crate) fn format(&self, out: &Output) -> Format {
        match (out.is_json(), self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }

    pub(crate) fn has_files(&self) -> bool {
        self.svg.is_some() || self.latex.is_some()
    }

    /// Files that do not exist yet have no kind to tell them apart by.
    pub(crate) fn check_paths(&self, rows: &[PathBuf]) -> anyhow::Result<()> {
        for (flag, file) in [("--svg", &self.svg), ("--latex", &self.latex)] {
            if let Some(file) = file.as_ref().filter(|file| rows.iter().any(|it| file.is_at(it))) {
                bail!("{flag} and --rows both name {file}: give each its own file");
            }
        }
        if let Some((svg, latex)) = self.svg.as_ref().zip(self.latex.as_ref()) {
            let is_shared = svg.is_at(latex.to_string().as_ref());
            ensure!(!is_shared, "--svg and --latex both name {svg}: give each its own file");
        }
        Ok(())
    }

    /// Applies `--compare`, and checks every name of a strategy.
    pub(crate) fn arrange(&self, results: Results) -> anyhow::Result<Results> {
        self.plots(&results)?;
        Ok(if self.compare.is_empty() { results } else { results.comparing(&self.compare)? })
    }

    pub(crate) fn write_files(&self, results: &Results) -> anyhow::Result<()> {
        if let Some(file) = &self.svg {
            let plots = self.plots(results)?;
            file.write(if plots.is_empty() { results.svg() } else { results.svg_of(&plots) })?;
        }
        let Some(file) = &self.latex else { return Ok(()) };
        file.write(if self.measures.is_empty() {
            results.latex()
        } else {
            results.latex_of(&self.measures)
        })
    }

    fn plots(&self, results: &Results) -> anyhow::Result<Vec<Plot>> {
        let mut plots = self.plots.clone();
        for pair in self.scatter.chunks(2) {
            let [x, y] = pair else { bail!("--scatter takes two strategies, as in astar,nbs") };
            plots.extend(results.scatter(x, y)?);
        }
        Ok(plots)
    }
}
