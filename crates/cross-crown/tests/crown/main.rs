//! Known answers, the reader, and everything else against a naive model.

mod burrtools;
mod disc;
mod known;
mod oracle;
mod random;
#[cfg(feature = "files")]
mod reading;
#[cfg(feature = "cut")]
mod shapes;
mod simulator;
#[cfg(feature = "serde")]
mod stored;
mod values;

use cross_crown::{Limits, Puzzle, Table};

fn named(name: &str) -> Table {
    Table::named(name).unwrap()
}

/// The moves of a shortest solution from the start, which is replayed.
fn length(table: &Table, slack: &str) -> Option<usize> {
    let puzzle = Puzzle::with_slack(table.clone(), slack.parse().unwrap()).unwrap();
    let solution = puzzle.solve(&table.start(), &Limits::new()).unwrap().into_solution()?;
    assert_eq!(puzzle.verify(&table.start(), solution.moves()), Ok(cross_crown::Replay::Solved));
    Some(solution.moves().len())
}
