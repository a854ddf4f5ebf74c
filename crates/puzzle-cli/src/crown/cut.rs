//! `puzzle crown cut`, for makers.

use std::io::{self, Write};

use cross_crown::{BigUint, CutError, Dimensions, Disc, Error};
use serde_json::json;

use super::input::TableArgs;
use super::{shortcuts, with_angles};
use crate::limits::LimitArgs;
use crate::output::{Output, Status, counted, integer, moves_text};
use crate::output_file::OutputFile;

/// Write outlines for a laser cutter, and tell what their play does to the puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE, allow_negative_numbers = true)]
pub(super) struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The disc's diameter
    #[arg(long, value_name = "MM")]
    diameter: f64,
    /// The diameter of the pins, and of the pivot
    #[arg(long, value_name = "MM")]
    pin: f64,
    /// How much wider than a pin the slots are
    #[arg(long, value_name = "MM", default_value_t = Dimensions::DEFAULT_CLEARANCE)]
    clearance: f64,
    /// The width that the beam burns away
    #[arg(long, value_name = "MM", default_value_t = 0.0)]
    kerf: f64,
    /// The thinnest wall that the material stands
    #[arg(long, value_name = "MM", default_value_t = Dimensions::DEFAULT_WALL)]
    wall: f64,
    /// The file to write
    #[arg(long, value_name = "FILE", value_parser = OutputFile::svg)]
    svg: OutputFile,
    #[command(flatten)]
    limits: LimitArgs,
}

const EXAMPLE: &str = "\
Example:
  puzzle crown cut cross-crown --diameter 120 --pin 3 --kerf 0.15 --svg disc.svg";

/// The text names no more shortcuts than these.
const MAX_NAMED: usize = 12;

pub(super) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let table = args.table.load(out)?;
    let dimensions = Dimensions::new(args.diameter, args.pin);
    let dimensions = dimensions.clearance(args.clearance).kerf(args.kerf).wall(args.wall);
    let disc = match Disc::new(&table, dimensions) {
        Err(why @ CutError::SlotsMerge { least_diameter, .. }) => {
            return Ok(refuse(&why, least_diameter, out)?);
        }
        Err(why @ CutError::Overlap(_)) => return Ok(refuse(&why, None, out)?),
        disc => disc?,
    };
    args.svg.write(disc.to_svg())?;
    // The outlines and the shortcuts hold even if the search for the length gives up.
    let (length, gave_up) = match disc.length(&args.limits.limits()) {
        Err(Error::GaveUp { reason, stats }) => (None, Some((reason, stats))),
        length => (length?, None),
    };
    if out.is_json() {
        let mut object = json!({
            "can_be_made": true,
            "svg": args.svg.to_string(),
            "length": length.map(integer),
            "least_wall": disc.least_wall(),
            "radii": disc.radii().map(rounded).collect::<Vec<_>>(),
            "slacks": disc.slacks().map(rounded).collect::<Vec<_>>(),
            "table": disc.table().to_string(),
        });
        if let Some((reason, _)) = gave_up {
            object["gave_up"] = reason.to_string().into();
        }
        let mut head = with_angles(&out.with_input(object), &[("span", Some(disc.table().span()))]);
        head.pop();
        write!(out, "{head},")?;
        shortcuts::write_json(disc.shortcuts(), out)?;
        writeln!(out, "}}")?;
    } else {
        writeln!(out, "Wrote {}: the disc and its cross, in millimetres.", args.svg)?;
        describe(&disc, out)?;
        match gave_up {
            Some((reason, stats)) => drop(out.gave_up(reason, stats)?),
            None => tell_length(length, out)?,
        }
    }
    Ok(if gave_up.is_some() { Status::GaveUp } else { Status::Yes })
}

fn refuse(why: &CutError, least_diameter: Option<f64>, out: &mut Output) -> io::Result<Status> {
    let reason = format!("The disc cannot be made: {why}.");
    if out.is_json() {
        out.object(&json!({
            "can_be_made": false,
            "reason": reason,
            "least_diameter": least_diameter,
        }))?;
    } else {
        writeln!(out, "{reason}")?;
    }
    Ok(Status::No)
}

fn describe(disc: &Disc, out: &mut Output) -> io::Result<()> {
    let (span, wall) = (disc.table().span(), disc.least_wall());
    writeln!(out, "The widest slot spans {span} degrees, and the thinnest wall is {wall} mm.\n")?;
    writeln!(out, "  level  radius (mm)  slack (degrees)")?;
    for (level, (radius, slack)) in disc.radii().zip(disc.slacks()).enumerate() {
        writeln!(out, "  {level:5}  {radius:11.2}  {slack:15.3}")?;
    }
    let count = disc.shortcuts().count();
    if count == 0 {
        return writeln!(out, "\nThe play opens no shortcut.");
    }
    let found = counted(count, "shortcut");
    writeln!(out, "\nThe play opens {found}. A larger disc or less clearance closes them:")?;
    for shortcut in disc.shortcuts().take(MAX_NAMED) {
        writeln!(out, "  {shortcut}")?;
    }
    if count > MAX_NAMED {
        writeln!(out, "  and {} more, which --json lists", count - MAX_NAMED)?;
    }
    Ok(())
}

fn tell_length(length: Option<BigUint>, out: &mut Output) -> io::Result<()> {
    match length {
        Some(length) => writeln!(out, "As made, the shortest solution has {}.", moves_text(length)),
        None => writeln!(out, "As made, it has no solution."),
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
