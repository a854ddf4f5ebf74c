//! The table that a verb is asked about.

use std::fs::File;
use std::io::{self, Read, Write};

use anyhow::Context;
use cross_crown::{Angle, Format, Puzzle, Reading, Table, Warning};
use serde_json::{Value, json};

use super::warn;
use crate::output::Output;

#[derive(Debug, clap::Args)]
pub(super) struct TableArgs {
    /// A file of angles, - for standard input, or one of cross-crown, pure-quinary, cross-crown-7,
    /// kugellager and kugellager-7
    pub(super) table: String,
    #[command(flatten)]
    format: FormatArg,
}

#[derive(Debug, clap::Args)]
pub(super) struct FormatArg {
    /// The file's format: plain, csv, semicolons, tsv or markdown [default: by its header]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Debug, clap::Args)]
pub(super) struct PuzzleArgs {
    #[command(flatten)]
    pub(super) table: TableArgs,
    /// How far the cross can overrun the ends of an arc, in the table's unit
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true)]
    slack: Angle,
}

/// What was read from a file, for people and as JSON. Of a named table there is nothing to tell.
#[derive(Default)]
pub(super) struct Source(Option<(String, Value)>);

impl TableArgs {
    pub(super) fn load(&self) -> anyhow::Result<(Table, Source)> {
        self.format.load(&self.table)
    }
}

impl PuzzleArgs {
    pub(super) fn load(&self) -> anyhow::Result<(Puzzle, Source)> {
        let (table, source) = self.table.load()?;
        Ok((Puzzle::with_slack(table, self.slack)?, source))
    }
}

impl FormatArg {
    /// Prints any warnings.
    pub(super) fn load(&self, argument: &str) -> anyhow::Result<(Table, Source)> {
        if let Ok(table) = Table::named(argument) {
            return Ok((table, Source::default()));
        }
        let name = if argument == "-" { "standard input" } else { argument };
        let bytes = bytes_of(argument).with_context(|| {
            format!("{name} is none of {}, and cannot be read", Table::NAMES.join(", "))
        })?;
        let reading = Table::read(&bytes, self.format).with_context(|| name.to_owned())?;
        for warning in reading.warnings() {
            match warning {
                Warning::OtherFormat(other) => {
                    warn(format!("{name}: {warning}; --format {other} reads it so"));
                }
                _ => warn(format!("{name}: {warning}")),
            }
        }
        let source = Source(Some((format!("Read {reading}."), account(&reading))));
        Ok((reading.into_table(), source))
    }
}

/// One byte past the limit is enough to refuse an endless input.
fn bytes_of(path: &str) -> io::Result<Vec<u8>> {
    let file: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    file.take(Table::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn account(reading: &Reading) -> Value {
    json!({
        "screws": reading.table().screw_count(),
        "levels": reading.table().level_count(),
        "format": reading.format().to_string(),
        "header": reading.has_header(),
        "title_lines": reading.title_lines(),
        "unused_columns": reading.unused_columns(),
        "warnings": reading.warnings().iter().map(Warning::to_string).collect::<Value>(),
    })
}

impl Source {
    /// Begins an answer in text with what was read.
    pub(super) fn introduce(&self, out: &mut Output) -> io::Result<()> {
        match &self.0 {
            Some((sentence, _)) if !out.is_json() => writeln!(out, "{sentence}"),
            _ => Ok(()),
        }
    }

    /// Adds what was read to an answer in JSON.
    pub(super) fn annotate(&self, mut object: Value) -> Value {
        if let Some((_, account)) = &self.0 {
            object["read"] = account.clone();
        }
        object
    }
}
