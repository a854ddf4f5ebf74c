//! Boards whose cells are squares of a grid.

use std::sync::Arc;

use super::Error;
use super::{Board, Cell};
use crate::names::named;

/// Which squares of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Steps {
    /// Squares that share a side.
    Side,
    /// Squares a knight's move apart.
    Knight,
}

named!(Steps, Side "side", Knight "knight");

impl Steps {
    /// The steps as rows down and columns right, in reading order.
    fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Side => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Knight => {
                &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
            }
        }
    }
}

/// Where a board's cells lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Each cell's square, counted in reading order, so ascending. `None` if every square is a cell.
    pub(super) squares: Option<Arc<[u32]>>,
    /// `None` if the edges follow no such rule.
    pub(super) steps: Option<Steps>,
    /// Whether each cell is water, which joins only water. `None` if none is.
    pub(super) water: Option<Arc<[bool]>>,
}

impl Grid {
    /// Visits the pairs of present squares that are a step apart, both ways round and in order.
    fn for_each_arc(&self, steps: Steps, is_present: &[bool], mut visit: impl FnMut(usize, usize)) {
        let (rows, cols) = (self.rows, self.cols);
        for row in 0..rows {
            for col in (0..cols).filter(|col| is_present[row * cols + col]) {
                for &(down, right) in steps.offsets() {
                    let (r, c) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    if r < rows && c < cols && is_present[r * cols + c] {
                        visit(row * cols + col, r * cols + c);
                    }
                }
            }
        }
    }
}

impl Board {
    /// `rows` by `cols` cells, each joined to those beside it. `rectangle(4, 4)` is the fifteen
    /// puzzle's board.
    ///
    /// # Errors
    /// If that makes no cells, or more than [`Board::MAX_CELLS`].
    pub fn rectangle(rows: usize, cols: usize) -> Result<Self, Error> {
        Self::from_grid(rows, cols, Steps::Side, |_, _| true)
    }

    /// `rows` by `cols` cells, joined by knight's moves.
    ///
    /// # Errors
    /// If that makes no cells, or more than [`Board::MAX_CELLS`].
    pub fn knight(rows: usize, cols: usize) -> Result<Self, Error> {
        Self::from_grid(rows, cols, Steps::Knight, |_, _| true)
    }

    /// The squares of a grid for which `is_cell(row, col)` holds, in reading order. Linear in the
    /// size of the grid.
    ///
    /// ```
    /// use perm_parity::{Board, Steps};
    ///
    /// let ring = Board::from_grid(3, 3, Steps::Side, |row, col| (row, col) != (1, 1))?;
    /// assert_eq!((ring.cell_count(), ring.edge_count()), (8, 8));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no square is a cell, or the grid has more than [`Board::MAX_CELLS`] squares.
    pub fn from_grid(
        rows: usize,
        cols: usize,
        steps: Steps,
        mut is_cell: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let area = rows.saturating_mul(cols);
        if area > Self::MAX_CELLS {
            return Err(Error::GridSize { rows, cols });
        }
        let mut is_present = Vec::with_capacity(area);
        for row in (0..rows).take(area) {
            is_present.extend((0..cols).map(|col| is_cell(row, col)));
        }
        let cells = is_present.iter().filter(|&&is_present| is_present).count();
        Self::check_size(cells)?;
        let present = || (0..area as u32).filter(|&square| is_present[square as usize]);
        let squares = (cells < area).then(|| present().collect());
        let grid = Grid { rows, cols, squares, steps: Some(steps), water: None };
        let mut cell_on = vec![0; if cells < area { area } else { 0 }];
        for (cell, &square) in grid.squares.iter().flat_map(|squares| squares.iter()).enumerate() {
            cell_on[square as usize] = cell as u32;
        }
        let cell_on = |square| cell_on.get(square).map_or(square, |&cell| cell as usize);

        let mut arcs = 0;
        grid.for_each_arc(steps, &is_present, |_, _| arcs += 1);
        let mut board = Self::with_room(cells, arcs);
        let ((offsets, neighbours), mut filled) = (board.parts_mut(), 0);
        grid.for_each_arc(steps, &is_present, |from, to| {
            neighbours[filled] = Cell::new(cell_on(to));
            filled += 1;
            offsets[cell_on(from) + 1] = filled as u32;
        });
        // A cell without neighbours ends where the one before it does.
        for cell in 0..cells {
            offsets[cell + 1] = offsets[cell + 1].max(offsets[cell]);
        }
        Ok(Self { grid: Some(grid), ..board })
    }

    /// The same grid without the edges between water and ground.
    pub(crate) fn with_water(self, is_water: impl Fn(usize, usize) -> bool) -> Result<Self, Error> {
        let is_wet = |cell| self.coordinates(cell).is_some_and(|(row, col)| is_water(row, col));
        let water: Arc<[bool]> = self.cells().map(is_wet).collect();
        if !water.contains(&true) {
            return Ok(self);
        }
        let edges = self.edges().filter(|&(a, b)| water[a] == water[b]);
        let board = Self::from_edges(water.len(), edges.map(|(a, b)| (a.index(), b.index())))?;
        let grid = self.grid.map(|grid| Grid { steps: None, water: Some(water), ..grid });
        Ok(Self { grid, ..board })
    }

    /// The rows and columns of a full grid whose cells are joined by their sides.
    pub fn rectangle_size(&self) -> Option<(usize, usize)> {
        self.full_grid_size().filter(|_| self.steps() == Some(Steps::Side))
    }

    /// The rows and columns of the grid that the cells lie on, if the board has rows.
    pub fn grid_size(&self) -> Option<(usize, usize)> {
        self.grid.as_ref().map(|grid| (grid.rows, grid.cols))
    }

    /// The size of the grid, if every square of it is a cell.
    pub(crate) fn full_grid_size(&self) -> Option<(usize, usize)> {
        self.grid_size().filter(|(rows, cols)| rows * cols == self.cell_count())
    }

    /// The rule that joins the squares, if the board has rows and one rule gives all its edges.
    pub fn steps(&self) -> Option<Steps> {
        self.grid.as_ref()?.steps
    }

    /// The row and column of `cell`, from 0 at the top left, if the board has rows and that cell.
    pub fn coordinates(&self, cell: Cell) -> Option<(usize, usize)> {
        let grid = self.grid.as_ref().filter(|_| cell.index() < self.cell_count())?;
        let square = grid.squares.as_ref().map_or(cell.index(), |squares| squares[cell] as usize);
        Some((square / grid.cols, square % grid.cols))
    }

    /// The cell in this row and column, if there is one. Logarithmic in the number of cells.
    pub fn cell_at(&self, row: usize, col: usize) -> Option<Cell> {
        let grid = self.grid.as_ref().filter(|grid| row < grid.rows && col < grid.cols)?;
        let square = row * grid.cols + col;
        let Some(squares) = &grid.squares else { return Some(Cell::new(square)) };
        squares.binary_search(&(square as u32)).ok().map(Cell::new)
    }
}
