use crate::names::named;

/// How a file writes a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardFormat {
    /// `U V` on each line, or one name for a cell without edges. A weight or attributes may follow.
    Edges,
    /// The number of cells and perhaps of edges, and then edges between numbered cells.
    Counted,
    /// A cell on each line, and then its neighbours.
    Adjacency,
    /// A table under a header, with columns such as `source` and `target`.
    Table,
    /// `p edge CELLS EDGES`, and then `e U V` for each edge.
    Dimacs,
    /// Rows of marks, as in a [`Map`](super::Map).
    Map,
}

named!(
    BoardFormat, Edges "edges", Counted "counted", Adjacency "adjacency", Table "table",
    Dimacs "dimacs", Map "map"
);

/// How a file lays out its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionFormat {
    /// One position, over any number of lines. A title and a size line may come first.
    Rows,
    /// One position a line, each with an optional index before it.
    Lines,
    /// A table under a header. A column such as `position` or `state` holds one position a row, or
    /// else the cells are in columns of their own, such as `c1` to `c9`.
    Table,
}

named!(PositionFormat, Rows "rows", Lines "lines", Table "table");
