//! The geometry of any graph, as far as the score needs it.

use puzzle_graph::{Meter, Reason};

use super::Label;
use crate::board::CellBfs;
use crate::{Board, Cell};

/// How two cells lie to each other. Cells that no path joins count as one.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) distance: u16,
    /// The binary logarithm of the number of shortest paths: 0 along a row of a rectangle, and
    /// nearly the distance along a diagonal.
    pub(super) choices: f32,
}

/// The span between each pair of cells.
pub(super) struct Spans {
    cells: usize,
    spans: Vec<Span>,
}

impl Spans {
    pub(super) fn new(board: &Board, meter: &mut Meter) -> Result<Self, Reason> {
        let cells = board.cell_count();
        meter.claim(cells * cells * size_of::<Span>())?;
        let mut spans = vec![Span::default(); cells * cells];
        let (mut bfs, mut paths) = (CellBfs::new(board), vec![0.0; cells]);
        for (source, row) in board.cells().zip(spans.chunks_exact_mut(cells)) {
            meter.tick()?;
            bfs.find(board, [source], |_| true, |_| false);
            paths[source] = 1.0;
            for &cell in &bfs.visited()[1..] {
                paths[cell] = bfs.nearer(board, cell).map(|nearer| paths[nearer]).sum();
                row[cell] = Span { distance: bfs.depth(cell) as u16, choices: log2(paths[cell]) };
            }
        }
        Ok(Self { cells, spans })
    }

    pub(super) fn from(&self, cell: usize) -> &[Span] {
        &self.spans[cell * self.cells..][..self.cells]
    }

    /// Splits the edges into *lines*: paths that are the only shortest way between their ends. On a
    /// rectangle they are the rows and the columns. Two tokens that are in the line of their homes,
    /// but in the wrong order, cannot both go straight there.
    pub(super) fn lines(&self, board: &Board) -> Vec<Vec<Label>> {
        let mut is_taken = vec![false; self.cells * self.cells];
        let mut take = |a: Cell, b: Cell| {
            let edge = a.min(b).index() * self.cells + a.max(b).index();
            !std::mem::replace(&mut is_taken[edge], true)
        };
        let mut lines = Vec::new();
        for (a, b) in board.edges() {
            if !take(a, b) {
                continue;
            }
            let mut line = vec![a, b];
            for _ in 0..2 {
                let spans = self.from(line[0].index());
                while let Some(&next) =
                    board.neighbours(line[line.len() - 1]).iter().find(|&&next| {
                        usize::from(spans[next].distance) == line.len()
                            && spans[next].choices == 0.0
                            && take(line[line.len() - 1], next)
                    })
                {
                    line.push(next);
                }
                line.reverse();
            }
            lines.push(line.into_iter().map(|cell| cell.index() as Label).collect());
        }
        lines
    }
}

/// Exact at powers of two and straight between them. Unlike the system's logarithm, it is the same
/// on every platform, and so are the moves.
fn log2(number: f64) -> f32 {
    ((number.to_bits() - 1_f64.to_bits()) as f64 / (1_u64 << 52) as f64) as f32
}

#[cfg(test)]
mod tests {
    use puzzle_graph::{Budget, Limits};

    use super::*;

    #[test]
    fn the_lines_of_a_rectangle_are_its_rows_and_columns() {
        let board = Board::rectangle(2, 3).unwrap();
        let spans = Spans::new(&board, &mut Budget::new(&Limits::new()).meter()).unwrap();
        assert_eq!(spans.lines(&board), [&[0, 1, 2][..], &[0, 3], &[1, 4], &[2, 5], &[3, 4, 5]]);
    }
}
