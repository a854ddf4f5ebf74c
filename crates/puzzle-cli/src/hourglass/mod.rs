//! `puzzle hourglass`.

mod best;
mod gaps;
mod report;
mod verify;

use anyhow::ensure;
use hourglass_core::{Duration, Error, Glasses, Objective, Plan, Puzzle};

use crate::limits::LimitArgs;
use crate::output::{Output, Status};
use crate::output_file::OutputFile;

/// Measure a time with hourglasses, or list the times that they cannot measure
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Args {
    /// The time that each glass holds: 7, 2.5 or 3/2
    #[arg(value_name = "CAPACITY", required = true, allow_negative_numbers = true)]
    capacities: Vec<Duration>,
    /// The time to measure
    #[arg(long, value_name = "T", required_unless_present = "gaps", allow_hyphen_values = true)]
    target: Option<Duration>,
    /// Allow preparation: running some glasses before the measurement starts
    #[arg(long)]
    prepare: bool,
    /// Find the very best plan, or give up [default: steps if that is quick, else none]
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    minimize: Option<Minimize>,
    /// Count the best plans: those with the fewest steps and then flips, after any --minimize
    #[arg(long, conflicts_with_all = ["verify", "gaps"])]
    count: bool,
    /// Print each of the best plans
    #[arg(long, conflicts_with_all = ["verify", "gaps"])]
    all: bool,
    /// Check a plan of your own: a text such as "4 7; 4; 7; 7", a file, or - for standard input
    #[arg(long, value_name = "PLAN", conflicts_with = "minimize")]
    verify: Option<String>,
    /// Draw the sand in each glass over time
    #[arg(long, value_name = "FILE", value_parser = OutputFile::svg)]
    svg: Option<OutputFile>,
    /// Draw the glasses themselves, running and turning, for a web browser to play
    #[arg(long, requires = "svg")]
    animate: bool,
    /// List the times that can be measured only with preparation
    #[arg(long, conflicts_with_all = ["target", "prepare", "minimize", "svg", "verify"])]
    gaps: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

const EXAMPLES: &str = "\
Examples:
  puzzle hourglass 4 7 --target 9
  puzzle hourglass 7 11 --target 16 --prepare --minimize flips --svg plan.svg
  puzzle hourglass 4 7 --target 9 --verify \"4 7; 4; 7; 7\" --svg plan.svg --animate
  puzzle hourglass 6 10 15 --target 17 --all
  puzzle hourglass 6 10 15 --gaps";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Minimize {
    Steps,
    Flips,
    Time,
    None,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let result = match args.target {
        Some(target) => measure(args, target, out),
        None => list_gaps(args, out),
    };
    result.or_else(|error| match error.downcast_ref() {
        Some(&Error::GaveUp { reason, stats }) => Ok(out.gave_up(reason, stats)?),
        _ => Err(error),
    })
}

fn measure(args: &Args, target: Duration, out: &mut Output) -> anyhow::Result<Status> {
    let puzzle = Puzzle::from_durations(&args.capacities, target)?.with_preparation(args.prepare);
    if let Some(text) = &args.verify {
        let verdict = verify::judge(&puzzle, text)?;
        verdict.iter().try_for_each(|plan| draw(args, plan))?;
        verify::report(&puzzle, &verdict, out)?;
        return Ok(verdict.is_ok().into());
    }
    let objective = match args.minimize {
        Some(Minimize::Flips) => Objective::Flips,
        Some(Minimize::Time) => Objective::Time,
        _ => Objective::Steps,
    };
    if args.count || args.all {
        return best_plans(args, &puzzle, objective, out);
    }
    let answer = match args.minimize {
        None => puzzle.solve(&args.limits.limits()),
        Some(Minimize::None) => puzzle.any_plan(&args.limits.limits()),
        Some(_) => puzzle.minimize(objective, &args.limits.limits()),
    }?;
    answer.plan().into_iter().try_for_each(|plan| draw(args, plan))?;
    if out.is_json() {
        report::json(&puzzle, &answer, answer.plan(), None, out)?;
    } else {
        report::text(&puzzle, &answer, objective, out)?;
    }
    Ok(answer.plan().is_some().into())
}

fn best_plans(
    args: &Args,
    puzzle: &Puzzle,
    objective: Objective,
    out: &mut Output,
) -> anyhow::Result<Status> {
    ensure!(
        args.minimize != Some(Minimize::None),
        "--count and --all are about the best plans: minimize steps, flips or time"
    );
    let best = puzzle.best_plans(objective, &args.limits.limits())?;
    let first = best.answer().plan();
    first.into_iter().try_for_each(|plan| draw(args, plan))?;
    let report = if args.all && first.is_some() { best::all } else { best::count };
    report(puzzle, &best, objective, out)?;
    Ok(first.is_some().into())
}

fn draw(args: &Args, plan: &Plan) -> anyhow::Result<()> {
    let Some(file) = &args.svg else { return Ok(()) };
    file.write(if args.animate { plan.to_animated_svg() } else { plan.to_svg() }?)
}

fn list_gaps(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let glasses = Glasses::from_durations(&args.capacities)?;
    let gaps = glasses.gaps(&args.limits.limits())?;
    if out.is_json() {
        gaps::json(&glasses, &gaps, out)?;
    } else {
        gaps::text(&glasses, &gaps, out)?;
    }
    Ok(Status::Yes)
}
