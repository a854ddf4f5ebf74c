use std::sync::Arc;

use super::Cell;
use super::Error;
use super::grid::Grid;

/// An undirected graph of cells, without loops or parallel edges. Clones share their memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Where each cell's neighbours begin, and after them where the last cell's end.
    pub(super) offsets: Arc<[u32]>,
    pub(super) neighbours: Arc<[Cell]>,
    pub(super) grid: Option<Grid>,
}

impl Board {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = super::error::MAX_CELLS;

    /// The board with these edges between cell indices. Loops and repeated edges change nothing.
    ///
    /// ```
    /// let path_and_lone_cell = perm_parity::Board::from_edges(4, [(0, 1), (1, 2), (2, 1)])?;
    /// assert_eq!(path_and_lone_cell.edge_count(), 2);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the size is out of range, or an edge names a cell past it.
    pub fn from_edges(
        cells: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        const MOST_EDGES: usize = u32::MAX as usize / 2;
        Self::check_size(cells)?;
        let mut pairs = Vec::new();
        for (a, b) in edges {
            if a.max(b) >= cells {
                return Err(Error::NoSuchCell { index: a.max(b), cells });
            }
            if pairs.len() == MOST_EDGES {
                return Err(Error::TooManyEdges(MOST_EDGES));
            }
            pairs.push([a as u32, b as u32]);
        }
        Self::from_pairs(cells, pairs)
    }

    pub(crate) fn check_size(cells: usize) -> Result<(), Error> {
        let most = Self::MAX_CELLS;
        if (1..=most).contains(&cells) { Ok(()) } else { Err(Error::Size { cells, most }) }
    }

    /// As [`Board::from_edges`], for cells that are known to be below the count.
    pub(crate) fn from_pairs(cells: usize, mut pairs: Vec<[u32; 2]>) -> Result<Self, Error> {
        Self::check_size(cells)?;
        pairs.retain(|[a, b]| a != b);
        for pair in &mut pairs {
            pair.sort_unstable();
        }
        pairs.sort_unstable();
        pairs.dedup();
        let mut board = Self::with_room(cells, 2 * pairs.len());
        let (offsets, neighbours) = board.parts_mut();
        pairs.as_flattened().iter().for_each(|&cell| offsets[cell as usize] += 1);
        for cell in 0..cells {
            offsets[cell + 1] += offsets[cell];
        }
        // Each list fills from its end, so the sorted pairs leave it sorted.
        for (from, to) in pairs.iter().rev().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            offsets[from as usize] -= 1;
            neighbours[offsets[from as usize] as usize] = Cell::new(to as usize);
        }
        Ok(board)
    }

    /// A board whose lists are yet to be filled in, through [`Board::parts_mut`].
    pub(super) fn with_room(cells: usize, arcs: usize) -> Self {
        let offsets = std::iter::repeat_n(0, cells + 1).collect();
        Self {
            offsets,
            neighbours: std::iter::repeat_n(Cell::default(), arcs).collect(),
            grid: None,
        }
    }

    pub(super) fn parts_mut(&mut self) -> (&mut [u32], &mut [Cell]) {
        (Arc::make_mut(&mut self.offsets), Arc::make_mut(&mut self.neighbours))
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
        match self.offsets.get(cell.index()..) {
            Some(&[begin, end, ..]) => &self.neighbours[begin as usize..end as usize],
            _ => &[],
        }
    }

    /// Whether an edge joins the two cells. Logarithmic in the degree of `a`.
    pub fn has_edge(&self, a: Cell, b: Cell) -> bool {
        self.neighbours(a).binary_search(&b).is_ok()
    }
}
