use std::fmt;

use puzzle_graph::{Budget, Limits, Meter, Reason};

use super::{Chain, TourError, find};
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
    /// The places on the tour at which a garage begins.
    garages: Vec<usize>,
}

impl Tour {
    /// The tour that the solver uses. It backtracks over tours that leave out no cell, then one,
    /// and so on, with a small share of the nodes for each try. Unless `limits` sets a number of
    /// nodes, it stops after five million. The [module](super) has an example.
    ///
    /// # Errors
    /// [`TourError::NoTour`] if it is proven that none exists, [`Error::GaveUp`] at a limit, and
    /// [`TourError::NotClassical`] for several blanks or identical tokens.
    pub fn find(puzzle: &Puzzle, limits: &Limits) -> Result<Self, Error> {
        find::find(puzzle, None, limits)
    }

    /// A tour of all the cells but those in `filled`, which are filled first, in that order.
    ///
    /// ```
    /// use perm_parity::solve::lucas::Tour;
    /// use perm_parity::{Cell, Goal, Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal("3x3".parse()?, Goal::Last)?;
    /// let tour = Tour::find_without(&puzzle, &[Cell::new(2)], &Limits::new())?;
    /// assert_eq!(tour.cells().len(), 8);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Tour::find`], and a [`TourError`] if these cells cannot be filled first in this order.
    pub fn find_without(puzzle: &Puzzle, filled: &[Cell], limits: &Limits) -> Result<Self, Error> {
        let (board, home) = (puzzle.board(), home(puzzle)?);
        let places = checked_places(board, filled)?;
        let rest: Vec<Cell> = board.cells().filter(|&cell| places[cell].is_none()).collect();
        require(places[home].is_none(), TourError::MissesBlank)?;
        require(filling_order(board, &rest).len() == filled.len(), TourError::CannotFill)?;
        check_order(board, filled, &places)?;
        Ok(Self { filled_first: filled.to_vec(), ..find::find(puzzle, Some(filled), limits)? })
    }

    /// This tour of `board`, with the cells that it leaves out filled in the order of `filled`.
    ///
    /// # Errors
    /// [`TourError::OtherCells`] unless those are the cells that it leaves out, and
    /// [`TourError::FillingOrder`] if they cannot be filled in that order.
    pub fn filling(self, board: &Board, filled: &[Cell]) -> Result<Self, Error> {
        let places = checked_places(board, filled)?;
        let is_listed = |cell: &Cell| places.get(cell.index()).is_some_and(Option::is_some);
        let are_left_out = self.filled_first.iter().all(is_listed);
        require(are_left_out && filled.len() == self.filled_first.len(), TourError::OtherCells)?;
        check_order(board, filled, &places)?;
        Ok(Self { filled_first: filled.to_vec(), ..self })
    }

    /// The tour through `cells`, turned so that it begins at its first garage. The first
    /// cell may be repeated at the end. Linear in the board.
    ///
    /// ```
    /// use perm_parity::solve::lucas::Tour;
    /// use perm_parity::{Cell, Goal, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal("2x3".parse()?, Goal::Last)?;
    /// let tour = Tour::new(&puzzle, [0, 1, 2, 5, 4, 3].map(Cell::new))?;
    /// assert_eq!(tour.garage().to_string(), "2-5");
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// A [`TourError`] unless the cells form a cycle with a garage and the goal's blank on it, the
    /// board stays biconnected as the others are filled in some order, and an odd cycle is left if
    /// the board has one; and for several blanks or identical tokens.
    pub fn new(puzzle: &Puzzle, cells: impl Into<Vec<Cell>>) -> Result<Self, Error> {
        Self::through(puzzle, cells.into())
    }

