use std::collections::VecDeque;

use super::Cell;
use super::grid::Grid;
use crate::Error;

/// An undirected graph of cells, without loops or parallel edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Where each cell's neighbours begin, and after them where the last cell's end.
    pub(super) offsets: Vec<u32>,
    pub(super) neighbours: Vec<Cell>,
    pub(super) grid: Option<Grid>,
}

impl Board {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 1 << 24;

    /// The board with these edges between cell indices. Loops and repeated edges change nothing.
    ///
    /// # Errors
    /// If the size is out of range, or an edge names a cell past it.
    pub fn from_edges(
        cells: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        if !(1..=Self::MAX_CELLS).contains(&cells) {
            return Err(Error::BoardSize(cells));
        }
        let mut arcs = Vec::new();
        for (a, b) in edges {
            if a.max(b) >= cells {
                return Err(Error::NoSuchCell { index: a.max(b), cells });
            }
            if a != b {
                arcs.extend([(Cell::new(a), Cell::new(b)), (Cell::new(b), Cell::new(a))]);
            }
        }
        arcs.sort_unstable();
        arcs.dedup();
        let mut offsets = vec![0; cells + 1];
        for (from, _) in &arcs {
            offsets[from.index() + 1] += 1;
        }
        for cell in 0..cells {
            offsets[cell + 1] += offsets[cell];
        }
        Ok(Self { offsets, neighbours: arcs.into_iter().map(|(_, to)| to).collect(), grid: None })
    }

    /// The number of cells.
    pub fn cell_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + use<> {
        (0..self.cell_count()).map(Cell::new)
    }

    /// Every edge once, with its lesser cell first.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells()
            .flat_map(|a| self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }

    /// The cells joined to `cell`, in order. A cell off the board has none.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        match self.offsets.get(cell.index()..cell.index() + 2) {
            Some(&[begin, end]) => &self.neighbours[begin as usize..end as usize],
            _ => &[],
        }
    }

    /// Whether an edge joins the two cells. Logarithmic in the degree of `a`.
    pub fn has_edge(&self, a: Cell, b: Cell) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }

    /// Each cell's distance from the nearest of `sources`, or `u32::MAX` where there is no path.
    pub(crate) fn distances_from(&self, sources: impl IntoIterator<Item = Cell>) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.cell_count()];
        let mut queue: VecDeque<Cell> = sources.into_iter().collect();
        for &source in &queue {
            distances[source] = 0;
        }
        while let Some(cell) = queue.pop_front() {
            for &next in self.neighbours(cell) {
                if distances[next] == u32::MAX {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}
