//! The game behind `index.html`.

#[cfg(feature = "checks")]
mod checks;

use std::time::Duration;

use perm_parity::{Board, Goal, Hints, Limits, Position, Puzzle};
use wasm_bindgen::prelude::*;

/// A square sliding puzzle, in play.
#[wasm_bindgen]
pub struct Game {
    puzzle: Puzzle,
    position: Position,
    hints: Hints,
}

#[wasm_bindgen]
impl Game {
    /// A scrambled board of `side` by `side` cells.
    #[wasm_bindgen(constructor)]
    pub fn new(side: usize, seed: u32) -> Result<Game, JsError> {
        let puzzle = Puzzle::with_goal(Board::rectangle(side, side)?, Goal::Last)?;
        let position = puzzle.scrambles(seed.into()).unsolved().next();
        let position = position.ok_or_else(|| JsError::new("this board cannot be scrambled"))?;
        Ok(Self { hints: Hints::new(puzzle.clone()), puzzle, position })
    }

    /// The tile on each cell, row by row. The blank is 0.
    pub fn tiles(&self) -> Vec<u32> {
        self.position.tokens().to_vec()
    }

    /// Slides the tile on `cell`, and tells whether it could move.
    pub fn slide(&mut self, cell: usize) -> bool {
        let board = self.puzzle.board();
        let step = self.position.moves(board).find(|step| step.from.index() == cell);
        step.is_some_and(|step| self.position.apply(board, step).is_ok())
    }

    /// The cell to slide next, unless the puzzle is solved.
    pub fn hint(&mut self) -> Result<Option<usize>, JsError> {
        let limits = Limits::new().max_time(Duration::from_secs(1));
        Ok(self.hints.hint(&self.position, &limits)?.map(|step| step.from.index()))
    }

    /// Whether every tile is in its place.
    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.position == *self.puzzle.goal()
    }
}
