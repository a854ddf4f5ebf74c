//! For each time up to a quarter of an hour, the fewest flips of a 4- and a 7-minute glass, with
//! preparation only where it is needed.

use hourglass_core::{Error, Limits, Objective, Puzzle};

fn main() -> Result<(), Error> {
    let limits = Limits::new();
    for minutes in 1..=15 {
        let puzzle = Puzzle::new(&[4, 7], minutes)?;
        let must_prepare = !puzzle.check(&limits)?.is_measurable();
        let answer = puzzle.with_preparation(must_prepare).minimize(Objective::Flips, &limits)?;
        let Some(plan) = answer.plan() else { continue };
        println!("{minutes} min, {} flips:", plan.flips());
        for moment in plan.timeline() {
            println!("  at {}, {moment}", moment.time());
        }
    }
    Ok(())
}
