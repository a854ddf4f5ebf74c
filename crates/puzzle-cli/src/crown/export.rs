//! `puzzle crown export`.

use std::io::Write;

use serde_json::json;

use super::input::TableArgs;
use crate::output::{Output, Status};
use crate::output_file::OutputFile;

/// Write a model in unit cubes, to check and print with BurrTools
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown export cross-crown --burrtools crown.xmpuzzle")]
pub(super) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The .xmpuzzle file to write
    #[arg(long, value_name = "FILE", value_parser = OutputFile::burrtools)]
    burrtools: OutputFile,
}

pub(super) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let table = args.table.load(out)?;
    let path = &args.burrtools;
    path.write(table.to_burrtools()?)?;
    if out.is_json() {
        out.object(&json!({ "burrtools": path.to_string() }))?;
    } else {
        writeln!(out, "Wrote {path}: a plate, a slider, and a pin for each screw.")?;
    }
    Ok(Status::Yes)
}
