use puzzle_graph::{Budget, Meter, Reason};

use super::part::{Part, Walk};
use crate::board::{CellBfs, Subgraphs};
use crate::solvability::group;
use crate::solve::short::landmarks::Landmarks;
use crate::solve::short::move_memory::BYTES_PER_MOVE;
use crate::{Board, Cell};

/// A position with one blank that records its moves. As in a part, a token is known by its home.
///
/// It routes only over the open cells, which the caller keeps biconnected.
pub(super) struct Slider<'a> {
    pub(super) board: &'a Board,
    pub(super) landmarks: &'a Landmarks,
    pub(super) budget: &'a Budget,
    meter: Meter,
    pub(super) walk: Walk,
    is_open: Vec<bool>,
    open_count: usize,
    tokens: Vec<Cell>,
    places: Vec<Cell>,
    blank: Cell,
    token_bfs: CellBfs,
    blank_bfs: CellBfs,
}

impl<'a> Slider<'a> {
    pub(super) fn new(
        board: &'a Board,
        tokens: Vec<Cell>,
        blank: Cell,
        landmarks: &'a Landmarks,
        budget: &'a Budget,
    ) -> Self {
        let mut places = tokens.clone();
        for cell in board.cells() {
            places[tokens[cell]] = cell;
        }
        Self {
            board,
            landmarks,
            budget,
            meter: budget.meter(),
            walk: Walk::new(),
            is_open: vec![true; tokens.len()],
            open_count: tokens.len(),
            tokens,
            places,
            blank,
            token_bfs: CellBfs::new(board),
            blank_bfs: CellBfs::new(board),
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
    pub(super) fn open_part(&mut self) -> Result<Part, Reason> {
        let root = self.tokens[self.blank];
        let others = self.board.cells().filter(|&cell| self.is_open[cell] && cell != root);
        let (mut subgraphs, home) = (Subgraphs::new(self.board), |cell| self.tokens[cell]);
        Part::cut(&mut subgraphs, root, others, self.blank, home, &mut self.meter)
    }

    /// Walks the blank over these cells, open or not.
    pub(super) fn follow(&mut self, walk: impl IntoIterator<Item = Cell>) -> Result<(), Reason> {
        walk.into_iter().try_for_each(|next| self.step(next))
    }

    /// Brings the blank to `target` by a shortest way that leaves the token `spared` alone.
    pub(super) fn travel(&mut self, target: Cell, spared: Option<Cell>) -> Result<(), Reason> {
        let (blank, avoided) = (self.blank, spared.map(|token| self.places[token]));
        let is_open = |cell| self.is_open[cell] && Some(cell) != avoided;
        reach(&mut self.blank_bfs, self.board, [target], is_open, blank, &mut self.meter)?;
        self.descend()
    }

    /// Takes `token` to `target` along a shortest path. For each step the blank goes round it.
    pub(super) fn carry(&mut self, token: Cell, target: Cell) -> Result<(), Reason> {
        let mut place = self.places[token];
        let is_open = |cell| self.is_open[cell];
        reach(&mut self.token_bfs, self.board, [target], is_open, place, &mut self.meter)?;
        while place != target {
            let (blank, ahead) = (self.blank, self.token_bfs.nearer(self.board, place));
            let is_open = |cell| self.is_open[cell] && cell != place;
            reach(&mut self.blank_bfs, self.board, ahead, is_open, blank, &mut self.meter)?;
            self.descend()?;
            self.step(place)?;
            place = self.places[token];
        }
        Ok(())
    }

    /// Whether the tokens would be an odd permutation once the blank had travelled home.
    pub(super) fn is_odd(&mut self) -> bool {
        let (blank, home) = (self.blank, self.tokens[self.blank]);
        self.blank_bfs.find(self.board, [home], |c| self.is_open[c], |c| c == blank);
        let images: Vec<u32> = self.tokens.iter().map(|token| token.index() as u32).collect();
        group::is_odd(&images) != (self.blank_bfs.depth(blank) % 2 == 1)
    }

    /// Walks the blank to the source of its search. Of equally short ways it takes the one that
    /// pushes the tokens that it passes towards their homes, which saves carrying them later.
    fn descend(&mut self) -> Result<(), Reason> {
        loop {
            let gain = |&from: &Cell| {
                let home = self.tokens[from];
                self.landmarks.separation(from, home) - self.landmarks.separation(self.blank, home)
            };
            let nearer = self.blank_bfs.nearer(self.board, self.blank);
            let Some(next) = nearer.reduce(|a, b| if gain(&b) > gain(&a) { b } else { a }) else {
                return Ok(());
            };
            self.step(next)?;
        }
    }

    fn step(&mut self, next: Cell) -> Result<(), Reason> {
        debug_assert!(self.board.has_edge(self.blank, next));
        self.tokens.swap(self.blank.index(), next.index());
        self.places[self.tokens[self.blank]] = self.blank;
        self.places[self.tokens[next]] = next;
        self.blank = next;
        self.walk.push(next);
        self.meter.set_bound(self.walk.len() as f64);
        self.meter.claim(BYTES_PER_MOVE)?;
        self.meter.tick()
    }
}

/// Searches from `sources` as far as `end`. Callers take at most one cell out of a biconnected
/// graph, which leaves it connected.
fn reach(
    bfs: &mut CellBfs,
    board: &Board,
    sources: impl IntoIterator<Item = Cell>,
    is_open: impl Fn(Cell) -> bool,
    end: Cell,
    meter: &mut Meter,
) -> Result<(), Reason> {
    let found = bfs.find_within(board, sources, is_open, |cell| cell == end, meter)?;
    assert!(found.is_some(), "the open cells are connected");
    Ok(())
}
