//! The table that a verb is asked about.

use std::io::Read;

use anyhow::{Context, anyhow};
use cross_crown::{Angle, Error, Format, Puzzle, Table};
use serde_json::json;

use super::warn;
use crate::output::Output;
use crate::source;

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
    /// The file's format: plain, csv, semicolons, tsv or markdown [default: the one that fits]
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

impl TableArgs {
    pub(super) fn load(&self, out: &mut Output) -> anyhow::Result<Table> {
        self.format.load(&self.table, out)
    }
}

impl PuzzleArgs {
    pub(super) fn load(&self, out: &mut Output) -> anyhow::Result<Puzzle> {
        Ok(Puzzle::with_slack(self.table.load(out)?, self.slack)?)
    }
}

impl FormatArg {
    /// Says what it read from a file, with any warnings.
    pub(super) fn load(&self, argument: &str, out: &mut Output) -> anyhow::Result<Table> {
        if let Ok(table) = Table::named(argument) {
            return Ok(table);
        }
        let name = source::name(argument);
        let file = source::file(argument)?.with_context(|| {
            format!("no file is named {name}, and it is none of {}", Table::NAMES.join(", "))
        })?;
        // One byte past the limit is enough to refuse an endless input.
        let (mut file, mut bytes) = (file.take(Table::MAX_FILE_BYTES as u64 + 1), Vec::new());
        file.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
        let reading = Table::read(&bytes, self.format).map_err(|error| match &error {
            Error::AmbiguousFormat([(first, _), (second, _)]) => {
                anyhow!("{name}: {error}. Give --format {first} or --format {second}")
            }
            _ => anyhow!("{name}: {error}"),
        })?;
        reading.warnings().iter().for_each(warn);
        let fields = json!({
            "screws": reading.table().screw_count(),
            "levels": reading.table().level_count(),
            "read_as": reading.format().to_string(),
            "header": reading.has_header(),
            "title_lines": reading.title_lines(),
            "unused_columns": reading.unused_columns(),
        });
        out.note_input(&format!("Read {name}: {reading}."), fields)?;
        Ok(reading.into_table())
    }
}
