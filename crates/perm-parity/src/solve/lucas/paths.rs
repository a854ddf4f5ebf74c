//! The space that a tour is looked for in: paths that begin round a garage, and grow until they close.

use puzzle_graph::{Limits, Meter, Reason, Search, Space};

use super::Tour;
use crate::solve::work::sort_by_number;
use crate::{Board, Cell, Error, Puzzle};

/// What is asked of a tour, whichever garage it begins with.
#[derive(Clone, Copy)]
pub(super) struct Demands<'a> {
    /// The goal's blank.
    pub(super) home: Cell,
    /// The cells that it must leave out.
    pub(super) filled: &'a [Cell],
    /// Each cell's side of a bipartite board. `None` puts every cell on side 0.
    pub(super) sides: Option<&'a [u8]>,
    pub(super) length: usize,
    /// How many further cells of each side it leaves out.
    pub(super) spare: [usize; 2],
}

/// The paths that begin with `opening` and may yet close as is demanded.
pub(super) struct Paths<'a> {
    board: &'a Board,
    demands: Demands<'a>,
    opening: [Cell; 4],
    distances: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Path {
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
    pub(super) fn new(
        board: &'a Board,
        demands: Demands<'a>,
        opening: [Cell; 4],
        meter: &mut Meter,
    ) -> Result<Self, Reason> {
        Ok(Self {
            board,
            demands,
            opening,
            distances: board.distances_within([opening[0]], meter)?,
        })
    }

    pub(super) fn first_tour(
        &self,
        puzzle: &Puzzle,
        start: Path,
        limits: Limits,
    ) -> Result<Option<Tour>, Error> {
        let search = Search::new(self, start).limits(limits);
        let mut closed = search.backtrack(|path| {
            path.length == self.demands.length && self.board.has_edge(path.head, self.opening[0])
        });
        let tour = closed.find_map(|path| match path {
            Ok(path) => Tour::new(puzzle, [&self.opening, path.moves()].concat()).ok().map(Ok),
            Err(error) => Some(Err(error)),
        });
        Ok(tour.transpose()?)
    }

    pub(super) fn start(&self, meter: &mut Meter) -> Result<Path, Reason> {
        let visited = vec![0; self.board.cell_count().div_ceil(64)];
        let mut path = Path { visited, head: self.demands.home, length: 0, stranded: [0; 2] };
        for &cell in self.demands.filled.iter().chain(&self.opening) {
            path.push(cell);
        }
        path.length = self.opening.len();
        for cell in self.board.cells() {
            meter.tick()?;
            if !path.has(cell) && self.ways(&path, cell) < 2 {
                path.stranded[self.side(cell)] += 1;
            }
        }
        Ok(path)
    }

    fn side(&self, cell: Cell) -> usize {
        self.demands.sides.map_or(0, |sides| sides[cell].into())
    }

    /// The neighbours by which the rest of the tour could enter or leave `cell`.
    fn ways(&self, path: &Path, cell: Cell) -> usize {
        let is_open =
            |&&next: &&Cell| !path.has(next) || next == path.head || next == self.opening[0];
        self.board.neighbours(cell).iter().filter(is_open).count()
    }

    fn can_close(&self, path: &Path) -> bool {
        path.length < self.demands.length
            && (0..2).all(|side| path.stranded[side] <= self.demands.spare[side])
            && (path.has(self.demands.home) || self.ways(path, self.demands.home) >= 2)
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
        let rank = |&cell: &Cell| (self.ways(path, cell), self.distances[cell], cell);
        let mut ranked: Vec<_> = around.iter().filter(|&&cell| !path.has(cell)).map(rank).collect();
        sort_by_number(&mut ranked, |&(ways, far, _)| (ways as u64) << 32 | u64::from(!far));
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
