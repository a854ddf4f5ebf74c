//! Sliding puzzles in play.

mod search;

use std::sync::Arc;

use perm_parity::draw::{Layout, Picture, Piece, Pipes};
use perm_parity::{BLANK, Goal, Move, Position, Puzzle, Reader, Steps, Token};
use wasm_bindgen::prelude::*;

use crate::Result;

/// A sliding puzzle in play. A move is `FROM-TO`, with cells from 1.
#[wasm_bindgen]
pub struct Slide {
    numbered: Arc<Puzzle>,
    /// With pipes, their puzzle. Otherwise the numbered one.
    puzzle: Arc<Puzzle>,
    has_pipes: bool,
    position: Position,
}

/// Where a cell is drawn, in squares, and its place on a board that has rows.
#[wasm_bindgen(getter_with_clone)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
    pub row: Option<usize>,
    pub column: Option<usize>,
    pub neighbours: Vec<usize>,
}

/// A legal move, between cells from 0.
#[wasm_bindgen(getter_with_clone)]
pub struct SlideMove {
    pub from: usize,
    pub to: usize,
    pub text: String,
}

/// How a piece of pipe looks.
#[wasm_bindgen(getter_with_clone)]
pub struct Pipe {
    pub colour: usize,
    /// Its openings: 0 is up, and the others follow clockwise.
    pub ways: Vec<u8>,
}

#[wasm_bindgen]
impl Slide {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str, goal: &str, start: &str, has_pipes: bool) -> Result<Slide> {
        let instance = Reader::on(board.parse()?).goal_text(goal)?.position(start)?;
        let (numbered, start) = instance.into_parts();
        let (puzzle, position) = if has_pipes {
            let pipes = Pipes::new(&numbered)?;
            (pipes.puzzle().clone(), pipes.paint(&start)?)
        } else {
            (numbered.clone(), start)
        };
        Ok(Self { numbered, puzzle, has_pipes, position })
    }

    /// A start for the goal `last` that is solvable and not solved.
    pub fn scramble(board: &str, seed: u32) -> Result<String> {
        let puzzle = Puzzle::with_goal(board.parse()?, Goal::Last)?;
        let start = puzzle.scrambles(seed.into()).unsolved().next();
        Ok(start.ok_or_else(|| JsError::new("this board cannot be scrambled"))?.to_string())
    }

    pub fn play(&mut self, step: &str) -> Result<String> {
        let step: Move = step.parse()?;
        let token = self.position.apply(self.puzzle.board(), step)?;
        Ok(if self.has_pipes { "moved the pipe".into() } else { format!("moved {token}") })
    }

    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_goal(self.position.tokens())
    }

    pub fn moves(&self) -> Vec<SlideMove> {
        let shown = |step: Move| SlideMove {
            from: step.from.index(),
            to: step.to.index(),
            text: step.to_string(),
        };
        self.position.moves(self.puzzle.board()).map(shown).collect()
    }

    /// The token on each cell. A blank is 0.
    pub fn tokens(&self) -> Vec<Token> {
        self.position.tokens().to_vec()
    }

    /// The token that the goal has on a cell, if it matters.
    pub fn wanted(&self, cell: usize) -> Option<Token> {
        self.puzzle.wanted(cell.into())
    }

    /// The piece that a token is, if the game has pipes.
    pub fn pipe(&self, token: Token) -> Option<Pipe> {
        let piece = Piece::of(token).filter(|_| self.has_pipes && token != BLANK)?;
        let ways = (0..).zip(piece.openings()).filter_map(|(way, is_open)| is_open.then_some(way));
        Some(Pipe { colour: piece.colour(), ways: ways.collect() })
    }

    /// `side` or `knight`, or `lines` if only the edges tell how tokens move.
    pub fn steps(&self) -> String {
        match self.puzzle.board().steps() {
            Some(Steps::Side) => "side",
            Some(Steps::Knight) => "knight",
            _ => "lines",
        }
        .into()
    }

    pub fn spots(&self) -> Result<Vec<Spot>> {
        let board = self.puzzle.board();
        let layout = Layout::new(board)?;
        let spots = board.cells().zip(layout.spots()).map(|(cell, &[x, y])| {
            let (row, column) = board.coordinates(cell).unzip();
            let neighbours = board.neighbours(cell).iter().map(|other| other.index()).collect();
            Spot { x, y, row, column, neighbours }
        });
        Ok(spots.collect())
    }

    #[wasm_bindgen(js_name = goalPicture)]
    pub fn goal_picture(&self) -> Result<String> {
        let picture = Picture::of_goal(&self.numbered)?;
        Ok(if self.has_pipes { picture.pipes()? } else { picture }.to_string())
    }
}
