use crate::Cell;

/// Why Lucas's method does not apply, or a tour does not serve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TourError {
    /// The puzzle has several blanks or identical tokens.
    #[error("Lucas's method needs exactly one blank, and no two tokens alike")]
    NotClassical,
    /// It is proven that there is no tour to use. Other methods may still solve the start.
    #[error(
        "Lucas's method does not apply: it needs a round trip of the board with a shortcut past \
         two cells, and none serves this board and goal"
    )]
    NoTour,
    /// No edge joins these cells, which follow each other on the tour.
    #[error("the tour does not follow the board's edges from cell {0} to cell {1}")]
    NoEdge(Cell, Cell),
    /// The board lacks this cell.
    #[error("the tour cannot have or leave out cell {0}, which the board lacks")]
    NoSuchCell(Cell),
    /// The tour, or the list of cells to fill first, has this cell twice.
    #[error("the tour visits a cell twice, or leaves it out twice: cell {0}")]
    Repeated(Cell),
    /// The goal's blank is not on the tour.
    #[error("the tour misses the goal's blank")]
    MissesBlank,
    /// The tour has no garage.
    #[error("the tour has no garage: no edge cuts off just two of its cells")]
    NoGarage,
    /// The tour is even, and so are all its shortcuts, on a board that is not bipartite.
    #[error(
        "the tour would solve only half of the positions: on this board, give it an odd number of \
         cells"
    )]
    Even,
    /// The cells off the tour cannot be filled first in any order.
    #[error(
        "the tour leaves out cells that cannot be filled first, as the blank could not get round \
         them"
    )]
    CannotFill,
    /// The cells to fill first are not those off the tour.
    #[error("the tour leaves out other cells than those to be filled first")]
    OtherCells,
    /// In the order given, this cell comes too late to be filled.
    #[error(
        "cell {0} must be filled sooner: after the cells before it, the blank cannot get round it"
    )]
    FillingOrder(Cell),
}
