/// The most cells that a board may have.
pub(super) const MAX_CELLS: usize = 1 << 24;

/// Why there is no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board has no cells, or too many.
    #[error("a board needs from 1 to {most} cells, not {cells}")]
    Size {
        /// How many it would have.
        cells: usize,
        /// The limit.
        most: usize,
    },
    /// A grid has too many squares, whether or not they are cells.
    #[error("a grid has at most {MAX_CELLS} squares, not {rows}x{cols}")]
    GridSize {
        /// Its rows.
        rows: usize,
        /// Its columns.
        cols: usize,
    },
    /// There are more edges than this.
    #[error("a board has at most {0} edges")]
    TooManyEdges(usize),
    /// An edge names a cell that the board lacks.
    #[error("an edge names the cell with index {index}, but the board has {cells} cells")]
    NoSuchCell {
        /// The index that was named, from 0.
        index: usize,
        /// The board's cell count.
        cells: usize,
    },
    /// This word stands where the number of a cell belongs.
    #[error("`{0}` is not the number of a cell of this board, counting from 1")]
    NotACell(String),
    /// This text is no board's name, nor a board as one prints.
    #[error(
        "`{0}` is not a board: the names are RxC, knight:RxC, cycle:N, manda, hexadecagon, walls \
         and theta0"
    )]
    Unknown(String),
}
