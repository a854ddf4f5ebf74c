//! The boards that have names.

use super::Error;
use super::grid::Grid;
use super::{Board, Steps};
use crate::words::{dimensions, excerpt};

const MANDA: [&[u8; 7]; 7] = [
    b"##.####", //
    b"##...##", b"#......", b"#.....#", b"......#", b"##...##", b"####.##",
];

/// The one corridor that the walls leave on a 4x4 grid.
const WALLS: [usize; 16] = [16, 15, 11, 10, 14, 13, 9, 5, 1, 2, 6, 7, 3, 4, 8, 12];

impl Board {
    /// The Mandarin's puzzle: 25 squares of a 7x7 grid, joined by knight's moves. The shape is
    /// reconstructed from a description of the game.
    pub fn manda() -> Self {
        known(Self::from_grid(7, 7, Steps::Knight, |row, col| MANDA[row][col] == b'.'))
    }

    /// A cycle of 16 cells, with one more edge between the first and the fourth.
    pub fn hexadecagon() -> Self {
        known(Self::from_edges(16, ring(16).chain([(0, 3)])))
    }

    /// A 4x4 grid whose walls leave the same graph as [`Board::hexadecagon`].
    pub fn walls() -> Self {
        let corridor = ring(16).chain([(1, 4)]).map(|(a, b)| (WALLS[a] - 1, WALLS[b] - 1));
        let grid = Grid { rows: 4, cols: 4, squares: None, steps: None, water: None };
        Self { grid: Some(grid), ..known(Self::from_edges(16, corridor)) }
    }

    /// Wilson's exceptional graph: a hexagon, and a seventh cell joined to the first and fourth.
    pub fn theta0() -> Self {
        known(Self::from_edges(7, ring(6).chain([(6, 0), (6, 3)])))
    }

    /// A ring of cells.
    ///
    /// # Errors
    /// If there are none, or more than [`Board::MAX_CELLS`].
    pub fn cycle(cells: usize) -> Result<Self, Error> {
        Self::from_edges(cells, ring(cells))
    }

    /// The board with this name, in any letter case: `RxC`, `knight:RxC`, `cycle:N`, `manda`,
    /// `hexadecagon`, `walls` or `theta0`.
    ///
    /// ```
    /// assert_eq!(perm_parity::Board::named("knight:8x8")?.edge_count(), 168);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unknown`] for any other name, and [`Error::Size`] or [`Error::GridSize`].
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::named_within(name, usize::MAX)
    }

    /// [`Board::named`], which refuses a board of more than `most` cells before it is built.
    ///
    /// # Errors
    /// As [`Board::named`].
    pub fn named_within(name: &str, most: usize) -> Result<Self, Error> {
        let unknown = || Error::Unknown(excerpt(name));
        let admit = |cells| if cells <= most { Ok(()) } else { Err(Error::Size { cells, most }) };
        let lower = name.trim().to_lowercase();
        let (kind, size) = lower.split_once(':').unwrap_or(("", &lower));
        let board = match (kind, size, dimensions(size)) {
            ("", "manda", _) => Self::manda(),
            ("", "hexadecagon", _) => Self::hexadecagon(),
            ("", "walls", _) => Self::walls(),
            ("", "theta0", _) => Self::theta0(),
            ("" | "knight", _, Some((rows, cols))) => {
                admit(rows.saturating_mul(cols))?;
                if kind.is_empty() {
                    Self::rectangle(rows, cols)
                } else {
                    Self::knight(rows, cols)
                }?
            }
            ("cycle", ..) => {
                let cells = size.trim().parse().map_err(|_| unknown())?;
                admit(cells).and_then(|()| Self::cycle(cells))?
            }
            _ => return Err(unknown()),
        };
        admit(board.cell_count()).map(|()| board)
    }
}

fn ring(cells: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..cells).map(move |cell| (cell, (cell + 1) % cells))
}

fn known(board: Result<Board, Error>) -> Board {
    board.expect("a fixed board is valid")
}
