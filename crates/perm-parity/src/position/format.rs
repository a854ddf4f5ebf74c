/// How a file lays out its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One position, over any number of lines. A title and a size line may come first.
    Rows,
    /// One position a line, each with an optional index before it.
    Lines,
    /// A table under a header. A column such as `position` or `state` holds one position a row, or
    /// else the cells are in columns of their own, such as `c1` to `c9`.
    Table,
}
