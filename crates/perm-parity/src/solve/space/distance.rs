use std::sync::{Arc, OnceLock};

use puzzle_graph::{Heuristic, Meter, Reason, Space};

use super::{Demands, Packed, Slide};
use crate::{Cell, Puzzle};

const SMALL: usize = 64;

/// The sum of each token's distance to the nearest cell where a target has such a token: the
/// Manhattan distance, on a rectangle. It is admissible and consistent, and a step takes O(1).
///
/// It comes from [`PackedSpace::distance_to`](super::PackedSpace::distance_to). Past 64 cells,
/// unless the board is a rectangle with distinct tokens, a token's distances are found when it is
/// first out of place, and kept in two bytes a cell.
#[derive(Clone, Debug)]
pub struct PackedDistance {
    puzzle: Arc<Puzzle>,
    /// The target's label on each cell.
    target: Vec<usize>,
    /// By label and cell, on a small board. Its fixed size spares the inner loop all bounds checks.
    small: [[u8; SMALL]; SMALL],
    large: Large,
    /// A partial goal, whose tokens may end on other cells than the target's.
    partial: Option<Demands>,
}

#[derive(Clone, Debug)]
enum Large {
    /// A rectangle with distinct tokens: its width, and each label's cell in the target.
    Manhattan { cols: usize, homes: Vec<usize> },
    /// By label and cell.
    Rows(Vec<OnceLock<Vec<u16>>>),
}

impl PackedDistance {
    pub(crate) fn new(puzzle: Arc<Puzzle>, target: Vec<usize>) -> Self {
        Self::with_ends(puzzle, target, None)
    }

    /// The distances to a puzzle's goal, for positions that are labelled by kind.
    pub(crate) fn to_goal(puzzle: &Arc<Puzzle>, demands: &Demands) -> Self {
        let target = demands.goal().iter().map(|&label| label.into()).collect();
        Self::with_ends(Arc::clone(puzzle), target, puzzle.is_partial().then(|| demands.clone()))
    }

    fn with_ends(puzzle: Arc<Puzzle>, target: Vec<usize>, partial: Option<Demands>) -> Self {
        let labels = target.iter().max().map_or(0, |most| most + 1);
        let large = match puzzle.board().rectangle_size() {
            Some((_, cols)) if puzzle.has_distinct_tokens() && partial.is_none() => {
                let mut homes = vec![0; labels];
                target.iter().enumerate().for_each(|(cell, &label)| homes[label] = cell);
                Large::Manhattan { cols, homes }
            }
            _ => Large::Rows(vec![OnceLock::new(); labels]),
        };
        let mut sum = Self { puzzle, target, small: [[0; SMALL]; SMALL], large, partial };
        if sum.cell_count() <= SMALL {
            for label in 1..labels.min(SMALL) {
                let row = sum.row(label);
                sum.small[label].iter_mut().zip(row).for_each(|(entry, far)| *entry = far as u8);
            }
        }
        sum
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.target.len()
    }

    /// Whether distances are found, and take memory, as a search goes.
    pub(crate) fn is_lazy(&self) -> bool {
        self.cell_count() > SMALL && matches!(self.large, Large::Rows(_))
    }

    /// Finds the distances that a search from `start` needs at once. On a large
    /// board that takes long enough to need limits.
    pub(crate) fn prepare(&self, start: &impl Packed, meter: &mut Meter) -> Result<(), Reason> {
        let (Large::Rows(rows), true) = (&self.large, self.is_lazy()) else { return Ok(()) };
        for (cell, &here) in self.target.iter().enumerate() {
            let label = start.label(cell);
            if label != 0 && label != here && rows[label].get().is_none() {
                meter.tick()?;
                meter.claim(2 * self.cell_count())?;
                self.of(label, cell);
            }
        }
        Ok(())
    }

    /// Distances saturate, which keeps the estimate admissible and consistent.
    fn row(&self, label: usize) -> Vec<u16> {
        let board = self.puzzle.board();
        let homes: Vec<_> = match &self.partial {
            Some(demands) => demands.ends_of(label).into_iter().map(Cell::new).collect(),
            None => board.cells().filter(|&cell| self.target[cell] == label).collect(),
        };
        let distances = board.distances_from(homes).into_iter();
        distances.map(|far| far.try_into().unwrap_or(u16::MAX)).collect()
    }

    /// The distance of a token with this label on this cell.
    pub(crate) fn of(&self, label: usize, cell: usize) -> u32 {
        match (self.target.get(cell), &self.large) {
            (None, _) => 0,
            _ if self.cell_count() <= SMALL => self.small[label % SMALL][cell].into(),
            (Some(&here), _) if label == 0 || label == here => 0,
            (_, Large::Manhattan { cols, homes }) => homes.get(label).map_or(0, |home| {
                ((cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)) as u32
            }),
            (_, Large::Rows(rows)) => {
                rows.get(label).map_or(0, |row| row.get_or_init(|| self.row(label))[cell].into())
            }
        }
    }

    /// How many tokens of `state` are not on a cell where the target has such a token.
    pub fn misplaced<P: Packed>(&self, state: &P) -> u32 {
        self.terms(state).filter(|&(label, distance)| label != 0 && distance > 0).count() as u32
    }

    /// The label on each cell, and its distance.
    pub(crate) fn terms(&self, state: &impl Packed) -> impl Iterator<Item = (usize, u32)> {
        (0..self.cell_count()).map(|cell| (state.label(cell), self.of(state.label(cell), cell)))
    }

    /// The moved token's distance before `step`, and after it.
    #[inline]
    pub(crate) fn across<P: Packed>(&self, parent: &P, step: Slide) -> (u32, u32) {
        let (from, to) = (usize::from(step.from), usize::from(step.to));
        let label = parent.label(from);
        if P::CELLS <= SMALL {
            let row = &self.small[label % SMALL];
            (row[from % SMALL].into(), row[to % SMALL].into())
        } else {
            (self.of(label, from), self.of(label, to))
        }
    }
}

impl<S: Space<State: Packed, Move = Slide, Cost = u32>> Heuristic<S> for PackedDistance {
    type Memo = u32;

    fn is_consistent(&self) -> bool {
        true
    }

    fn start(&self, state: &S::State) -> u32 {
        self.terms(state).map(|(_, distance)| distance).sum()
    }

    #[inline]
    fn step(&self, memo: &u32, parent: &S::State, step: &Slide) -> Option<u32> {
        let (before, after) = self.across(parent, *step);
        Some((memo + after).wrapping_sub(before))
    }

    #[inline]
    fn value(&self, memo: &u32) -> Option<u32> {
        Some(*memo)
    }
}
