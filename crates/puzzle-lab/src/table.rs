//! Rows and summaries as text, CSV and JSON.

use std::fmt;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::{Measure, Results, Row, Summary};

/// How a [`TableWriter`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns for people. Their layout may change.
    Text,
    /// Comma-separated values under a header, with the fields of the JSON.
    Csv,
    /// One JSON object a line. A summary has `"summary": true`.
    Json,
}

/// Writes rows as they come, and summaries.
///
/// ```
/// # #[cfg(feature = "pancake")] {
/// use puzzle_lab::{Algorithm, Experiment, Format, TableWriter, domains::Pancake};
///
/// let domain = Pancake::new(8)?;
/// let mut csv = Vec::new();
/// let mut table = TableWriter::new(&mut csv, Format::Csv);
/// Experiment::new(&domain, domain.seeded(1).take(3))
///     .strategy("astar".parse::<Algorithm>()?)
///     .run_with(|rows| table.rows(rows))?;
/// assert!(csv.starts_with(b"instance,strategy,cost,"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TableWriter<W> {
    out: W,
    format: Format,
    has_rows: bool,
}

impl<W: Write> TableWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, has_rows: false }
    }

    /// Writes these rows, under a header if they are the first, and flushes.
    ///
    /// # Errors
    /// Those of the output.
    pub fn rows(&mut self, rows: &[Row]) -> io::Result<()> {
        let is_first = !self.has_rows && !rows.is_empty();
        self.has_rows |= is_first;
        let objects = rows.iter().map(Row::to_json);
        match self.format {
            Format::Text => write_rows(&mut self.out, rows, is_first)?,
            Format::Csv => write_csv(&mut self.out, objects, is_first)?,
            Format::Json => write_json(&mut self.out, objects)?,
        }
        self.out.flush()
    }

    /// Writes a summary for each strategy, and flushes. In CSV they are a table of their own.
    ///
    /// # Errors
    /// Those of the output.
    pub fn summaries(&mut self, results: &Results) -> io::Result<()> {
        if self.has_rows && self.format != Format::Json {
            writeln!(self.out)?;
        }
        let objects = results.summaries().iter().map(Summary::to_json);
        let marked = |mut object: Value| {
            object["summary"] = json!(true);
            object
        };
        match self.format {
            Format::Text => write!(self.out, "{results}")?,
            Format::Csv => write_csv(&mut self.out, objects, true)?,
            Format::Json => write_json(&mut self.out, objects.map(marked))?,
        }
        self.out.flush()
    }
}

fn write_json(out: &mut dyn Write, mut objects: impl Iterator<Item = Value>) -> io::Result<()> {
    objects.try_for_each(|object| writeln!(out, "{object}"))
}

fn write_csv(
    out: &mut dyn Write,
    objects: impl Iterator<Item = Value>,
    mut needs_header: bool,
) -> io::Result<()> {
    let cell = |value: &Value| match value {
        Value::Null => String::new(),
        // A spreadsheet would run such a name as a formula.
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let mut writer = csv::Writer::from_writer(out);
    for object in objects {
        let Value::Object(fields) = object else { continue };
        if std::mem::take(&mut needs_header) {
            writer.write_record(fields.keys())?;
        }
        writer.write_record(fields.values().map(cell))?;
    }
    writer.flush()
}

/// The columns have fixed widths, as later rows are not yet known.
fn write_rows(out: &mut dyn Write, rows: &[Row], needs_header: bool) -> io::Result<()> {
    let names = rows.iter().map(|row| row.strategy().chars().count());
    let width = names.fold("strategy".len(), usize::max);
    let mut line =
        |[instance, name, cost, length, expanded, generated, stored, time, end]: [&str; 9]| {
            write!(out, "{instance:>8}  {name:width$} {cost:>10} {length:>7} {expanded:>12} ")?;
            writeln!(out, "{generated:>12} {stored:>10} {time:>11}  {end}")
        };
    if needs_header {
        line([
            "instance",
            "strategy",
            "cost",
            "length",
            "expanded",
            "generated",
            "stored",
            "seconds",
            "result",
        ])?;
    }
    for row in rows {
        let result = match (row.gave_up(), row.cost()) {
            (Some(reason), _) => reason.to_string(),
            (None, None) => "no solution".into(),
            (None, Some(_)) => if row.is_optimal() { "optimal" } else { "found" }.into(),
        };
        let whole = |measure| fixed(row.get(measure), 0);
        line([
            &row.instance().to_string(),
            row.strategy(),
            &fixed(row.cost(), if row.cost().is_some_and(|c| c.fract() == 0.0) { 0 } else { 4 }),
            &whole(Measure::Length),
            &whole(Measure::Expanded),
            &whole(Measure::Generated),
            &whole(Measure::Stored),
            &fixed(row.get(Measure::Seconds), 6),
            &result,
        ])?;
    }
    Ok(())
}

fn fixed(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

type Column = (&'static str, fn(&Summary) -> String);

const SUMMARY_COLUMNS: [Column; 8] = [
    ("strategy", |summary| summary.strategy().into()),
    ("solved", |summary| format!("{}/{}", summary.solved(), summary.instances())),
    ("mean cost", |summary| fixed(summary.mean(Measure::Cost), 2)),
    ("cost ratio", |summary| fixed(summary.mean(Measure::CostRatio), 3)),
    ("mean expanded", |summary| fixed(summary.mean(Measure::Expanded), 0)),
    ("median expanded", |summary| fixed(summary.median(Measure::Expanded), 0)),
    ("mean generated", |summary| fixed(summary.mean(Measure::Generated), 0)),
    ("median seconds", |summary| fixed(summary.median(Measure::Seconds), 6)),
];

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.domain())?;
        let mut lines = vec![SUMMARY_COLUMNS.map(|(heading, _)| heading.to_owned())];
        lines.extend(self.summaries().iter().map(|one| SUMMARY_COLUMNS.map(|(_, cell)| cell(one))));
        let width =
            |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
        for line in &lines {
            write!(f, "{:1$}", line[0], width(0))?;
            (1..line.len()).try_for_each(|at| write!(f, "  {:>1$}", line[at], width(at)))?;
            writeln!(f)?;
        }
        self.caveats().iter().try_for_each(|caveat| writeln!(f, "{caveat}"))
    }
}

impl Results {
    /// Sentences that say which instances the means leave out.
    fn caveats(&self) -> Vec<String> {
        let (all, compared, rated) =
            (self.instance_count(), self.compared_count(), self.rated_count());
        let mut caveats = Vec::new();
        if compared == 0 {
            caveats.push("No instance was solved by every strategy, so there are no means.".into());
        } else if compared < all {
            let some_have_none = self.summaries().iter().any(|summary| summary.solved() == 0);
            let who = if some_have_none { "with means " } else { "" };
            caveats.push(format!(
                "Means and medians cover the {compared} of {all} instances that every strategy \
                 {who}solved."
            ));
        }
        if (1..compared).contains(&rated) {
            caveats.push(format!(
                "Cost ratios cover the {rated} of {all} whose least cost is known and not zero."
            ));
        }
        caveats
    }
}
