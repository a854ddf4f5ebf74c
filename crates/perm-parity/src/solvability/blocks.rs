//! The blocks of a board: what is left when it is split at every cut vertex.

use std::ops::Range;

use crate::solvability::poll::{Poll, Unlimited};
use crate::{Board, Cell};

/// A depth-first forest of a board, and its blocks.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    order: Vec<Cell>,
    parents: Vec<Cell>,
    below_bridge: Vec<bool>,
    /// Each block's own cells, block after block.
    owned: Vec<Cell>,
    spans: Vec<Span>,
}

/// A bridge, or a largest set of cells that stays connected without any one of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block<'a> {
    /// Its cell nearest to the root.
    pub(crate) head: Cell,
    /// Its other cells, in the order visited: on a cycle, the way round. A cell that is no root
    /// is among these in exactly one block.
    pub(crate) cells: &'a [Cell],
    pub(crate) shape: Shape,
}

/// The cases of Wilson's theorem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Bridge,
    Cycle,
    Theta0,
    /// Bipartite, and none of the above.
    Bipartite,
    /// With an odd cycle, and none of the above.
    NonBipartite,
}

#[derive(Clone, Debug)]
struct Span {
    head: Cell,
    cells: Range<u32>,
    shape: Shape,
}

/// What the search knows of a cell, and needs no longer once it has ended.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// From 1 at a root; 0 until visited.
    depth: u32,
    /// The least depth that an edge from the subtree reaches.
    low: u32,
    /// It may saturate, as only cycles and theta0 are told by their count of edges.
    edges_up: u8,
    closes_odd_cycle: bool,
}

impl Blocks {
    /// The blocks among the cells that are `inside` and connected to one of `roots`. A root that
    /// is outside, or connected to an earlier one, is skipped. Linear, and without recursion.
    pub(crate) fn new(
        board: &Board,
        roots: impl IntoIterator<Item = Cell>,
        inside: impl Fn(Cell) -> bool,
    ) -> Self {
        let Ok(blocks) = Self::new_within(board, roots, inside, &mut Unlimited);
        blocks
    }

    pub(crate) fn new_within<P: Poll>(
        board: &Board,
        roots: impl IntoIterator<Item = Cell>,
        inside: impl Fn(Cell) -> bool,
        poll: &mut P,
    ) -> Result<Self, P::Stop> {
        let cells = board.cell_count();
        let mut this = Self {
            order: Vec::with_capacity(cells),
            parents: Vec::with_capacity(cells),
            below_bridge: vec![false; cells],
            owned: Vec::with_capacity(cells),
            spans: Vec::new(),
        };
        let mut visits = Vec::with_capacity(cells);
        // First touching this much memory is itself slow.
        for _ in 0..cells {
            poll.tick()?;
            visits.push(Visit::default());
            this.parents.push(Cell::default());
        }
        // The path from the root: each cell, its next neighbour's index, and its place in `open`.
        let mut path: Vec<(Cell, u32, u32)> = Vec::with_capacity(cells);
        let mut open = Vec::with_capacity(cells);
        for root in roots {
            if visits[root].depth == 0 && inside(root) {
                this.enter(&mut visits, root, root);
                path.push((root, 0, 0));
            }
            while let Some((cell, tried, opened)) = path.last_mut() {
                poll.tick()?;
                let (cell, opened) = (*cell, *opened as usize);
                let Some(&next) = board.neighbours(cell).get(*tried as usize) else {
                    path.pop();
                    if cell != root && this.leave(&mut visits, cell) {
                        this.close(board, &visits, &open[opened..]);
                        open.truncate(opened);
                    }
                    continue;
                };
                *tried += 1;
                let depth = visits[next].depth;
                let visit = &mut visits[cell];
                if depth == 0 && inside(next) {
                    this.enter(&mut visits, next, cell);
                    path.push((next, 0, open.len() as u32));
                    open.push(next);
                } else if depth != 0 && depth < visit.depth {
                    visit.low = visit.low.min(depth);
                    visit.edges_up = visit.edges_up.saturating_add(1);
                    visit.closes_odd_cycle |= depth % 2 == visit.depth % 2;
                }
            }
        }
        Ok(this)
    }

    fn enter(&mut self, visits: &mut [Visit], cell: Cell, parent: Cell) {
        let depth = visits[parent].depth + 1;
        visits[cell] = Visit { depth, low: depth, ..Visit::default() };
        self.parents[cell] = parent;
        self.order.push(cell);
    }

    /// Whether the cell's parent cuts its subtree off from the rest.
    fn leave(&self, visits: &mut [Visit], cell: Cell) -> bool {
        let low = visits[cell].low;
        let above = &mut visits[self.parent(cell)];
        above.low = above.low.min(low);
        low >= above.depth
    }

    fn close(&mut self, board: &Board, visits: &[Visit], cells: &[Cell]) {
        let head = self.parent(cells[0]);
        let visits = || cells.iter().map(|&cell| &visits[cell]);
        let edges: usize = visits().map(|visit| usize::from(visit.edges_up)).sum();
        let shape = match (cells.len() + 1, edges) {
            (2, _) => Shape::Bridge,
            (size, edges) if size == edges => Shape::Cycle,
            (7, 8) if theta_layout(board, head, cells).is_some() => Shape::Theta0,
            _ if visits().any(|visit| visit.closes_odd_cycle) => Shape::NonBipartite,
            _ => Shape::Bipartite,
        };
        self.below_bridge[cells[0]] = shape == Shape::Bridge;
        let begin = self.owned.len() as u32;
        self.owned.extend_from_slice(cells);
        self.spans.push(Span { head, cells: begin..self.owned.len() as u32, shape });
    }

    /// The blocks, each before the one that owns its head: the farthest from the root first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = Block<'_>> + ExactSizeIterator {
        self.spans.iter().map(|span| Block {
            head: span.head,
            cells: &self.owned[span.cells.start as usize..span.cells.end as usize],
            shape: span.shape,
        })
    }

    /// The cells in the order visited. Each is followed by the rest of its subtree.
    pub(crate) fn order(&self) -> &[Cell] {
        &self.order
    }

    /// The cell from which a visited cell was reached. A root is its own parent.
    pub(crate) fn parent(&self, cell: Cell) -> Cell {
        self.parents[cell]
    }

    /// Whether the edge from the cell to its parent is a bridge.
    pub(crate) fn is_below_bridge(&self, cell: Cell) -> bool {
        self.below_bridge[cell]
    }
}

/// If a block of seven cells and eight edges is theta0, its cells as the named board has them: the
/// hexagon, and then the centre, which joins the first to the fourth.
pub(crate) fn theta_layout(board: &Board, head: Cell, cells: &[Cell]) -> Option<[Cell; 7]> {
    let all = || cells.iter().copied().chain([head]);
    // The head may have any number of neighbours outside the block, so they are never listed.
    let around = |cell| all().filter(move |&other| board.has_edge(cell, other));
    let mut hubs = all().filter(|&cell| around(cell).count() == 3);
    let (top, bottom) = (hubs.next()?, hubs.next()?);
    let centre = around(top).find(|&cell| board.has_edge(cell, bottom))?;
    let mut arms =
        around(top).filter(|&cell| cell != centre && cell != bottom).filter_map(|upper| {
            let lower = around(upper).find(|&cell| cell != top && board.has_edge(cell, bottom))?;
            Some((upper, lower))
        });
    let (right, left) = (arms.next()?, arms.next()?);
    Some([top, right.0, right.1, bottom, left.1, left.0, centre])
}
