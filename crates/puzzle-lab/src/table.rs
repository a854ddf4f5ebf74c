//! Rows and summaries as text, CSV and JSON.

use std::fmt::{self, Write as _};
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
    let names = rows.iter().map(|row| row.label().chars().count());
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
            _ if row.error().is_some() => "failed".into(),
            (Some(reason), _) => reason.to_string(),
            (None, None) => "no solution".into(),
            (None, Some(_)) => if row.is_optimal() { "optimal" } else { "found" }.into(),
        };
        let whole = |measure| fixed(row.get(measure), 0);
        line([
            &row.instance().to_string(),
            row.label(),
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

/// Two lines of heading, and the cell. A column without any cell is left out.
type Column = ([&'static str; 2], fn(&Summary) -> Option<String>);

const SUMMARY_COLUMNS: [Column; 14] = [
    (["", "strategy"], |summary| Some(summary.label().into())),
    (["", "solved"], |summary| Some(format!("{}/{}", summary.solved(), summary.instances()))),
    (["cut", "off"], |summary| (summary.cut_off() > 0).then(|| summary.cut_off().to_string())),
    (["", "failed"], |summary| (summary.failed() > 0).then(|| summary.failed().to_string())),
    (["mean", "cost"], |summary| mean(summary, Measure::Cost)),
    (["cost", "ratio"], |summary| mean(summary, Measure::CostRatio)),
    (["mean", "expanded"], |summary| mean(summary, Measure::Expanded)),
    (["its 95%", "interval"], |summary| {
        summary.interval(Measure::Expanded).map(|[low, high]| format!("{low:.0}-{high:.0}"))
    }),
    (["geomean", "expanded"], |summary| {
        summary.geometric_mean(Measure::Expanded).map(|nodes| format!("{nodes:.0}"))
    }),
    (["median", "expanded"], |summary| {
        summary.median(Measure::Expanded).map(|nodes| format!("{nodes:.0}"))
    }),
    (["mean", "necessary"], |summary| mean(summary, Measure::Necessary)),
    (["mean", "generated"], |summary| mean(summary, Measure::Generated)),
    (["median", "seconds"], |summary| {
        summary.median(Measure::Seconds).map(|it| format!("{it:.6}"))
    }),
    (["median", "setup"], |summary| {
        summary.median(Measure::SetupSeconds).filter(|&it| it >= 1e-3).map(|it| format!("{it:.6}"))
    }),
];

fn mean(summary: &Summary, measure: Measure) -> Option<String> {
    summary.mean(measure).map(|mean| format!("{mean:.*}", measure.decimals()))
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.domain())?;
        let mut lines = vec![String::new(); 2 + self.summaries().len()];
        for (at, (heading, cell)) in SUMMARY_COLUMNS.into_iter().enumerate() {
            let cells: Vec<_> = self.summaries().iter().map(cell).collect();
            if cells.iter().all(Option::is_none) {
                continue;
            }
            let column =
                heading.into_iter().chain(cells.iter().map(|it| it.as_deref().unwrap_or("-")));
            let width = column.clone().map(|text| text.chars().count()).max().unwrap_or(0);
            for (line, text) in lines.iter_mut().zip(column) {
                match at {
                    0 => write!(line, "{text:width$}")?,
                    _ => write!(line, "  {text:>width$}")?,
                }
            }
        }
        let failure = |summary: &Summary| {
            let (row, error) = summary.rows.iter().find_map(|row| Some((row, row.error()?)))?;
            Some(format!("{} failed on instance {}: {error}", row.label(), row.instance()))
        };
        lines.extend(self.caveats());
        lines.extend(self.summaries().iter().filter_map(failure));
        lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}
