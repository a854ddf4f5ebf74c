use super::layout::{Adjacency, Layout};
use crate::solve::space::set_bits;
use crate::{Board, Cell};

/// What a board and a goal contribute to every table.
#[derive(Debug)]
pub(super) struct BoardFacts {
    pub(super) adjacency: Adjacency,
    pub(super) blank: usize,
    /// By goal cell: the cells on which its token, or the blank, may end.
    pub(super) ends: Vec<u64>,
    /// The cells of one colour, if the board is bipartite and each token has one end. Every move
    /// then changes a table's distance.
    pub(super) colour: Option<u64>,
    /// By goal cell, to the nearest end of its token from each cell; `u8::MAX` if there is no path.
    pub(super) distances: Vec<Vec<u8>>,
    pub(super) branching: f64,
}

impl BoardFacts {
    pub(super) fn new(board: &Board, blank: usize, ends: Vec<u64>) -> Self {
        let from = |&ends: &u64| {
            let ends: Vec<_> = set_bits(ends).map(Cell::new).collect();
            board.distances_from(ends).into_iter().map(|far| far as u8).collect()
        };
        let distances: Vec<Vec<u8>> = ends.iter().map(from).collect();
        // A cell's colour is the parity of its distance from the first cell that it can reach.
        let is_odd =
            |row: &[u8]| row.iter().find(|&&far| far != u8::MAX).is_some_and(|far| far % 2 == 1);
        let odd = distances.iter().rfold(0, |odd, row| odd << 1 | u64::from(is_odd(row)));
        let bipartite = board.edges().all(|(a, b)| (odd >> a.index() ^ odd >> b.index()) & 1 == 1);
        Self {
            adjacency: Adjacency::new(board),
            blank,
            colour: (bipartite && ends.iter().all(|ends| ends.is_power_of_two())).then_some(odd),
            ends,
            distances,
            branching: branching(board),
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.adjacency.0.len()
    }

    /// Whether a token or the blank may end on several cells.
    pub(super) fn is_loose(&self) -> bool {
        self.ends.iter().any(|ends| !ends.is_power_of_two())
    }

    /// At most the placements in which so many tokens all stand on ends of theirs.
    pub(super) fn most_goals(&self, tokens: usize) -> u64 {
        let most = self.ends.iter().map(|ends| ends.count_ones()).max().unwrap_or(1);
        u64::from(most).pow(tokens as u32)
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

/// The mean number of ways in which the blank can go on without going back.
pub(crate) fn branching(board: &Board) -> f64 {
    let degrees = board.cells().map(|cell| board.neighbours(cell).len());
    let turns: usize = degrees.map(|degree| degree * degree.saturating_sub(1)).sum();
    turns as f64 / (2 * board.edge_count()).max(1) as f64
}
