//! The positions of distinct tokens, numbered for a census of pushes in two bits each.

use puzzle_graph::{Ranked, Space};

use crate::solve::space::lehmer::{self, Code, FACTORIALS};
use crate::{BLANK, Error, Position, Puzzle};

/// Positions known by their ranks: by the blank's cell, and then by the tokens' order, which a push
/// along a row keeps. The board is turned so that its rows are the longer lines, and the goal's
/// order is the first.
pub(crate) struct RankedPushes {
    rows: usize,
    cols: usize,
    home: usize,
    /// The number of orders of the tokens.
    orders: u64,
}

impl RankedPushes {
    /// `None` unless the tokens are distinct, on a rectangle of at most 20 cells.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let (rows, cols) = puzzle.multi_tile_size().ok()?;
        let (row, col) = puzzle.board().coordinates(puzzle.goal().blanks().next()?)?;
        let (rows, cols, home) = if rows <= cols {
            (rows, cols, row * cols + col)
        } else {
            (cols, rows, col * rows + row)
        };
        let fits = rows * cols <= lehmer::MAX_LEN && puzzle.has_distinct_tokens();
        fits.then(|| Self { rows, cols, home, orders: FACTORIALS[rows * cols - 1] })
    }

    pub(crate) fn goal(&self) -> u64 {
        self.home as u64 * self.orders
    }

    /// The position with this rank, of the puzzle that the space was made for.
    pub(crate) fn position(&self, rank: u64, puzzle: &Puzzle) -> Result<Position, Error> {
        let (goal, cells) = (puzzle.goal().tokens(), self.rows * self.cols);
        let is_turned = puzzle.multi_tile_size()? != (self.rows, self.cols);
        let cell =
            |at: usize| if is_turned { at % self.cols * self.rows + at / self.cols } else { at };
        let past = |index: usize, blank: usize| cell(index + usize::from(index >= blank));
        let mut tokens = vec![BLANK; cells];
        for (index, item) in
            Code::new(rank % self.orders, cells - 1).items().into_iter().enumerate()
        {
            tokens[past(index, (rank / self.orders) as usize)] = goal[past(item, self.home)];
        }
        Ok(Position::new(tokens)?)
    }
}

impl Space for RankedPushes {
    type State = u64;
    /// The next position.
    type Move = u64;
    type Cost = u32;

    fn moves(&self, &rank: &u64) -> impl Iterator<Item = u64> {
        let mut children = Vec::new();
        self.successor_ranks(rank, |child, _| children.push(child));
        children.into_iter()
    }

    fn apply(&self, _: &u64, child: u64) -> u64 {
        child
    }

    fn cost(&self, _: &u64, _: &u64) -> u32 {
        1
    }
}

impl Ranked for RankedPushes {
    fn count(&self) -> u128 {
        (self.orders * (self.rows * self.cols) as u64).into()
    }

    fn rank(&self, &rank: &u64) -> u64 {
        rank
    }

    fn unrank(&self, rank: u64) -> u64 {
        rank
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64, u32)) {
        let (blank, order) = ((rank / self.orders) as usize, rank % self.orders);
        let cells = self.rows * self.cols;
        let first = blank - blank % self.cols;
        for cell in (first..first + self.cols).filter(|&cell| cell != blank) {
            visit(cell as u64 * self.orders + order, 1);
        }
        for stride in [-(self.cols as isize), self.cols as isize] {
            let (mut to, mut order) = (blank, order);
            while let Some(from) = to.checked_add_signed(stride).filter(|&at| at < cells) {
                let (left, taken) = if from < to { (from, to - 1) } else { (from - 1, to) };
                (to, order) = (from, Code::new(order, cells - 1).shifted(left, taken));
                visit(from as u64 * self.orders + order, 1);
            }
        }
    }
}
