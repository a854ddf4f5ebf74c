//! Designs a puzzle of three screws and five levels, and shows what a loosely made copy loses.

use cross_crown::{Error, Family, Limits, Puzzle, Table};

fn main() -> Result<(), Error> {
    let (table, limits) = (Table::generate(Family::Nested, 3, 5)?, Limits::new());
    println!("{table}");
    if let Some(tolerance) = table.check(&limits)?.tolerance() {
        println!("The least slack that shortens it is {tolerance}.");
    }
    for slack in ["0", "0.9", "1", "2"] {
        let puzzle = Puzzle::with_slack(table.clone(), slack.parse()?)?;
        if let Some(solution) = puzzle.solve(&table.start(), &limits)?.solution() {
            println!("With slack {slack} it takes {} moves.", solution.moves().len());
        }
    }
    Ok(())
}
