//! An answer, for people and as JSON.

use std::io::{self, Write};

use hourglass_core::{Answer, Move, Plan, Puzzle};
use serde_json::{Value, json};

use crate::output::{Output, counted, integer, with_counters};

/// Longer plans are summarised.
const MAX_JSON_STEPS: u128 = 100_000;
const MAX_TEXT_STEPS: u128 = 200;

pub(super) fn json(puzzle: &Puzzle, answer: &Answer, out: &mut Output) -> io::Result<()> {
    let plan = answer.plan();
    let listed = plan.filter(|plan| plan.steps() <= MAX_JSON_STEPS);
    let verdict = json!({ "measurable": plan.is_some(), "optimal": answer.is_optimal() });
    let mut object = with_counts(verdict, puzzle, plan);
    match answer.outcome() {
        Ok(_) if listed.is_some() => {}
        Ok(plan) => object["summary"] = plan.summary().replace('\n', " ").into(),
        Err(why) => {
            object["reason"] = why.to_string().into();
            object["nearest"] =
                json!(why.nearest().map(|(below, above)| [below, above].map(integer)));
        }
    }
    if let Some(bezout) = puzzle.bezout() {
        object["bezout"] = bezout.coefficients().iter().map(integer).collect();
    }
    let moves = listed.map(|plan| plan.moves().map(move_json));
    out.object_with_list(with_counters(object, answer.stats()), "plan", moves)
}

/// Adds the tick and a plan's counts to an object.
pub(super) fn with_counts(mut object: Value, puzzle: &Puzzle, plan: Option<&Plan>) -> Value {
    let count = |of: fn(&Plan) -> u128| plan.map(of).map(integer).into();
    object["unit"] = puzzle.glasses().unit().to_string().into();
    object["steps"] = count(Plan::steps);
    object["flips"] = count(Plan::flips);
    object["total_time"] = count(Plan::total_time);
    object["preparation"] = count(Plan::preparation);
    object
}

fn move_json(next: Move) -> Value {
    match next {
        Move::Start => json!({ "start": true }),
        Move::Step(step) => {
            let numbers: Value = step.flip.indices().map(|glass| glass + 1).collect();
            json!({ "flip": numbers, "wait": integer(step.wait) })
        }
    }
}

/// `best` names what an optimal answer is best at.
pub(super) fn text(
    puzzle: &Puzzle,
    answer: &Answer,
    best: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    match answer.outcome() {
        Ok(plan) => {
            tell(puzzle, plan, out)?;
            if answer.is_optimal() {
                writeln!(out, " That is {best} possible.")?;
            } else {
                writeln!(out, " A shorter plan may exist.")?;
            }
        }
        Err(why) => writeln!(out, "{why}")?,
    }
    // An equation that subtracts needs preparation, so it explains no plan that must do without.
    let may_subtract = puzzle.allows_preparation() || answer.plan().is_none();
    match puzzle.bezout().filter(|_| puzzle.target() > 0) {
        Some(bezout) if bezout.preparation() == 0 => {
            writeln!(out, "Bézout's equation: {bezout}, so whole runs in a row measure it.")
        }
        Some(bezout) if may_subtract => writeln!(
            out,
            "Bézout's equation: {bezout}. So with preparation, whole runs measure it:\n\
             run the added ones in a row, the subtracted ones beside them, and start when those end."
        ),
        _ => Ok(()),
    }
}

/// A plan and its counts, without the end of the last line.
pub(super) fn tell(puzzle: &Puzzle, plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    let unit = puzzle.glasses().unit();
    writeln!(out, "{}:\n", headline(puzzle))?;
    if plan.steps() <= MAX_TEXT_STEPS {
        let stamps: Vec<_> =
            plan.timeline().map(|at| format!("{},", unit.format(at.time()))).collect();
        let width = stamps.iter().map(String::len).fold(0, usize::max);
        for (stamp, moment) in stamps.iter().zip(plan.timeline()) {
            writeln!(out, "  at {stamp:width$} {moment}")?;
        }
    } else {
        plan.summary().lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    write!(out, "\n{}, {}", counted(plan.steps(), "step"), counted(plan.flips(), "flip"))?;
    write!(out, ", total time {}", unit.format(plan.total_time()))?;
    if plan.preparation() > 0 {
        write!(out, " ({} of it preparation)", unit.format(plan.preparation()))?;
    }
    write!(out, ".")
}

/// Such as "Glasses of 4 and 7 measure 9".
pub(super) fn headline(puzzle: &Puzzle) -> String {
    let (sizes, target) =
        (puzzle.glasses().to_string(), puzzle.glasses().unit().format(puzzle.target()));
    match sizes.rsplit_once(' ') {
        Some((first, last)) => {
            format!("Glasses of {} and {last} measure {target}", first.replace(' ', ", "))
        }
        None => format!("A glass of {sizes} measures {target}"),
    }
}
