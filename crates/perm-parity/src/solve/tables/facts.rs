use super::layout::{Adjacency, Layout};
use crate::Board;

/// What a board and the goal's blank contribute to every table.
#[derive(Debug)]
pub(super) struct BoardFacts {
    pub(super) adjacency: Adjacency,
    pub(super) blank: usize,
    /// The cells of one colour, if the board is bipartite.
    pub(super) colour: Option<u64>,
    /// Between any two cells; `u8::MAX` where there is no path.
    pub(super) distances: Vec<Vec<u8>>,
    /// The mean number of ways in which the blank can go on without going back.
    pub(super) branching: f64,
}

impl BoardFacts {
    pub(super) fn new(board: &Board, blank: usize) -> Self {
        let from = |cell| board.distances_from([cell]).into_iter().map(|far| far as u8).collect();
        let distances: Vec<Vec<u8>> = board.cells().map(from).collect();
        // A cell's colour is the parity of its distance from the first cell that it can reach.
        let is_odd =
            |row: &[u8]| row.iter().find(|&&far| far != u8::MAX).is_some_and(|far| far % 2 == 1);
        let odd = distances.iter().rfold(0, |odd, row| odd << 1 | u64::from(is_odd(row)));
        let bipartite = board.edges().all(|(a, b)| (odd >> a.index() ^ odd >> b.index()) & 1 == 1);
        let degrees = board.cells().map(|cell| board.neighbours(cell).len());
        let turns: usize = degrees.map(|degree| degree * degree.saturating_sub(1)).sum();
        Self {
            adjacency: Adjacency::new(board),
            blank,
            colour: bipartite.then_some(odd),
            distances,
            branching: turns as f64 / (2 * board.edge_count()).max(1) as f64,
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.adjacency.0.len()
    }

    pub(super) fn entry_bits(&self) -> u32 {
        if self.colour.is_some() { 1 } else { 2 }
    }

    /// Every cell but the goal's blank.
    pub(super) fn token_cells(&self) -> u64 {
        (u64::MAX >> (64 - self.cells())) ^ 1 << self.blank
    }

    pub(super) fn table_bytes(&self, layout: &Layout) -> u64 {
        layout.orders * layout.row_len * u64::from(self.entry_bits()) / 8
    }
}
