//! Where the blanks go, within bounds on how many lie in each subtree of the forest.

use puzzle_graph::{Meter, Reason};

use crate::solvability::orbits::Orbits;
use crate::{BLANK, Cell, Token};

/// The least and the greatest of a count.
pub(super) type Span = [i32; 2];
/// A bound on the blanks in a cell's subtree.
pub(super) type Bound = (Cell, Span);

pub(super) struct Placing<'a> {
    orbits: &'a Orbits,
    /// The blanks that each cell itself may hold.
    own: Vec<Span>,
    bounds: Vec<Span>,
    /// The bounds that were narrowed, as they were before.
    trail: Vec<Bound>,
    /// The start's counts, which are kept where nothing forbids it.
    preferred: Vec<i32>,
    /// What all bounds together allow each count, as of the last choice.
    possible: Vec<Span>,
    /// That choice: the blanks in each subtree, and on each cell.
    pub(super) below: Vec<i32>,
    pub(super) blanks: Vec<i32>,
}

fn meet(a: Span, b: Span) -> Span {
    [a[0].max(b[0]), a[1].min(b[1])]
}

impl<'a> Placing<'a> {
    pub(super) fn new(orbits: &'a Orbits, start: &[Token], wanted: &[Option<Token>]) -> Self {
        let own =
            |wanted: &Option<_>| wanted.map_or([0, 1], |token| [i32::from(token == BLANK); 2]);
        let mut own: Vec<_> = wanted.iter().map(own).collect();
        let mut preferred: Vec<_> = start.iter().map(|&token| i32::from(token == BLANK)).collect();
        let mut bounds = vec![[0, i32::MAX]; start.len()];
        for (cells, blanks) in orbits.components() {
            bounds[cells[0]] = [blanks as i32; 2];
            for &cell in cells[1..].iter().rev() {
                let parent = orbits.forest.parent(cell);
                preferred[parent] += preferred[cell];
                // A lone blank that serves on one free cell serves on a free neighbour too.
                if blanks == 1 && wanted[cell].is_none() && wanted[parent].is_none() {
                    own[cell] = [0, 0];
                }
            }
        }
        let (below, blanks) = (vec![0; start.len()], vec![0; start.len()]);
        Self {
            orbits,
            own,
            bounds,
            trail: Vec::new(),
            preferred,
            possible: Vec::new(),
            below,
            blanks,
        }
    }

    /// Places the blanks within all bounds, or gives a component where they cannot be.
    pub(super) fn choose(&mut self, meter: &mut Meter) -> Result<Result<(), &'a [Cell]>, Reason> {
        let forest = &self.orbits.forest;
        // What a cell and its children can hold together.
        let mut sums = self.own.clone();
        self.possible.clone_from(&self.bounds);
        for (cells, _) in self.orbits.components() {
            for &cell in cells.iter().rev() {
                meter.tick()?;
                let [least, most] = meet(sums[cell], self.bounds[cell]);
                self.possible[cell] = [least, most];
                if least > most {
                    return Ok(Err(cells));
                } else if cell != cells[0] {
                    let sum = &mut sums[forest.parent(cell)];
                    *sum = [sum[0] + least, sum[1] + most];
                }
            }
        }
        let mut rests = sums.clone();
        for &cell in forest.order() {
            let (parent, [least, most]) = (forest.parent(cell), self.possible[cell]);
            let mut count = least;
            if parent != cell {
                // A child takes what its parent needs, less what the others can take.
                let share = |needs: Span, all: Span| {
                    [needs[0] - (all[1] - most), needs[1] - (all[0] - least)]
                };
                self.possible[cell] =
                    meet([least, most], share(self.possible[parent], sums[parent]));
                let [low, high] =
                    meet([least, most], share([self.blanks[parent]; 2], rests[parent]));
                count = self.preferred[cell].clamp(low, high);
                rests[parent] = [rests[parent][0] - least, rests[parent][1] - most];
                self.blanks[parent] -= count;
            }
            (self.below[cell], self.blanks[cell]) = (count, count);
        }
        Ok(Ok(()))
    }

    /// The ways in which not all of `bounds` hold.
    pub(super) fn ways_out(&self, bounds: &[Bound]) -> Vec<Vec<Bound>> {
        let (mut ways, mut kept) = (Vec::new(), Vec::new());
        for &(cell, [least, most]) in bounds {
            let sides =
                [[0, least - 1], [most + 1, i32::MAX]].map(|side| meet(side, self.possible[cell]));
            let before = ways.len();
            for side in sides.into_iter().filter(|side| side[0] <= side[1]) {
                ways.push([&kept[..], &[(cell, side)]].concat());
            }
            // Ways that overlap are still all the ways, and a long list would take its square.
            if ways.len() > before && kept.len() < 8 {
                kept.push((cell, [least, most]));
            }
        }
        ways
    }

    pub(super) fn narrow(&mut self, bounds: &[Bound]) {
        for &(cell, span) in bounds {
            self.trail.push((cell, self.bounds[cell]));
            self.bounds[cell] = meet(self.bounds[cell], span);
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo_to(&mut self, depth: usize) {
        for (cell, span) in self.trail.drain(depth..).rev() {
            self.bounds[cell] = span;
        }
    }
}
