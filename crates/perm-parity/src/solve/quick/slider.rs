use super::budget::Budget;
use super::compass::Compass;
use super::flood::Flood;
use super::part::{Part, Walk};
use crate::solvability::group;
use crate::{Board, Cell, Error};

/// A position with one blank that records its moves. As in a part, a token is known by its home.
///
/// It routes only over the open cells, which the caller keeps biconnected.
pub(super) struct Slider<'a> {
    pub(super) board: &'a Board,
    pub(super) compass: &'a Compass,
    pub(super) budget: &'a Budget<'a>,
    pub(super) walk: Walk,
    is_open: Vec<bool>,
    open_count: usize,
    tokens: Vec<Cell>,
    places: Vec<Cell>,
    blank: Cell,
    token_flood: Flood,
    blank_flood: Flood,
}

impl<'a> Slider<'a> {
    pub(super) fn new(
        board: &'a Board,
        tokens: Vec<Cell>,
        blank: Cell,
        compass: &'a Compass,
        budget: &'a Budget<'a>,
    ) -> Self {
        let mut places = tokens.clone();
        for cell in board.cells() {
            places[tokens[cell]] = cell;
        }
        Self {
            board,
            compass,
            budget,
            walk: Walk::new(),
            is_open: vec![true; tokens.len()],
            open_count: tokens.len(),
            tokens,
            places,
            blank,
            token_flood: Flood::new(board),
            blank_flood: Flood::new(board),
        }
    }

    /// The token on each cell.
    pub(super) fn tokens(&self) -> &[Cell] {
        &self.tokens
    }

    pub(super) fn place_of(&self, token: Cell) -> Cell {
        self.places[token]
    }

    pub(super) fn blank(&self) -> Cell {
        self.blank
    }

    pub(super) fn close(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.is_open[cell] = false;
        }
        self.open_count -= cells.len();
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.is_open[cell]
    }

    pub(super) fn open_count(&self) -> usize {
        self.open_count
    }

    /// The puzzle that is left on the open cells.
    pub(super) fn open_part(&self) -> Result<Part, Error> {
        let root = self.tokens[self.blank];
        let others = self.board.cells().filter(|&cell| self.is_open[cell] && cell != root);
        Part::cut(self.board, root, others, self.blank, |cell| self.tokens[cell])
    }

    /// Walks the blank over these cells, open or not.
    pub(super) fn follow(&mut self, walk: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        for next in walk {
            self.step(next);
        }
        self.budget.check(self.walk.len() as u64)
    }

    /// Brings the blank to `target` by a shortest way that leaves the token `spared` alone.
    pub(super) fn travel(&mut self, target: Cell, spared: Option<Cell>) -> Result<(), Error> {
        let (blank, avoided) = (self.blank, spared.map(|token| self.places[token]));
        let is_open = |cell| self.is_open[cell] && Some(cell) != avoided;
        self.blank_flood.spread(self.board, [target], is_open, |cell| cell == blank);
        self.descend();
        self.budget.check(self.walk.len() as u64)
    }

    /// Takes `token` to `target` along a shortest path. For each step the blank goes round it.
    pub(super) fn carry(&mut self, token: Cell, target: Cell) -> Result<(), Error> {
        let mut place = self.places[token];
        self.token_flood.spread(self.board, [target], |c| self.is_open[c], |c| c == place);
        while place != target {
            let (blank, ahead) = (self.blank, self.token_flood.nearer(self.board, place));
            let is_open = |cell| self.is_open[cell] && cell != place;
            self.blank_flood.spread(self.board, ahead, is_open, |cell| cell == blank);
            self.descend();
            self.follow([place])?;
            place = self.places[token];
        }
        Ok(())
    }

    /// Whether the tokens would be an odd permutation once the blank had travelled home.
    pub(super) fn is_odd(&mut self) -> bool {
        let (blank, home) = (self.blank, self.tokens[self.blank]);
        self.blank_flood.spread(self.board, [home], |c| self.is_open[c], |c| c == blank);
        let images: Vec<u32> = self.tokens.iter().map(|token| token.index() as u32).collect();
        group::is_odd(&images) != (self.blank_flood.depth(blank) % 2 == 1)
    }

    /// Walks the blank to the source of its flood. Of equally short ways it takes the one that
    /// pushes the tokens that it passes towards their homes, which saves carrying them later.
    fn descend(&mut self) {
        loop {
            let gain = |&from: &Cell| {
                let home = self.tokens[from];
                self.compass.separation(from, home) - self.compass.separation(self.blank, home)
            };
            let nearer = self.blank_flood.nearer(self.board, self.blank);
            let Some(next) = nearer.reduce(|a, b| if gain(&b) > gain(&a) { b } else { a }) else {
                return;
            };
            self.step(next);
        }
    }

    fn step(&mut self, next: Cell) {
        debug_assert!(self.board.has_edge(self.blank, next));
        self.tokens.swap(self.blank.index(), next.index());
        self.places[self.tokens[self.blank]] = self.blank;
        self.places[self.tokens[next]] = next;
        self.blank = next;
        self.walk.push(next);
    }
}
