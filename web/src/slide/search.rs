//! What may take long on a sliding puzzle: verdicts, hints and solutions.

use perm_parity::{Error, Hints, Position, Reader, Solver, Token};
use wasm_bindgen::prelude::*;

use super::Slide;
use crate::{Result, patience};

/// After so long, a hint or a solution makes do with the best moves found.
const SECONDS: u64 = 3;

/// A position that the player wrote, in the words that make a [`Slide`] of it.
#[wasm_bindgen(getter_with_clone)]
pub struct Reading {
    pub board: String,
    pub start: String,
    pub cells: usize,
    pub solvable: bool,
    pub reason: String,
    /// The named goals that an unsolvable position does reach.
    #[wasm_bindgen(js_name = otherGoals)]
    pub other_goals: Vec<String>,
    pub warnings: Vec<String>,
}

/// Reads a position and decides it. If `board` is empty, the rows imply it.
#[wasm_bindgen(js_name = readPosition)]
pub fn read_position(board: &str, goal: &str, text: &str) -> Result<Reading> {
    let reader = if board.is_empty() { Reader::new() } else { Reader::on(board.parse()?) };
    let instance = reader.goal_text(goal)?.position(text)?;
    let (puzzle, start, limits) = (instance.puzzle(), instance.start(), patience(10));
    let verdict = puzzle.check_within(start, &limits)?;
    let others = if verdict.is_solvable() { vec![] } else { puzzle.other_goals(start, &limits)? };
    Ok(Reading {
        board: if board.is_empty() { puzzle.board().to_string() } else { board.into() },
        start: start.to_string(),
        cells: puzzle.board().cell_count(),
        solvable: verdict.is_solvable(),
        reason: puzzle.explain(verdict),
        other_goals: texts(&others),
        warnings: texts(instance.warnings()),
    })
}

/// Moves to the goal.
#[wasm_bindgen(getter_with_clone)]
pub struct Solution {
    pub moves: Vec<String>,
    pub optimal: bool,
}

/// Hints and solutions for any position of one game.
#[wasm_bindgen]
pub struct Guide {
    solver: Solver,
    hints: Hints,
}

#[wasm_bindgen]
impl Guide {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Slide) -> Guide {
        let solver = || Solver::new(game.puzzle.clone());
        Self { solver: solver(), hints: Hints::with_solver(solver()) }
    }

    /// The next move, unless `tokens` are the goal.
    pub fn hint(&mut self, tokens: Vec<Token>) -> Result<Option<String>> {
        let step = self.hints.hint(&self.solvable(tokens)?, &patience(SECONDS))?;
        Ok(step.map(|step| step.to_string()))
    }

    /// The moves that the last hint and those after it take to the goal.
    #[wasm_bindgen(js_name = movesLeft)]
    pub fn moves_left(&self) -> usize {
        self.hints.moves_left()
    }

    pub fn solve(&self, tokens: Vec<Token>) -> Result<Solution> {
        let answer = self.solver.solve(&self.solvable(tokens)?, &patience(SECONDS))?;
        if let (None, Some(reason)) = (answer.moves(), answer.gave_up()) {
            return Err(Error::GaveUp { reason, stats: answer.stats() }.into());
        }
        Ok(Solution { moves: texts(answer.moves().unwrap_or(&[])), optimal: answer.is_optimal() })
    }

    fn solvable(&self, tokens: Vec<Token>) -> Result<Position> {
        let (puzzle, position) = (self.solver.puzzle(), Position::new(tokens)?);
        let verdict = puzzle.check(&position)?;
        if verdict.is_solvable() {
            return Ok(position);
        }
        Err(JsError::new(&format!("this position is unsolvable. {}", puzzle.explain(verdict))))
    }
}

fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
