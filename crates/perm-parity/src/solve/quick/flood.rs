use crate::{Board, Cell};

const UNSEEN: u32 = u32::MAX;

/// A breadth-first walk over cells that costs only what it visits, however large the board.
pub(crate) struct Flood {
    depths: Vec<u32>,
    visited: Vec<Cell>,
}

impl Flood {
    pub(crate) fn new(board: &Board) -> Self {
        Self { depths: vec![UNSEEN; board.cell_count()], visited: Vec::new() }
    }

    /// Spreads from `sources` over open cells, and returns the first cell that `is_end` accepts.
    ///
    /// # Panics
    /// If there is none. Callers take at most one cell out of a biconnected graph, which leaves
    /// it connected.
    pub(crate) fn spread(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
        is_end: impl Fn(Cell) -> bool,
    ) -> Cell {
        self.find(board, sources, is_open, is_end).expect("the open cells are connected")
    }

    /// As [`Flood::spread`], where there may be no such cell.
    pub(crate) fn find(
        &mut self,
        board: &Board,
        sources: impl IntoIterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
        is_end: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let Self { depths, visited } = self;
        for cell in visited.drain(..) {
            depths[cell] = UNSEEN;
        }
        for source in sources {
            depths[source] = 0;
            visited.push(source);
            if is_end(source) {
                return Some(source);
            }
        }
        let mut head = 0;
        loop {
            let cell = *visited.get(head)?;
            let depth = depths[cell] + 1;
            for &next in board.neighbours(cell) {
                if depths[next] == UNSEEN && is_open(next) {
                    depths[next] = depth;
                    visited.push(next);
                    if is_end(next) {
                        return Some(next);
                    }
                }
            }
            head += 1;
        }
    }

    /// The cells that the last walk visited, the nearest first.
    pub(crate) fn visited(&self) -> &[Cell] {
        &self.visited
    }

    /// How far a visited cell is from the sources.
    pub(crate) fn depth(&self, cell: Cell) -> u32 {
        self.depths[cell]
    }

    /// The neighbours of a visited cell that are one step nearer to the sources.
    pub(crate) fn nearer(&self, board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
        let depth = self.depths[cell];
        board.neighbours(cell).iter().copied().filter(move |&next| self.depths[next] < depth)
    }
}
