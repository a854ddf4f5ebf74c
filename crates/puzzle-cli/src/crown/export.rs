//! `puzzle crown export`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::input::TableArgs;
use crate::output::{Output, Status};

/// Write a model in unit cubes, to check and print with BurrTools
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown export cross-crown --burrtools crown.xmpuzzle")]
pub(super) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The .xmpuzzle file to write
    #[arg(long, value_name = "FILE")]
    burrtools: PathBuf,
}

pub(super) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let table = args.table.load(out)?;
    let path = args.burrtools.display();
    let model = table.to_burrtools()?;
    fs::write(&args.burrtools, model).with_context(|| format!("cannot write {path}"))?;
    if out.is_json() {
        out.object(&json!({ "burrtools": path.to_string() }))?;
    } else {
        writeln!(out, "Wrote {path}: a plate, a slider, and a pin for each screw.")?;
    }
    Ok(Status::Yes)
}
