//! The positions of one blank and distinct tokens, numbered for a census in two bits each.

use puzzle_graph::{Block, Ranked, Space};

use super::lehmer::{self, Code, FACTORIALS};
use super::{Labels, Packed25, Packing, Slide};
use crate::{Board, Cell, Error, Position, Puzzle};

/// A pass that changes ranks alike in runs this long is made a run at a time.
const LONG_RUN: u64 = 8;

/// Arrangements, ranked by the blank's cell and then by the order of the tokens.
///
/// Cells are numbered along a path where the board has one. A move along it keeps the order, and so
/// takes a whole block of ranks to another place at once.
#[derive(Debug)]
pub(crate) struct Arrangements {
    goal: Packed25,
    /// The board's cells, in the order in which they are numbered here.
    path: Vec<Cell>,
    /// By the blank's cell.
    moves: Vec<Moves>,
    /// The orders that are ranked for each cell of the blank.
    orders: u64,
    /// On a bipartite board the blank's cell fixes the order's parity, so only that half is ranked.
    /// These are the cells where it is odd.
    odd_cells: Option<u32>,
}

/// The moves into one cell.
#[derive(Debug, Default)]
struct Moves {
    /// The cells from which a token passes no other.
    keeping_order: Vec<usize>,
    in_runs: Vec<Pass>,
    one_by_one: Vec<Pass>,
}

/// A move from `cell` that takes a token from one place in the order to another.
#[derive(Clone, Copy, Debug)]
struct Pass {
    cell: usize,
    left: usize,
    taken: usize,
    /// It adds the same to each of this many ranks in a row, as they differ only in later places.
    run: u64,
}

impl Arrangements {
    /// `None` unless the puzzle has one blank, distinct tokens and at most 20 cells.
    pub(crate) fn new(puzzle: &Puzzle) -> Option<Self> {
        let (board, cells) = (puzzle.board(), puzzle.board().cell_count());
        if cells > lehmer::MAX_LEN || puzzle.blank_count() > 1 || !puzzle.has_distinct_tokens() {
            return None;
        }
        let path =
            board.cells().map(|first| walk(board, first)).min_by_key(|path| passes(board, path))?;
        let labels: Vec<_> = Labels::new(puzzle.goal()).of_cells(puzzle.goal()).collect();
        let labels: Vec<_> = path.iter().map(|&cell| labels[cell] as u16).collect();
        let odd_cells = odd_cells(board, &path, &labels).filter(|_| cells > 2);
        let halving = u32::from(odd_cells.is_some());
        let into = |blank: usize| {
            let mut moves = Moves::default();
            for cell in (0..cells).filter(|&cell| board.has_edge(path[cell], path[blank])) {
                let (left, taken) =
                    if cell < blank { (cell, blank - 1) } else { (cell - 1, blank) };
                let run = FACTORIALS[cells - 2 - left.max(taken)] >> halving;
                match (Pass { cell, left, taken, run }) {
                    _ if left == taken => moves.keeping_order.push(cell),
                    pass if run >= LONG_RUN => moves.in_runs.push(pass),
                    pass => moves.one_by_one.push(pass),
                }
            }
            moves
        };
        let (moves, orders) = ((0..cells).map(into).collect(), FACTORIALS[cells - 1] >> halving);
        Some(Self { goal: Packed25::pack(&labels), path, moves, orders, odd_cells })
    }

    pub(crate) fn goal(&self) -> Packed25 {
        self.goal
    }

    /// The position with this rank, of the puzzle that the space was made for.
    pub(crate) fn position(&self, rank: u64, puzzle: &Puzzle) -> Result<Position, Error> {
        let (state, labels) = (self.unrank(rank), Labels::new(puzzle.goal()));
        let mut tokens = vec![0; self.path.len()];
        for (at, &cell) in self.path.iter().enumerate() {
            tokens[cell] = labels.tokens()[state.label(at)];
        }
        Ok(Position::new(tokens)?)
    }

    /// The order of the tokens at this rank among those of the blank's cell.
    #[inline]
    fn code(&self, blank: usize, order: u64) -> Code {
        match self.odd_cells {
            Some(odd) => Code::with_parity(order, self.moves.len() - 1, odd >> blank & 1 == 1),
            None => Code::new(order, self.moves.len() - 1),
        }
    }

    #[inline]
    fn rank_of(&self, blank: usize, order: u64) -> u64 {
        blank as u64 * self.orders + (order >> u32::from(self.odd_cells.is_some()))
    }

    /// Makes every move from `run`, whose ranks all have the blank on one cell.
    #[inline(always)]
    fn expand(&self, blank: usize, run: Run, visit: &mut impl FnMut(Block, u32)) {
        let (moves, origin) = (&self.moves[blank], blank as u64 * self.orders);
        for &cell in &moves.keeping_order {
            run.visit_at(cell as u64 * self.orders + run.first - origin, visit);
        }
        let after =
            |code: &Code, pass: &Pass| self.rank_of(pass.cell, code.shifted(pass.left, pass.taken));
        for pass in &moves.in_runs {
            let mut rest = Some(run);
            while let Some(run) = rest {
                let order = run.first - origin;
                let (alike, others) = run.split(pass.run - order % pass.run);
                alike.visit_at(after(&self.code(blank, order), pass), visit);
                rest = others;
            }
        }
        let mut rest = Some(run).filter(|_| !moves.one_by_one.is_empty());
        while let Some(run) = rest {
            let code = self.code(blank, run.first - origin);
            moves.one_by_one.iter().for_each(|pass| visit(Block::of(after(&code, pass)), 1));
            rest = run.split(1).1;
        }
    }
}

