use std::sync::OnceLock;

use puzzle_graph::{Heuristic, Space};

use super::{Labels, Packed, Slide};
use crate::{BLANK, Board, Cell, Move, Position, Puzzle};

const SMALL: usize = 64;

/// The sum of each token's distance to the nearest cell where the goal has such a token: the
/// Manhattan distance, on a rectangle. It is admissible and consistent.
///
/// A step takes O(1). Past 64 cells, a token's distances are found when it is first out of place,
/// and kept in two bytes a cell.
#[derive(Debug)]
pub struct DistanceSum {
    board: Board,
    labels: Labels,
    /// The goal's label on each cell.
    goal: Vec<usize>,
    /// By label and cell, on a small board. Its fixed size spares the inner loop all bounds checks.
    small: Box<[[u8; SMALL]; SMALL]>,
    rows: Vec<OnceLock<Vec<u16>>>,
}

impl DistanceSum {
    /// The estimate towards this puzzle's goal.
    pub fn new(puzzle: &Puzzle) -> Self {
        let labels = Labels::new(puzzle.goal());
        let goal = puzzle.goal().tokens().iter().filter_map(|&token| labels.of(token)).collect();
        let rows = vec![OnceLock::new(); labels.count()];
        let small = Box::new([[0; SMALL]; SMALL]);
        let mut sum = Self { board: puzzle.board().clone(), labels, goal, small, rows };
        if sum.goal.len() <= SMALL {
            for label in 1..sum.labels.count() {
                let row = sum.row(label);
                sum.small[label].iter_mut().zip(row).for_each(|(entry, far)| *entry = far as u8);
            }
        }
        sum
    }

    pub(crate) fn labels(&self) -> &Labels {
        &self.labels
    }

    /// At most the estimate of `position`, in bounded time on any board.
    pub(crate) fn quick_bound(&self, position: &Position) -> u64 {
        const AFFORDABLE_STEPS: usize = 1 << 24;
        let mut homes = vec![Cell::default(); self.labels.count()];
        self.board.cells().for_each(|cell| homes[self.goal[cell]] = cell);
        let width = self.board.rectangle_size().filter(|_| homes.len() == self.goal.len());
        let affordable = AFFORDABLE_STEPS / (self.goal.len() + self.board.edge_count());
        let labelled = self
            .board
            .cells()
            .zip(position.tokens())
            .filter_map(|(cell, &token)| Some((cell, self.labels.of(token)?)));
        let misplaced = labelled.filter(|&(cell, label)| label != 0 && label != self.goal[cell]);
        let distance = |(nth, (cell, label)): (usize, (Cell, usize))| match width {
            Some((_, cols)) => {
                let (a, b) = (cell.index(), homes[label].index());
                ((a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)) as u64
            }
            None if nth < affordable => self.distance(label, cell.index()).into(),
            None => 1,
        };
        misplaced.enumerate().map(distance).sum()
    }

    /// Distances saturate, which keeps the estimate admissible and consistent.
    fn row(&self, label: usize) -> Vec<u16> {
        let homes = self.board.cells().filter(|&cell| self.goal[cell] == label);
        self.board
            .distances_from(homes)
            .into_iter()
            .map(|far| far.try_into().unwrap_or(u16::MAX))
            .collect()
    }

    fn distance(&self, label: usize, cell: usize) -> u32 {
        match self.goal.get(cell) {
            Some(_) if self.goal.len() <= SMALL => self.small[label][cell].into(),
            Some(&home) if label != 0 && label != home => {
                self.rows[label].get_or_init(|| self.row(label))[cell].into()
            }
            _ => 0,
        }
    }
}

impl<S: Space<State: Packed, Move = Slide, Cost = u32>> Heuristic<S> for ForPacked<'_> {
    type Memo = u32;

    fn start(&self, state: &S::State) -> u32 {
        (0..self.sum.goal.len()).map(|cell| self.sum.distance(state.label(cell), cell)).sum()
    }

    #[inline]
    fn step(&self, memo: &u32, parent: &S::State, step: &Slide) -> Option<u32> {
        let (from, to) = (usize::from(step.from), usize::from(step.to));
        let label = parent.label(from);
        Some(if S::State::CELLS <= SMALL {
            let row = &self.small[label % SMALL];
            memo + u32::from(row[to % SMALL]) - u32::from(row[from % SMALL])
        } else {
            memo + self.sum.distance(label, to) - self.sum.distance(label, from)
        })
    }

    #[inline]
    fn value(&self, memo: &u32) -> Option<u32> {
        Some(*memo)
    }
}

/// The same estimate for packed states, which are no part of the public interface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForPacked<'a> {
    sum: &'a DistanceSum,
    small: &'a [[u8; SMALL]; SMALL],
}

impl DistanceSum {
    pub(crate) fn for_packed(&self) -> ForPacked<'_> {
        ForPacked { sum: self, small: &self.small }
    }

    fn of_cell(&self, position: &Position, token_on: Cell, cell: Cell) -> u64 {
        let token = position.tokens().get(token_on.index()).copied().unwrap_or(BLANK);
        self.labels.of(token).map_or(0, |label| self.distance(label, cell.index()).into())
    }
}

impl Heuristic<Puzzle> for DistanceSum {
    type Memo = u64;

    fn start(&self, state: &Position) -> u64 {
        self.board.cells().map(|cell| self.of_cell(state, cell, cell)).sum()
    }

    fn step(&self, memo: &u64, parent: &Position, step: &Move) -> Option<u64> {
        (memo + self.of_cell(parent, step.from, step.to))
            .checked_sub(self.of_cell(parent, step.from, step.from))
    }

    fn value(&self, memo: &u64) -> Option<u32> {
        Some((*memo).try_into().unwrap_or(u32::MAX))
    }
}
