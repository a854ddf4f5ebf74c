use puzzle_graph::{Ranked, Space};

use super::lehmer::{self, Code, FACTORIALS};
use super::{Packed25, Packing, Slide};
use crate::{Board, Cell};

/// Every arrangement of one blank and distinct tokens, ranked by the blank's cell and then by the
/// order of the tokens.
#[derive(Debug)]
pub(crate) struct Arrangements<'a> {
    board: &'a Board,
    /// The number of orders of the tokens.
    orders: u64,
}

impl<'a> Arrangements<'a> {
    pub(crate) fn new(board: &'a Board) -> Option<Self> {
        let cells = board.cell_count();
        (cells <= lehmer::MAX_LEN).then(|| Self { board, orders: FACTORIALS[cells - 1] })
    }

    #[inline]
    fn split(&self, rank: u64) -> (usize, u64) {
        ((rank / self.orders) as usize, rank % self.orders)
    }
}

impl Space for Arrangements<'_> {
    type State = Packed25;
    type Move = Slide;
    type Cost = u32;

    fn moves(&self, state: &Packed25) -> impl Iterator<Item = Slide> {
        let to = state.blanks().next().unwrap_or(0);
        let neighbours = self.board.neighbours(Cell::new(to)).iter();
        neighbours.map(move |from| Slide { from: from.index() as u16, to: to as u16 })
    }

    fn apply(&self, state: &Packed25, step: Slide) -> Packed25 {
        state.slide(step.from.into(), step.to.into())
    }

    fn cost(&self, _: &Packed25, _: &Slide) -> u32 {
        1
    }
}

impl Ranked for Arrangements<'_> {
    fn count(&self) -> u128 {
        FACTORIALS[self.board.cell_count()].into()
    }

    fn rank(&self, state: &Packed25) -> u64 {
        let labels = (0..self.board.cell_count()).map(|cell| state.label(cell));
        let blank = state.blanks().next().unwrap_or(0) as u64;
        blank * self.orders + lehmer::rank(&labels.filter(|&label| label != 0).collect::<Vec<_>>())
    }

    fn unrank(&self, rank: u64) -> Packed25 {
        let (blank, order) = self.split(rank);
        let items = Code::new(order, self.board.cell_count() - 1).items();
        let mut labels: Vec<_> = items.into_iter().map(|item| item as u16 + 1).collect();
        labels.insert(blank, 0);
        Packed25::pack(&labels)
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64, u32)) {
        let (blank, order) = self.split(rank);
        let code = Code::new(order, self.board.cell_count() - 1);
        for cell in self.board.neighbours(Cell::new(blank)).iter().map(|cell| cell.index()) {
            let (from, to) = if cell < blank { (cell, blank - 1) } else { (cell - 1, blank) };
            visit(
                cell as u64 * self.orders + if from == to { order } else { code.shifted(from, to) },
                1,
            );
        }
    }
}
