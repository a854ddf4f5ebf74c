use std::sync::Arc;

use crate::position::Error;
use crate::read::Warning;
use crate::{Position, Puzzle};

/// A start that fits its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    puzzle: Arc<Puzzle>,
    start: Position,
    pub(super) line: Option<usize>,
    pub(super) index: Option<u64>,
    pub(super) warnings: Vec<Warning>,
}

impl Instance {
    /// Pairs a start with a puzzle.
    ///
    /// # Errors
    /// If `start` does not fit the board, or its tokens are not the goal's.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>, start: Position) -> Result<Self, Error> {
        let puzzle = puzzle.into();
        puzzle.admit(&start)?;
        Ok(Self { puzzle, start, line: None, index: None, warnings: Vec::new() })
    }

    /// The board and the goal. One [`Reader`](crate::Reader) gives the same `Arc` to equal
    /// puzzles that follow each other.
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// The start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Its line, from 1, in a file with one position a line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The index that its line begins with.
    pub fn index(&self) -> Option<u64> {
        self.index
    }

    /// What is unusual in the texts of the start and its goal.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The puzzle and the start.
    pub fn into_parts(self) -> (Arc<Puzzle>, Position) {
        (self.puzzle, self.start)
    }
}
