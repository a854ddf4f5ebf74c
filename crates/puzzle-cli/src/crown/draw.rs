//! `puzzle crown draw`.

use anyhow::bail;
use cross_crown::{Angle, Form, Simulator, Table};
use serde_json::json;

use super::input::PuzzleArgs;
use super::{position_or_start, warn};
use crate::output::{Output, Status};
use crate::output_file::OutputFile;

/// Draw the slots, the cross and the screws as an SVG
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown draw cross-crown --at 2103 --svg crown.svg")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The file to write
    #[arg(long, value_name = "FILE", value_parser = OutputFile::svg)]
    svg: OutputFile,
    /// The screws' levels, from the last screw to A [default: all innermost]
    #[arg(long, value_name = "POSITION", visible_aliases = ["position", "from"])]
    at: Option<String>,
    /// The angle of the cross [default: as far from the first cuts as it goes]
    #[arg(long, allow_negative_numbers = true)]
    angle: Option<Angle>,
    /// The shape of the puzzle [default: disc; straight for the Kugellager names, without --degrees]
    #[arg(long)]
    form: Option<Shape>,
    /// Draw a disc's angles as real degrees, not stretched to fill it
    #[arg(long)]
    degrees: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Shape {
    /// A disc over a cross, as in Cross & Crown
    Disc,
    /// A plate over a slider, as in Kugellager
    Straight,
}

pub(super) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = args.puzzle.load(out)?;
    let position = position_or_start(puzzle.table(), args.at.as_deref())?;
    let mut toy = Simulator::new(puzzle, position)?;
    if let Some(angle) = args.angle {
        toy.turn_to(angle)?;
    }
    let name = args.puzzle.table.table.to_ascii_lowercase();
    let is_kugellager = ["kugellager", "kugellager-7"].contains(&name.as_str());
    let form = match (args.form, args.degrees) {
        (Some(Shape::Straight), true) => {
            bail!("the straight form has no degrees: give --form disc")
        }
        (_, true) => Form::DiscInDegrees,
        (Some(Shape::Straight), false) => Form::Straight,
        (None, false) if is_kugellager => Form::Straight,
        (_, false) => Form::Disc,
    };
    args.svg.write(toy.to_svg(form)?)?;
    if args.degrees {
        warn_of_degrees(toy.puzzle().table());
    }
    if out.is_json() {
        out.object(&json!({ "svg": args.svg.to_string() }))?;
    }
    Ok(Status::Yes)
}

fn warn_of_degrees(table: &Table) {
    if table.is_ordinal() {
        warn(
            "the angles look like ordinals, which give only an order: \
             `puzzle crown table TABLE --span DEGREES` turns them into degrees",
        );
    }
    table.overlap().into_iter().for_each(warn);
}
