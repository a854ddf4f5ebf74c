//! Boards whose cells are squares of a grid.

use super::{Board, Cell};
use crate::Error;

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

impl Steps {
    /// The steps that lead on in reading order, as rows down and columns right.
    fn onward(self) -> &'static [(usize, isize)] {
        match self {
            Self::Side => &[(0, 1), (1, 0)],
            Self::Knight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
        }
    }
}

/// Where a board's cells lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Each cell's square, counted in reading order, so ascending.
    pub(super) squares: Vec<u32>,
    /// `None` if the edges follow no such rule.
    pub(super) steps: Option<Steps>,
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
        let squares: Vec<u32> =
            (0..area).filter(|at| is_cell(at / cols, at % cols)).map(|at| at as u32).collect();
        let mut cell_on = vec![None; area];
        for (cell, &square) in squares.iter().enumerate() {
            cell_on[square as usize] = Some(cell as u32);
        }
        let cell_on = &cell_on;
        let edges = squares.iter().enumerate().flat_map(|(cell, &square)| {
            let (row, col) = (square as usize / cols, square as usize % cols);
            steps.onward().iter().filter_map(move |&(down, right)| {
                let col = col.checked_add_signed(right).filter(|&col| col < cols)?;
                Some((cell, (*cell_on.get((row + down) * cols + col)?)? as usize))
            })
        });
        let board = Self::from_edges(squares.len(), edges)?;
        Ok(Self { grid: Some(Grid { rows, cols, squares, steps: Some(steps) }), ..board })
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
        let grid = self.grid.as_ref()?;
        let square = *grid.squares.get(cell.index())? as usize;
        Some((square / grid.cols, square % grid.cols))
    }

    /// The cell in this row and column, if there is one. Logarithmic in the number of cells.
    pub fn cell_at(&self, row: usize, col: usize) -> Option<Cell> {
        let grid = self.grid.as_ref().filter(|grid| row < grid.rows && col < grid.cols)?;
        grid.squares.binary_search(&((row * grid.cols + col) as u32)).ok().map(Cell::new)
    }
}
