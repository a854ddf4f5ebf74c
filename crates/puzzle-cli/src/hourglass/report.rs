//! An answer, for people and as JSON.

use std::io::{self, Write};

use hourglass_core::{Answer, BigUint, Move, Objective, Plan, Puzzle};
use serde_json::{Value, json};

use crate::output::{Output, integer, with_counters};

/// Longer plans are summarised.
const MAX_JSON_STEPS: u128 = 100_000;

/// `plan` is the answer's, or another of the `count` that are best.
pub(super) fn json(
    puzzle: &Puzzle,
    answer: &Answer,
    plan: Option<&Plan>,
    count: Option<&BigUint>,
    out: &mut Output,
) -> io::Result<()> {
    let listed = plan.filter(|plan| plan.steps() <= MAX_JSON_STEPS);
    let verdict = json!({ "measurable": plan.is_some(), "optimal": answer.is_optimal() });
    let mut object = with_counts(verdict, puzzle, plan);
    if let Some(count) = count {
        object["plans"] = integer(count);
    }
    if let Some(plan) = plan.filter(|_| listed.is_none()) {
        object["summary"] = plan.summary().replace('\n', " ").into();
    }
    if let Err(why) = answer.outcome() {
        object["reason"] = why.to_string().into();
        object["nearest"] = json!(why.nearest().map(|(below, above)| [below, above].map(integer)));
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

/// `objective` is what an optimal answer is best at.
pub(super) fn text(
    puzzle: &Puzzle,
    answer: &Answer,
    objective: Objective,
    out: &mut impl Write,
) -> io::Result<()> {
    let best = match objective {
        Objective::Flips => "the fewest flips",
        Objective::Time => "the least time",
        _ => "the fewest steps",
    };
    match answer.outcome() {
        Ok(plan) if answer.is_optimal() => writeln!(out, "{plan} That is {best} possible.")?,
        Ok(plan) => writeln!(out, "{plan} A shorter plan may exist.")?,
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
