//! The search for a tour: paths that begin round a garage, and grow until they close.

use std::cmp::Reverse;

use puzzle_graph::{Limits, Reason, Search, Space, Stats};

use super::Tour;
use super::tour::{SHORTEST, home, sides};
use crate::solvability::blocks::Blocks;
use crate::{Board, Cell, Error, Puzzle};

const DEFAULT_NODES: u64 = 5_000_000;

/// A tour, and what finding it cost.
pub(super) fn find(puzzle: &Puzzle, limits: &Limits) -> Result<(Tour, Stats), Error> {
    let (board, home) = (puzzle.board(), home(puzzle)?);
    let cells = board.cell_count();
    let blocks = Blocks::new(board, [home], |_| true);
    if blocks.iter().all(|block| block.cells.len() + 1 < cells) {
        return Err(Error::NoTour);
    }
    let limits = limits.clone().max_nodes(limits.node_limit().unwrap_or(DEFAULT_NODES));
    let (sides, mut stats) = (sides(board), Stats::default());
    // A try that succeeds seldom backtracks far, so many short ones beat one long one.
    let (mut garages, mut share) = (64_usize, 20 * cells as u64 + 2_000);
    loop {
        let openings: Vec<_> = openings(board).take(garages).collect();
        let mut is_exhaustive = openings.len() < garages;
        for length in (SHORTEST..=cells).rev() {
            for &opening in &openings {
                let Some(paths) = Paths::new(board, home, sides.as_deref(), opening, length) else {
                    break;
                };
                let left = limits.after(&stats);
                let nodes = left.node_limit().map_or(share, |nodes| nodes.min(share));
                match paths.first_tour(puzzle, left.max_nodes(nodes), &mut stats) {
                    Ok(Some(tour)) => return Ok((tour, stats)),
                    Ok(None) => {}
                    Err(Error::GaveUp { reason: Reason::MaxNodes, .. }) if nodes == share => {
                        is_exhaustive = false;
                    }
                    Err(Error::GaveUp { reason, .. }) => {
                        return Err(Error::GaveUp { reason, stats });
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        if is_exhaustive {
            return Err(Error::NoTour);
        }
        (garages, share) = (garages.saturating_mul(4), share.saturating_mul(4));
    }
}

/// Every path of four cells whose ends are joined, in one direction.
fn openings(board: &Board) -> impl Iterator<Item = [Cell; 4]> {
    let around = |cell| board.neighbours(cell).iter().copied();
    board.edges().flat_map(move |(a, d)| {
        around(a).filter(move |&b| b != d).flat_map(move |b| {
            // Scanning the shorter list keeps a hub from costing its degree for each of its edges.
            let (few, many) = if around(b).len() < around(d).len() { (b, d) } else { (d, b) };
            around(few)
                .filter(move |&c| c != a && board.has_edge(many, c))
                .map(move |c| [a, b, c, d])
        })
    })
}

/// The paths that begin with `opening` and may yet close at `length` cells.
struct Paths<'a> {
    board: &'a Board,
    home: Cell,
    /// `None` puts every cell on side 0.
    sides: Option<&'a [usize]>,
    opening: [Cell; 4],
    length: usize,
    /// How many cells of each side such a tour leaves out.
    spare: [usize; 2],
    distances: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Path {
    visited: Vec<u64>,
    head: Cell,
    length: usize,
    /// How many cells of each side it can no longer pass through.
    stranded: [usize; 2],
}

impl Path {
    fn has(&self, cell: Cell) -> bool {
        self.visited[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    fn push(&mut self, cell: Cell) {
        self.visited[cell.index() / 64] |= 1 << (cell.index() % 64);
        self.head = cell;
        self.length += 1;
    }
}

impl<'a> Paths<'a> {
    /// `None` if no tour has this length, as one on a bipartite board alternates between sides.
    fn new(
        board: &'a Board,
        home: Cell,
        sides: Option<&'a [usize]>,
        opening: [Cell; 4],
        length: usize,
    ) -> Option<Self> {
        let spare = match sides.map(|sides| sides.iter().sum::<usize>()) {
            None => [board.cell_count() - length, 0],
            Some(_) if length % 2 == 1 => return None,
            Some(odd) => {
                [(board.cell_count() - odd).checked_sub(length / 2)?, odd.checked_sub(length / 2)?]
            }
        };
        let distances = board.distances_from([opening[0]]);
        Some(Self { board, home, sides, opening, length, spare, distances })
    }

    fn first_tour(
        &self,
        puzzle: &Puzzle,
        limits: Limits,
        stats: &mut Stats,
    ) -> Result<Option<Tour>, Error> {
        let search = Search::new(self, self.start()).limits(limits);
        let mut closed = search.backtrack(|path| {
            path.length == self.length && self.board.has_edge(path.head, self.opening[0])
        });
        let tour = closed.find_map(|path| match path {
            Ok(path) => Tour::new(puzzle, [&self.opening, path.moves()].concat()).ok().map(Ok),
            Err(error) => Some(Err(error)),
        });
        *stats += closed.stats();
        Ok(tour.transpose()?)
    }

    fn start(&self) -> Path {
        let visited = vec![0; self.board.cell_count().div_ceil(64)];
        let mut path = Path { visited, head: self.home, length: 0, stranded: [0; 2] };
        for cell in self.opening {
            path.push(cell);
        }
        for cell in self.board.cells() {
            if !path.has(cell) && self.ways(&path, cell) < 2 {
                path.stranded[self.side(cell)] += 1;
            }
        }
        path
    }

    fn side(&self, cell: Cell) -> usize {
        self.sides.map_or(0, |sides| sides[cell])
    }

    /// The neighbours by which the rest of the tour could enter or leave `cell`.
    fn ways(&self, path: &Path, cell: Cell) -> usize {
        let is_open =
            |&&next: &&Cell| !path.has(next) || next == path.head || next == self.opening[0];
        self.board.neighbours(cell).iter().filter(is_open).count()
    }

    fn can_close(&self, path: &Path) -> bool {
        path.length < self.length
            && (0..2).all(|side| path.stranded[side] <= self.spare[side])
            && (path.has(self.home) || self.ways(path, self.home) >= 2)
            && self.board.neighbours(self.opening[0]).iter().any(|&cell| !path.has(cell))
    }
}

impl Space for Paths<'_> {
    type State = Path;
    type Move = Cell;
    type Cost = u32;

    fn moves(&self, path: &Path) -> impl Iterator<Item = Cell> {
        let around = if self.can_close(path) { self.board.neighbours(path.head) } else { &[] };
        // Warnsdorff's rule, and then away from the first cell, to keep the way back open.
        let rank = |&cell: &Cell| (self.ways(path, cell), Reverse(self.distances[cell]), cell);
        let mut ranked: Vec<_> = around.iter().filter(|&&cell| !path.has(cell)).map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().filter(|&(ways, ..)| ways >= 2).map(|(.., cell)| cell)
    }

    fn apply(&self, path: &Path, cell: Cell) -> Path {
        let mut longer = path.clone();
        longer.push(cell);
        for &passed in self.board.neighbours(path.head) {
            if !longer.has(passed) && self.ways(&longer, passed) == 1 {
                longer.stranded[self.side(passed)] += 1;
            }
        }
        longer
    }

    fn cost(&self, _: &Path, _: &Cell) -> u32 {
        1
    }
}
