//! Breadth-first search over a board's cells.

use std::iter::successors;

use puzzle_graph::{Meter, Reason};

use super::{Board, Cell};

const UNSEEN: u32 = u32::MAX;

/// A breadth-first search that can be run again and again. Each run costs only what it visits,
/// however large the board.
pub(crate) struct CellBfs {
    depths: Vec<u32>,
    visited: Vec<Cell>,
    /// The visited cells before this one have had their neighbours visited.
    head: usize,
}

impl CellBfs {
    pub(crate) fn new(board: &Board) -> Self {
        Self { depths: vec![UNSEEN; board.cell_count()], visited: Vec::new(), head: 0 }
    }

    /// Searches from `sources` over open cells, up to the first cell that `is_end` accepts.
    pub(crate) fn find(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = Cell>,
        mut is_open: impl FnMut(Cell) -> bool,
        mut is_end: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        let mut end = self.begin(sources, &mut is_end);
        while end.is_none() && !self.frontier().is_empty() {
            end = self.advance(board, &mut is_open, &mut is_end);
        }
        end
    }

    /// [`CellBfs::find`] within the time limit.
    pub(crate) fn find_within(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = Cell>,
        mut is_open: impl FnMut(Cell) -> bool,
        mut is_end: impl FnMut(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Reason> {
        const CELLS_PER_TICK: usize = 256;
        let mut end = self.begin(sources, &mut is_end);
        while end.is_none() && !self.frontier().is_empty() {
            end = self.advance(board, &mut is_open, &mut is_end);
            (0..=self.frontier().len() / CELLS_PER_TICK).try_for_each(|_| meter.tick())?;
        }
        Ok(end)
    }

    /// Forgets the last run and visits `sources`, up to the first that `is_end` accepts.
    pub(crate) fn begin(
        &mut self,
        sources: impl IntoIterator<Item = Cell>,
        mut is_end: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        for cell in self.visited.drain(..) {
            self.depths[cell] = UNSEEN;
        }
        self.head = 0;
        sources.into_iter().find(|&source| {
            self.depths[source] = 0;
            self.visited.push(source);
            is_end(source)
        })
    }

    /// Visits the open cells of the next depth, up to the first that `is_end` accepts.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        board: &Board,
        mut is_open: impl FnMut(Cell) -> bool,
        mut is_end: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        let Self { depths, visited, head } = self;
        for at in std::mem::replace(head, visited.len())..visited.len() {
            let cell = visited[at];
            let depth = depths[cell] + 1;
            for &next in board.neighbours(cell) {
                if depths[next] == UNSEEN && is_open(next) {
                    depths[next] = depth;
                    visited.push(next);
                    if is_end(next) {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    /// The cells of the greatest depth so far.
    pub(crate) fn frontier(&self) -> &[Cell] {
        &self.visited[self.head..]
    }

    /// The cells that the last run visited, the nearest first.
    pub(crate) fn visited(&self) -> &[Cell] {
        &self.visited
    }

    pub(crate) fn has_visited(&self, cell: Cell) -> bool {
        self.depths[cell] != UNSEEN
    }

    /// How far a visited cell is from the sources.
    pub(crate) fn depth(&self, cell: Cell) -> u32 {
        self.depths[cell]
    }

    /// The neighbours of a visited cell that are one step nearer to the sources.
    pub(crate) fn nearer<'a>(&'a self, board: &'a Board, cell: Cell) -> impl Iterator<Item = Cell> {
        let depth = self.depths[cell];
        // A cell can have more neighbours than the whole run has visited.
        let neighbours = board.neighbours(cell);
        let is_hub = neighbours.len() > 8 * self.visited.len();
        let cells = if is_hub { &self.visited } else { neighbours }.iter().copied();
        cells.filter(move |&next| {
            self.depths[next] < depth && (!is_hub || board.has_edge(cell, next))
        })
    }

    /// A shortest path from a visited cell to a source, with both of its ends.
    pub(crate) fn path_back(&self, board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
        successors(Some(cell), move |&cell| self.nearer(board, cell).next())
    }
}

impl Board {
    /// Each cell's distance from the nearest of `sources`, or `u32::MAX` where there is no path.
    pub(crate) fn distances_from(&self, sources: impl IntoIterator<Item = Cell>) -> Vec<u32> {
        let mut bfs = CellBfs::new(self);
        bfs.find(self, sources, |_| true, |_| false);
        bfs.depths
    }

    /// [`Board::distances_from`] within the time limit.
    pub(crate) fn distances_within(
        &self,
        sources: impl IntoIterator<Item = Cell>,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Reason> {
        let mut bfs = CellBfs::new(self);
        bfs.find_within(self, sources, |_| true, |_| false, meter)?;
        Ok(bfs.depths)
    }
}
