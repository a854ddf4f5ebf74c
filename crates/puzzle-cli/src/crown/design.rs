//! `puzzle crown check` and `table`, for designers.

use std::io::{self, Write};

use anyhow::{bail, ensure};
use cross_crown::{Angle, Check, Family, Puzzle, Table};
use serde_json::json;

use super::input::{FormatArg, TableArgs};
use super::{no_way, warn, with_angles};
use crate::limits::LimitArgs;
use crate::output::{Output, Status, integer, moves_text, with_counters};

/// Tell whether a table is solvable, by which Gray code, and how much slack it stands
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzle crown check kugellager-7")]
pub(super) struct CheckArgs {
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Print a table, or generate one whose solution is a Gray code
#[derive(Debug, clap::Args)]
#[command(after_help = TABLE_EXAMPLES)]
pub(super) struct GenerateArgs {
    /// A name such as cross-crown, a file of angles, or - for standard input
    #[arg(conflicts_with_all = ["screws", "levels", "pure"])]
    table: Option<String>,
    #[command(flatten)]
    format: FormatArg,
    /// How many screws [default: one for each number of --levels]
    #[arg(long, value_name = "N")]
    screws: Option<usize>,
    /// How many levels: an odd number, or one for each screw from the last to A, such as 5,7,3
    #[arg(long, value_name = "L", value_delimiter = ',', required_unless_present = "table")]
    levels: Vec<usize>,
    /// Lay the cuts out for the reflected code, not the nested one
    #[arg(long)]
    pure: bool,
    /// Give the mirror image, as Kugellager is of Cross & Crown
    #[arg(long)]
    mirrored: bool,
    /// Scale the angles so that the widest slot spans this many degrees
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    span: Option<Angle>,
}

const TABLE_EXAMPLES: &str = "\
Examples:
  puzzle crown table cross-crown --span 80
  puzzle crown table --screws 6 --levels 5 > six.txt
  puzzle crown table --levels 5,7,3 --pure";

pub(super) fn check(args: &CheckArgs, out: &mut Output) -> anyhow::Result<Status> {
    let table = args.table.load(out)?;
    let check = table.check(&args.limits.limits())?;
    let is_ordinal = table.is_ordinal();
    let overlap = if is_ordinal { None } else { table.overlap() };
    overlap.into_iter().for_each(warn);
    let reason =
        (!check.is_solvable()).then(|| no_way(&Puzzle::new(table.clone()), &table.start()));
    if out.is_json() {
        let mut object = json!({
            "solvable": check.is_solvable(),
            "length": check.length().map(integer),
            "reachable": integer(check.reachable()),
            "single_path": check.is_single_path(),
            "code": check.code().map(Family::code_name),
            "ordinal": is_ordinal,
            "overlap": overlap.map(|overlap| overlap.to_string()),
        });
        if let Some(reason) = reason {
            object["reason"] = reason.into();
        }
        let object = out.with_input(with_counters(object, check.stats()));
        let angles = [("tolerance", check.tolerance()), ("span", Some(table.span()))];
        writeln!(out, "{}", with_angles(&object, &angles))?;
    } else {
        match check.length() {
            Some(length) => writeln!(out, "Solvable in {}.", moves_text(length))?,
            None => writeln!(out, "Not solvable. {}", reason.unwrap_or_default())?,
        }
        describe(&check, table.span(), if is_ordinal { "unit" } else { "degree" }, out)?;
    }
    Ok(check.is_solvable().into())
}

fn describe(check: &Check, span: Angle, unit: &str, out: &mut Output) -> io::Result<()> {
    let amount =
        |angle: Angle| format!("{angle} {unit}{}", if angle == 1.into() { "" } else { "s" });
    let shape = if check.is_single_path() { "in one path" } else { "with forks or loops" };
    writeln!(out, "Reachable positions: {}, {shape}.", check.reachable())?;
    if check.is_solvable() {
        writeln!(out, "Gray code: {}.", check.code().map_or("none", Family::code_name))?;
    }
    writeln!(out, "Span: the widest slot covers {}.", amount(span))?;
    match check.tolerance() {
        Some(slack) => writeln!(
            out,
            "Tolerance: {}. If the cross can turn that far past the end of an arc, a shortcut opens.",
            amount(slack)
        ),
        None if check.is_solvable() => {
            writeln!(out, "Tolerance: no limit. However loose the cross is, no shortcut opens.")
        }
        None => Ok(()),
    }
}

impl GenerateArgs {
    fn generate(&self) -> anyhow::Result<Table> {
        let family = if self.pure { Family::Pure } else { Family::Nested };
        let from_a: Vec<_> = self.levels.iter().rev().copied().collect();
        ensure!(
            self.screws != Some(0) && !from_a.contains(&0),
            "a table needs at least one screw and one level"
        );
        Ok(match (self.screws, &from_a[..]) {
            (Some(screws), &[levels]) => Table::generate(family, screws, levels)?,
            (None, [_]) => bail!("give --screws, or --levels with a number for each screw"),
            (Some(screws), all) if screws != all.len() => {
                bail!("--screws is {screws}, but --levels has {} numbers", all.len())
            }
            (_, all) => Table::generate_mixed(family, all)?,
        })
    }
}

pub(super) fn generate(args: &GenerateArgs, out: &mut Output) -> anyhow::Result<Status> {
    out.reserve_for_data();
    let mut table = match &args.table {
        Some(table) => args.format.load(table, out)?,
        None => args.generate()?,
    };
    if args.mirrored {
        table = table.mirrored();
    }
    if let Some(span) = args.span {
        table = table.scaled(span)?;
        table.overlap().into_iter().for_each(warn);
    }
    if out.is_json() {
        out.object(&json!({
            "screws": table.screw_count(),
            "levels": table.level_count(),
            "table": table.to_string(),
        }))?;
    } else {
        write!(out, "{table}")?;
    }
    Ok(Status::Yes)
}
