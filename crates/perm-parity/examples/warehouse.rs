//! Can two robots swap ends of a corridor? Only if it has a bay to step into.

use perm_parity::{Board, Error, Limits, Method, Position, Puzzle, Solver};

fn main() -> Result<(), Error> {
    for map in ["\n.....", "\n.....\n##.##"] {
        let board: Board = map.parse()?;
        let robots_on = |first: usize, second: usize| {
            let mut tokens = vec![0; board.cell_count()];
            (tokens[first], tokens[second]) = (1, 2);
            Position::new(tokens)
        };
        let (start, goal) = (robots_on(0, 4)?, robots_on(4, 0)?);
        let solver = Solver::new(Puzzle::new(board, goal)?).method(Method::Optimal);
        let answer = solver.solve(&start, &Limits::new())?;
        println!("{map}\n{}", answer.verdict());
        for step in answer.moves().unwrap_or_default() {
            println!("  from cell {} to cell {}", step.from, step.to);
        }
    }
    Ok(())
}
