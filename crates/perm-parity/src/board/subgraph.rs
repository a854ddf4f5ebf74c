//! Boards made of some cells of another.

use puzzle_graph::{Meter, Reason};

use super::{Board, Cell};

/// Cuts pieces out of a board, each in time linear in the piece.
pub(crate) struct Subgraphs<'a> {
    board: &'a Board,
    /// The cells of the last piece, in its own order.
    cells: Vec<Cell>,
    /// The inverse of `cells`. An entry for any other cell is stale.
    indices: Vec<u32>,
}

impl<'a> Subgraphs<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, cells: Vec::new(), indices: vec![0; board.cell_count()] }
    }

    /// The board of these different cells, numbered in this order, with the edges between them.
    /// The first may have any number of other neighbours, which cost nothing.
    pub(crate) fn cut(&mut self, cells: &[Cell], meter: &mut Meter) -> Result<Board, Reason> {
        self.cells = cells.to_vec();
        for (&cell, index) in cells.iter().zip(0..) {
            self.indices[cell] = index;
        }
        let mut neighbours = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            meter.tick()?;
            neighbours.extend(self.board.has_edge(cell, cells[0]).then_some(Cell::new(index)));
        }
        let mut offsets = vec![0, neighbours.len() as u32];
        for &cell in &cells[1..] {
            meter.tick()?;
            let begin = neighbours.len();
            neighbours
                .extend(self.board.neighbours(cell).iter().filter_map(|&next| self.local(next)));
            neighbours[begin..].sort_unstable();
            offsets.push(neighbours.len() as u32);
        }
        Ok(Board { offsets: offsets.into(), neighbours: neighbours.into(), grid: None })
    }

    /// What the last piece calls a cell of the whole board, if it has that cell.
    pub(crate) fn local(&self, cell: Cell) -> Option<Cell> {
        let index = self.indices[cell] as usize;
        (self.cells.get(index) == Some(&cell)).then_some(Cell::new(index))
    }
}
