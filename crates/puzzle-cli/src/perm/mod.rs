//! `puzzle perm`.

use std::io::Write;

use perm_parity::Permutation;
use perm_parity::permutation::{Base, Cycles};

use crate::output::{Output, Status, integer};
use crate::source;

/// Find a permutation's inversions, parity, cycles and order
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle perm 42153\n  puzzle perm '(1,2,3)(3,4)'")]
pub(crate) struct Args {
    /// One-line notation, from 0 if it holds a 0; cycles, which multiply from left to right; a
    /// file; or - for standard input
    #[arg(required = true)]
    permutation: Vec<String>,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let argument = args.permutation.join(" ");
    let (permutation, base) = match source::file_text(&argument)? {
        Some(text) => Permutation::read(&text)?,
        None => Permutation::read(&argument).map_err(|e| source::not_a_file(&argument, e))?,
    };
    let (inversions, cycles) = (permutation.inversions(), permutation.cycles());
    let (parity, order) = (cycles.parity(), cycles.order());
    if out.is_json() {
        // Written by hand: a tree of ten million JSON values would cost more than the answer.
        let (inversions, order, first) = (integer(inversions), integer(order), base.first());
        write!(out, r#"{{"inversions":{inversions},"parity":"{parity}","order":{order},"#)?;
        write!(out, r#""base":{first},"cycles":["#)?;
        write_lists(&cycles, base, out)?;
        writeln!(out, "]}}")?;
    } else {
        writeln!(out, "inversions: {inversions}\nparity: {parity}\norder: {order}")?;
        writeln!(out, "cycles (points from {}): {}", base.first(), cycles.display(base))?;
    }
    Ok(Status::Yes)
}

fn write_lists(cycles: &Cycles, base: Base, out: &mut Output) -> anyhow::Result<()> {
    for (at, cycle) in cycles.iter().enumerate() {
        let points: Vec<u32> = cycle.iter().map(|point| point + base.first()).collect();
        let list = serde_json::to_string(&points)?;
        write!(out, "{}{list}", if at == 0 { "" } else { "," })?;
    }
    Ok(())
}
