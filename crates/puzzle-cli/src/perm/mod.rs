//! `puzzle perm`.

use std::io::{self, Write};

use perm_parity::permutation::{Base, Notation, ParseError, PermutationReader};

use crate::output::{Output, Status, integer};
use crate::source;

/// Find a permutation's inversions, parity, cycles, order and inverse
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle perm 42153\n  puzzle perm '(1,2,3)(3,4)'")]
pub(crate) struct Args {
    /// Where each point goes, as 2 3 1; cycles, as (1 2 3); a file; or - for standard input. Points
    /// count from 1, unless there is a 0
    #[arg(required = true)]
    permutation: Vec<String>,
    /// one-line or cycles [default: cycles in parentheses and in lists of lists]
    #[arg(long)]
    format: Option<Notation>,
    /// Let the last cycle act first, rather than the first
    #[arg(long)]
    right_to_left: bool,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let argument = args.permutation.join(" ");
    let reader = PermutationReader::new().right_to_left(args.right_to_left);
    let reader = args.format.map_or(reader, |notation| reader.notation(notation));
    let reading = match source::file_text(&argument)? {
        Some(text) => reader.read(&text).map_err(explained)?,
        None => reader.read(&argument).map_err(|e| source::not_a_file(&argument, explained(e)))?,
    };
    let (permutation, base, notation) = (reading.permutation(), reading.base(), reading.notation());
    let (inversions, cycles, inverse) =
        (permutation.inversions(), permutation.cycles(), permutation.inverse());
    let (parity, order, first) = (cycles.parity(), cycles.order(), base.first());
    if out.is_json() {
        // Written by hand: a tree of ten million JSON values would cost more than the answer.
        let (inversions, order) = (integer(inversions), integer(order));
        write!(out, r#"{{"inversions":{inversions},"parity":"{parity}","order":{order},"#)?;
        write!(out, r#""base":{first},"read_as":"{notation}","cycles":["#)?;
        for (at, cycle) in cycles.iter().enumerate() {
            out.write_all(if at == 0 { b"" } else { b"," })?;
            write_list(cycle, base, out)?;
        }
        write!(out, r#"],"inverse":"#)?;
        write_list(inverse.images(), base, out)?;
        writeln!(out, "}}")?;
        return Ok(Status::Yes);
    }
    writeln!(out, "inversions: {inversions}\nparity: {parity}\norder: {order}")?;
    writeln!(out, "cycles (points from {first}): {}", cycles.display(base))?;
    if notation == Notation::Cycles {
        let order = if args.right_to_left { "right to left" } else { "left to right" };
        writeln!(out, "inverse: {}", inverse.cycles().display(base))?;
        writeln!(out, "read as: cycles, which act from {order}")?;
    } else {
        writeln!(out, "inverse: {}", inverse.display(base))?;
        writeln!(out, "read as: one-line, a list of where each point goes")?;
    }
    Ok(Status::Yes)
}

fn explained(error: ParseError) -> anyhow::Error {
    match &error {
        ParseError::Ambiguous([_, other]) if other.starts_with('[') => {
            anyhow::anyhow!("{error}, or give --format cycles or --format one-line")
        }
        _ => error.into(),
    }
}

fn write_list(points: &[u32], base: Base, out: &mut Output) -> io::Result<()> {
    let points: Vec<u32> = points.iter().map(|point| point + base.first()).collect();
    out.write_all(&serde_json::to_vec(&points)?)
}
