//! A stretch of a solution, as a puzzle of its own.

use std::ops::Range;

use puzzle_graph::{Budget, Meter, Reason};

use crate::board::Subgraphs;
use crate::solve::short::beam::{self, Effort};
use crate::solve::short::quick;
use crate::{Board, Cell, Move, Position, Puzzle};

/// Some consecutive moves, on the cells that they touch and the neighbours of those.
pub(super) struct Window {
    /// Which of the solution's moves it has.
    pub(super) range: Range<usize>,
    /// What the whole board calls each cell.
    names: Vec<Cell>,
    /// Its goal is where the moves end or, if it is reversed, where they begin.
    puzzle: Puzzle,
    start: Position,
    is_reversed: bool,
}

/// Cuts windows out of a solution, in the order of their first moves.
pub(super) struct Windows<'a> {
    board: &'a Board,
    moves: &'a [Move],
    subgraphs: Subgraphs<'a>,
    /// The position after `made` moves.
    position: Position,
    made: usize,
    /// All false between windows.
    is_inside: Vec<bool>,
}

impl<'a> Windows<'a> {
    pub(super) fn new(board: &'a Board, start: &Position, moves: &'a [Move]) -> Self {
        let (subgraphs, is_inside) = (Subgraphs::new(board), vec![false; board.cell_count()]);
        Self { board, moves, subgraphs, position: start.clone(), made: 0, is_inside }
    }

    pub(super) fn cut(
        &mut self,
        range: Range<usize>,
        is_reversed: bool,
        meter: &mut Meter,
    ) -> Result<Window, Reason> {
        for &step in &self.moves[std::mem::replace(&mut self.made, range.start)..range.start] {
            self.position.apply(self.board, step).expect("a solution's moves are legal");
            meter.tick()?;
        }
        let moves = &self.moves[range.clone()];
        let names = self.cells(moves);
        let board = self.subgraphs.cut(&names, meter)?;
        let tokens: Vec<_> = names.iter().map(|&cell| self.position.tokens()[cell]).collect();
        let mut start = Position::new(tokens).expect("a move needs a blank");
        let mut goal = start.clone();
        for step in moves {
            let [from, to] =
                [step.from, step.to].map(|cell| self.subgraphs.local(cell).expect("it is touched"));
            goal.apply(&board, Move { from, to }).expect("a solution's moves are legal");
            meter.tick()?;
        }
        if is_reversed {
            std::mem::swap(&mut start, &mut goal);
        }
        let puzzle = Puzzle::new(board, goal).expect("the goal has a token for each cell");
        Ok(Window { range, names, puzzle, start, is_reversed })
    }

    /// The cells that the moves touch and, as far as a beam can hold them, their neighbours.
    fn cells(&mut self, moves: &[Move]) -> Vec<Cell> {
        let mut is_new = |cell: &Cell| !std::mem::replace(&mut self.is_inside[*cell], true);
        let touched = moves.iter().flat_map(|step| [step.from, step.to]);
        let mut cells: Vec<_> = touched.filter(&mut is_new).collect();
        let room = beam::MAX_CELLS.saturating_sub(cells.len()).min(2 * cells.len());
        let around = cells.iter().flat_map(|&cell| self.board.neighbours(cell)).copied();
        let margin: Vec<_> = around.filter(is_new).take(room).collect();
        cells.extend(margin);
        for &cell in &cells {
            self.is_inside[cell] = false;
        }
        cells.sort_unstable();
        cells
    }
}

impl Window {
    /// The work of a search here that generates no nodes, in nodes that would take as long: the
    /// beam's tables, and the draft.
    pub(super) fn overhead(&self) -> u64 {
        let cells = self.names.len().min(beam::MAX_CELLS) as u64;
        cells * cells + 8 * self.range.len() as u64 + 1_000
    }

    /// No more moves than the window has, to put in its place, if `quick` finds any.
    pub(super) fn solve(&self, effort: Effort, budget: &Budget) -> Option<Vec<Move>> {
        // Another way of the same length gives later windows something new to work on.
        let bound = self.range.len() + 1;
        let mut moves = quick::solve_with(&self.puzzle, &self.start, effort, bound, budget).ok()?;
        for step in &mut moves {
            *step = Move { from: self.names[step.from], to: self.names[step.to] };
            if self.is_reversed {
                *step = step.inverse();
            }
        }
        if self.is_reversed {
            moves.reverse();
        }
        (moves.len() < bound).then_some(moves)
    }
}