/// Some of the 32 ranks from `first` on, which is one of them.
#[derive(Clone, Copy)]
struct Run {
    first: u64,
    members: u64,
}

impl Run {
    #[inline]
    fn new(origin: u64, members: u64) -> Option<Self> {
        let skipped = (members != 0).then(|| members.trailing_zeros())?;
        Some(Self { first: origin + u64::from(skipped), members: members >> skipped })
    }

    /// The members among the first `len` ranks, and the others.
    #[inline]
    fn split(self, len: u64) -> (Self, Option<Self>) {
        let near = self.members & ((1 << len.min(Block::LEN)) - 1);
        (Self { members: near, ..self }, Self::new(self.first, self.members ^ near))
    }

    /// Visits the same members, counted from another first rank.
    #[inline(always)]
    fn visit_at(self, first: u64, visit: &mut impl FnMut(Block, u32)) {
        let (index, members) = (first / Block::LEN, self.members << (first % Block::LEN));
        visit(Block { index, members: members as u32 }, 1);
        if members >> Block::LEN != 0 {
            visit(Block { index: index + 1, members: (members >> Block::LEN) as u32 }, 1);
        }
    }
}

/// All cells, each a neighbour of the one before where that can be, and as near to `first` as can be.
fn walk(board: &Board, first: Cell) -> Vec<Cell> {
    let (distances, mut path) = (board.distances_from([first]), vec![first]);
    loop {
        let is_open = |cell: &Cell| !path.contains(cell);
        let exits = |cell| board.neighbours(cell).iter().filter(|next| is_open(next)).count();
        let is_jump = |cell| !board.has_edge(path[path.len() - 1], cell);
        match board
            .cells()
            .filter(is_open)
            .min_by_key(|&cell| (is_jump(cell), distances[cell], exits(cell)))
        {
            Some(next) => path.push(next),
            None => return path,
        }
    }
}

/// The edges whose moves pass other tokens, with the cells numbered along `path`, and how many
/// tokens they pass in all.
fn passes(board: &Board, path: &[Cell]) -> (usize, usize) {
    let number = |cell| path.iter().take_while(|&&other| other != cell).count();
    let passed = board.edges().map(|(a, b)| number(a).abs_diff(number(b)) - 1);
    passed.fold((0, 0), |(edges, all), passed| (edges + usize::from(passed > 0), all + passed))
}

/// A move of the blank from place a to place b passes |a − b| − 1 tokens. So on a bipartite board
/// the order's parity, plus the blank's place, plus its colour, never changes.
fn odd_cells(board: &Board, path: &[Cell], goal: &[u16]) -> Option<u32> {
    let home = goal.iter().position(|&label| label == 0)?;
    let distances = board.distances_from([path[home]]);
    if board.edges().any(|(a, b)| distances[a] == distances[b] && distances[a] != u32::MAX) {
        return None;
    }
    let tokens: Vec<_> = goal.iter().filter(|&&label| label != 0).collect();
    let at_home = crate::inversions(&tokens) as usize + home;
    let parity = |place: usize| (at_home + place + distances[path[place]] as usize % 2) as u32 % 2;
    Some((0..path.len()).map(|place| parity(place) << place).sum())
}

impl Space for Arrangements {
    type State = Packed25;
    type Move = Slide;
    type Cost = u32;

    fn moves(&self, state: &Packed25) -> impl Iterator<Item = Slide> {
        let to = state.blanks().next().unwrap_or(0);
        let Moves { keeping_order, in_runs, one_by_one } = &self.moves[to];
        let cells = in_runs.iter().chain(one_by_one).map(|pass| &pass.cell).chain(keeping_order);
        cells.map(move |&from| Slide { from: from as u16, to: to as u16 })
    }

    fn apply(&self, state: &Packed25, step: Slide) -> Packed25 {
        state.slide(step.from.into(), step.to.into())
    }

    fn cost(&self, _: &Packed25, _: &Slide) -> u32 {
        1
    }
}

impl Ranked for Arrangements {
    fn count(&self) -> u128 {
        (self.orders * self.moves.len() as u64).into()
    }

    fn rank(&self, state: &Packed25) -> u64 {
        let labels = (0..self.moves.len()).map(|cell| state.label(cell));
        let order = lehmer::rank(&labels.filter(|&label| label != 0).collect::<Vec<_>>());
        self.rank_of(state.blanks().next().unwrap_or(0), order)
    }

    fn unrank(&self, rank: u64) -> Packed25 {
        let blank = (rank / self.orders) as usize;
        let items = self.code(blank, rank % self.orders).items();
        let mut labels: Vec<_> = items.into_iter().map(|item| item as u16 + 1).collect();
        labels.insert(blank, 0);
        Packed25::pack(&labels)
    }

    #[inline(always)]
    fn successor_blocks(&self, block: Block, mut visit: impl FnMut(Block, u32)) {
        let mut rest = Run::new(block.index * Block::LEN, block.members.into());
        while let Some(run) = rest {
            let (alike, others) = run.split(self.orders - run.first % self.orders);
            self.expand((run.first / self.orders) as usize, alike, &mut visit);
            rest = others;
        }
    }
}
