use crate::Cell;

/// One token's slide along an edge, into a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The cell that the token leaves.
    pub from: Cell,
    /// The blank cell that it enters.
    pub to: Cell,
}

impl Move {
    /// The move that takes this one back.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}