    fn through(puzzle: &Puzzle, mut cells: Vec<Cell>) -> Result<Self, Error> {
        let (board, home) = (puzzle.board(), home(puzzle)?);
        if cells.len() > 1 && cells.first() == cells.last() {
            cells.pop();
        }
        let places = checked_places(board, &cells)?;
        let joins = |at: usize, ahead| board.has_edge(cells[at], cells[(at + ahead) % cells.len()]);
        if let Some(at) = (0..cells.len()).find(|&at| !joins(at, 1)) {
            return Err(TourError::NoEdge(cells[at], cells[(at + 1) % cells.len()]).into());
        }
        require(places[home].is_some(), TourError::MissesBlank)?;
        // On a tour of six, one edge cuts off two cells on either side.
        let starts = 0..if cells.len() == 6 { 3 } else { cells.len() };
        let garages: Vec<usize> =
            starts.filter(|&at| cells.len() >= SHORTEST && joins(at, 3)).collect();
        let &first = garages.first().ok_or(TourError::NoGarage)?;
        cells.rotate_left(first);
        let garages = garages.into_iter().map(|at| at - first).collect();
        let filled_first = filling_order(board, &cells);
        let count = cells.len() + filled_first.len();
        require(count == board.cell_count(), TourError::CannotFill)?;
        let tour = Self { cells, filled_first, garages };
        let is_odd = tour.cells.len() % 2 == 1 || tour.odd_chord(board).is_some();
        let is_bipartite =
            || matches!(sides(board, &mut Budget::new(&Limits::new()).meter()), Ok(Some(_)));
        require(is_odd || is_bipartite(), TourError::Even)?;
        Ok(tour)
    }

    /// Its cells in order. The garage joins the first to the fourth.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The garage that the method uses.
    pub fn garage(&self) -> Garage {
        self.garage_at(0)
    }

    /// That garage, and every other edge that could serve as one, in the tour's order.
    pub fn garages(&self) -> impl Iterator<Item = Garage> {
        self.garages.iter().map(|&place| self.garage_at(place))
    }

    fn garage_at(&self, place: usize) -> Garage {
        Garage(std::array::from_fn(|ahead| self.cells[(place + ahead) % self.cells.len()]))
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
            return Err(crate::position::Error::WrongCount { found, expected }.into());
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

fn require(holds: bool, fault: TourError) -> Result<(), TourError> {
    if holds { Ok(()) } else { Err(fault) }
}

/// Each cell of `filled` needs two neighbours that are still open when its turn comes.
fn check_order(board: &Board, filled: &[Cell], places: &[Option<usize>]) -> Result<(), TourError> {
    filled.iter().try_for_each(|&cell| {
        let is_open = |&&next: &&Cell| places[next].is_none() || places[next] > places[cell];
        let open = board.neighbours(cell).iter().filter(is_open).count();
        require(open >= 2, TourError::FillingOrder(cell))
    })
}

/// The goal's blank, in a puzzle that the method applies to.
pub(super) fn home(puzzle: &Puzzle) -> Result<Cell, Error> {
    let applies = puzzle.blank_count() == 1 && puzzle.has_distinct_tokens();
    puzzle.goal().blanks().next().filter(|_| applies).ok_or(TourError::NotClassical.into())
}

/// Each cell's side, 0 or 1, if the connected board is bipartite.
pub(super) fn sides(board: &Board, meter: &mut Meter) -> Result<Option<Vec<u8>>, Reason> {
    let distances = board.distances_within([Cell::new(0)], meter)?;
    let sides: Vec<u8> = distances.iter().map(|distance| (distance % 2) as u8).collect();
    for (a, b) in board.edges() {
        meter.tick()?;
        if sides[a] == sides[b] {
            return Ok(None);
        }
    }
    Ok(Some(sides))
}

/// The [`places`] of a caller's cells.
fn checked_places(board: &Board, cells: &[Cell]) -> Result<Vec<Option<usize>>, TourError> {
    let mut places = vec![None; board.cell_count()];
    for (place, &cell) in cells.iter().enumerate() {
        let known = places.get_mut(cell.index()).ok_or(TourError::NoSuchCell(cell))?;
        require(known.replace(place).is_none(), TourError::Repeated(cell))?;
    }
    Ok(places)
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
