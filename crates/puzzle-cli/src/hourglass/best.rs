//! `puzzle hourglass --count` and `--all`.

use std::io::{self, Write};

use hourglass_core::{BestPlans, Objective, Puzzle};

use super::report;
use crate::output::Output;

pub(super) fn count(
    puzzle: &Puzzle,
    best: &BestPlans,
    objective: Objective,
    out: &mut Output,
) -> io::Result<()> {
    let answer = best.answer();
    if out.is_json() {
        return report::json(puzzle, answer, answer.plan(), Some(best.count()), out);
    }
    report::text(puzzle, answer, objective, out)?;
    tell_count(best, objective, out)
}

/// There is at least one plan.
pub(super) fn all(
    puzzle: &Puzzle,
    best: &BestPlans,
    objective: Objective,
    out: &mut Output,
) -> io::Result<()> {
    out.begin_listing();
    if !out.is_json() {
        tell_count(best, objective, out)?;
    }
    for (number, plan) in (1_u64..).zip(best.plans()) {
        if out.is_json() {
            report::json(puzzle, best.answer(), Some(&plan), Some(best.count()), out)?;
        } else {
            writeln!(out, "\nPlan {number}. {plan}")?;
        }
    }
    Ok(())
}

fn tell_count(best: &BestPlans, objective: Objective, out: &mut Output) -> io::Result<()> {
    let order = match objective {
        Objective::Flips => "flips, and then steps",
        Objective::Time => "time, then steps, and then flips",
        _ => "steps, and then flips",
    };
    let only = if best.is_unique() { " The answer is unique." } else { "" };
    writeln!(out, "Best plans, by {order}: {}.{only}", best.count())
}
