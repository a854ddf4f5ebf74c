use std::sync::OnceLock;
use std::time::Instant;

use puzzle_graph::{Heuristic, Limits, Reason, Space};

use super::{Labels, Packed, Slide};
use crate::{BLANK, Board, Cell, Move, Position, Puzzle};

const SMALL: usize = 64;

/// The sum of each token's distance to the nearest cell where the goal has such a token: the
/// Manhattan distance, on a rectangle. It is admissible and consistent.
///
/// A step takes O(1). Past 64 cells, unless a formula gives them, a token's distances are found
/// when it is first out of place, and kept in two bytes a cell.
#[derive(Debug)]
pub struct DistanceSum {
    board: Board,
    labels: Labels,
    /// The goal's label on each cell.
    goal: Vec<usize>,
    /// By label and cell, on a small board. Its fixed size spares the inner loop all bounds checks.
    small: Box<[[u8; SMALL]; SMALL]>,
    rows: Vec<OnceLock<Vec<u16>>>,
    /// On a rectangle with distinct tokens, which needs no rows: its width, and each label's cell.
    rectangle: Option<(usize, Vec<usize>)>,
}

impl DistanceSum {
    /// The estimate towards this puzzle's goal.
    pub fn new(puzzle: &Puzzle) -> Self {
        let labels = Labels::new(puzzle.goal());
        let goal: Vec<_> =
            puzzle.goal().tokens().iter().filter_map(|&token| labels.of(token)).collect();
        let rows = vec![OnceLock::new(); labels.count()];
        let width = puzzle.board().rectangle_size().filter(|_| labels.count() == goal.len());
        let rectangle = width.map(|(_, cols)| {
            let mut homes = vec![0; goal.len()];
            goal.iter().enumerate().for_each(|(cell, &label)| homes[label] = cell);
            (cols, homes)
        });
        let small = Box::new([[0; SMALL]; SMALL]);
        let mut sum = Self { board: puzzle.board().clone(), labels, goal, small, rows, rectangle };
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
        let affordable = AFFORDABLE_STEPS / (self.goal.len() + self.board.edge_count());
        let distance = |(nth, (cell, label))| {
            if self.rectangle.is_some() || nth < affordable {
                self.distance(label, cell).into()
            } else {
                1
            }
        };
        self.misplaced(position).enumerate().map(distance).sum()
    }

    /// Finds the distances that a search from `position` needs at once. On a large board that takes
    /// long enough to need limits.
    pub(crate) fn prepare(&self, position: &Position, limits: &Limits) -> Result<(), Reason> {
        if self.goal.len() <= SMALL || self.rectangle.is_some() {
            return Ok(());
        }
        let began = Instant::now();
        for (rows, (cell, label)) in (1..).zip(self.misplaced(position)) {
            limits.check(began.elapsed())?;
            if self.labels.count().min(rows) as u64 * 2 * self.goal.len() as u64
                > limits.memory_limit()
            {
                return Err(Reason::MaxMemory);
            }
            self.distance(label, cell);
        }
        Ok(())
    }

    /// The cell and the label of each token that is out of place.
    fn misplaced(&self, position: &Position) -> impl Iterator<Item = (usize, usize)> {
        let labels = position.tokens().iter().map(|&token| self.labels.of(token).unwrap_or(0));
        labels.enumerate().filter(|&(cell, label)| label != 0 && label != self.goal[cell])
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
            Some(&here) if label != 0 && label != here => match &self.rectangle {
                Some((cols, homes)) => {
                    ((cell / cols).abs_diff(homes[label] / cols)
                        + (cell % cols).abs_diff(homes[label] % cols)) as u32
                }
                None => self.rows[label].get_or_init(|| self.row(label))[cell].into(),
            },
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
