use std::fmt;

use puzzle_graph::Limits;

use super::{Chain, find};
use crate::{Board, Cell, Error, Position, Puzzle};

/// On fewer cells, an edge that skips two is part of the tour itself.
pub(super) const SHORTEST: usize = 5;

/// An edge that cuts two cells off a tour. It prints as its ends, such as `1-4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Garage([Cell; 4]);

impl Garage {
    /// The cells that it joins, in the tour's order.
    pub fn ends(self) -> (Cell, Cell) {
        (self.0[0], self.0[3])
    }

    /// The two cells that it skips.
    pub fn skipped(self) -> [Cell; 2] {
        [self.0[1], self.0[2]]
    }
}

impl fmt::Display for Garage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[3])
    }
}

/// A closed tour with a garage, on which Lucas's method solves every solvable start of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tour {
    cells: Vec<Cell>,
    filled_first: Vec<Cell>,
}

impl Tour {
    /// The tour that the solver uses. It backtracks over tours that leave out no cell, then one,
    /// and so on, with a small share of the nodes for each try. Unless `limits` sets a number of
    /// nodes, it stops after five million.
    ///
    /// # Errors
    /// [`Error::NoTour`] if it is proven that none exists, [`Error::GaveUp`] at a limit, and
    /// [`Error::NotClassical`] for several blanks or identical tokens.
    pub fn find(puzzle: &Puzzle, limits: &Limits) -> Result<Self, Error> {
        Ok(find::find(puzzle, limits)?.0)
    }

    /// The tour through `cells`, turned so that it begins at its first garage. Linear in the board.
    ///
    /// # Errors
    /// [`Error::BadTour`] unless the cells form a cycle with a garage and the goal's blank on it,
    /// the board stays biconnected as the others are filled in some order, and an odd cycle is
    /// left if the board has one. [`Error::NotClassical`] as for [`Tour::find`].
    pub fn new(puzzle: &Puzzle, cells: impl Into<Vec<Cell>>) -> Result<Self, Error> {
        let (board, home, mut cells) = (puzzle.board(), home(puzzle)?, cells.into());
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(Error::BadTour(fault)) };
        let joins = |at: usize, ahead| board.has_edge(cells[at], cells[(at + ahead) % cells.len()]);
        require((0..cells.len()).all(|at| joins(at, 1)), "does not follow the board's edges")?;
        let places = places(board, &cells);
        require(places.iter().flatten().count() == cells.len(), "visits a cell twice")?;
        require(places[home].is_some(), "misses the goal's blank")?;
        let garage = (0..cells.len()).find(|&at| cells.len() >= SHORTEST && joins(at, 3));
        cells.rotate_left(garage.ok_or(Error::BadTour("has no garage"))?);
        let filled_first = filling_order(board, &cells);
        let count = cells.len() + filled_first.len();
        require(count == board.cell_count(), "leaves out cells that cannot be filled first")?;
        let tour = Self { cells, filled_first };
        let is_odd = tour.cells.len() % 2 == 1 || tour.odd_chord(board).is_some();
        require(is_odd || sides(board).is_some(), "reaches only half of the positions")?;
        Ok(tour)
    }

    /// Its cells in order. The garage joins the first to the fourth.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its garage.
    pub fn garage(&self) -> Garage {
        Garage(std::array::from_fn(|at| self.cells[at]))
    }

    /// The cells that it leaves out, in the order in which they get their tokens.
    pub fn filled_first(&self) -> &[Cell] {
        &self.filled_first
    }

    /// The chain of the tokens that `position` has on this tour.
    ///
    /// # Errors
    /// If the position does not fit the tour's board.
    pub fn chain(&self, position: &Position) -> Result<Chain, Error> {
        let (found, expected) =
            (position.tokens().len(), self.cells.len() + self.filled_first.len());
        if found != expected {
            return Err(Error::WrongCount { found, expected });
        }
        Ok(Chain::new(self.cells.iter().map(|&cell| position.tokens()[cell])))
    }

    /// The places on the tour of an edge that skips an odd number of cells.
    pub(super) fn odd_chord(&self, board: &Board) -> Option<(usize, usize)> {
        let places = places(board, &self.cells);
        let mut chords = board.edges().filter_map(|(a, b)| places[a].zip(places[b]));
        chords.find(|(a, b)| a % 2 == b % 2)
    }
}

/// The goal's blank, in a puzzle that the method applies to.
pub(super) fn home(puzzle: &Puzzle) -> Result<Cell, Error> {
    let applies = puzzle.blank_count() == 1 && puzzle.has_distinct_tokens();
    puzzle.goal().blanks().next().filter(|_| applies).ok_or(Error::NotClassical)
}

/// Each cell's side, 0 or 1, if the connected board is bipartite.
pub(super) fn sides(board: &Board) -> Option<Vec<usize>> {
    let sides: Vec<_> =
        board.distances_from([Cell::new(0)]).iter().map(|d| *d as usize % 2).collect();
    board.edges().all(|(a, b)| sides[a] != sides[b]).then_some(sides)
}

fn places(board: &Board, tour: &[Cell]) -> Vec<Option<usize>> {
    let mut places = vec![None; board.cell_count()];
    for (place, &cell) in tour.iter().enumerate() {
        places[cell] = Some(place);
    }
    places
}

/// Runs the filling backwards: a biconnected board stays so exactly when each new cell has two
/// neighbours in it.
fn filling_order(board: &Board, tour: &[Cell]) -> Vec<Cell> {
    let mut links = vec![0_u32; board.cell_count()];
    for &cell in tour {
        links[cell] = 2;
    }
    let (mut grown, mut done) = (tour.to_vec(), 0);
    while let Some(&cell) = grown.get(done) {
        for &next in board.neighbours(cell) {
            links[next] += 1;
            if links[next] == 2 {
                grown.push(next);
            }
        }
        done += 1;
    }
    grown.drain(tour.len()..).rev().collect()
}
