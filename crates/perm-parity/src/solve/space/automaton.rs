//! Taylor and Korf's pruning (1993): the walks of one blank that an earlier walk makes needless.
//!
//! Of all walks with the same effect, IDA\* needs only the first: the shortest, and among those
//! the least in cell order. Any part of a first walk is a first walk too. So the short walks that
//! are not first can be forbidden everywhere, and an automaton spots them as they are made.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use ahash::{AHashMap, AHashSet, RandomState};
use puzzle_graph::{Budget, Limits, Meter, Outcome, Reason, Search, Trail, UnitFn};
use smallvec::SmallVec;

use super::{Packed, Packed25, Packed64, Slide};
use crate::solve::work::gave_up;
use crate::{Board, Cell, Error, Puzzle};

/// The cells of a walk, six bits each with the last lowest, below a leading 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Walk(u128);

impl Walk {
    const EMPTY: Self = Self(1);
    const MAX_MOVES: usize = 20;

    fn then(self, cell: Cell) -> Self {
        Self(self.0 << 6 | cell.index() as u128)
    }

    fn cells(self) -> u32 {
        self.0.ilog2() / 6
    }

    fn end(self) -> Cell {
        Cell::new(self.0 as usize % 64)
    }

    fn suffix(self, cells: u32) -> Self {
        let lead = 1 << (6 * cells);
        Self(lead | self.0 & (lead - 1))
    }

    /// From the longest, which is the walk itself.
    fn suffixes(self) -> impl Iterator<Item = Self> {
        (1..=self.cells()).rev().map(move |cells| self.suffix(cells))
    }

    /// The prefixes that are neither empty nor the whole.
    fn prefixes(self) -> impl Iterator<Item = Self> {
        (1..self.cells()).map(move |dropped| Self(self.0 >> (6 * dropped)))
    }
}

/// A position, with the first walk that reached it riding along unseen.
#[derive(Clone)]
struct Reached<P>(P, Walk);

impl<P: Eq> PartialEq for Reached<P> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<P: Eq> Eq for Reached<P> {}

impl<P: Hash> Hash for Reached<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// A trail is a range of `arcs`: its start times 256, plus its length.
#[derive(Clone, Debug)]
pub(crate) struct Automaton {
    arcs: Arc<[(Slide, Trail)]>,
    /// The trail of a blank that has not moved yet, by its cell.
    openings: Arc<[Trail]>,
}

impl Automaton {
    /// A larger one leaves the caches, and so slows each node by as much as it saves. The arcs must
    /// also fit a trail's 24 bits.
    pub(crate) const MAX_WALKS: u64 = 1 << 21;
    /// The most memory that a walk takes while it is examined.
    pub(crate) const BYTES_PER_WALK: u64 = 64;

    /// Whether a puzzle can have an automaton, and so tables too.
    pub(crate) fn serves(puzzle: &Puzzle) -> bool {
        puzzle.blank_count() == 1 && puzzle.board().cell_count() <= Packed64::CELLS
    }

    /// Examines the longest walks of which there are at most `walks`, and at least those of two
    /// moves, which go straight back. The board has at most 64 cells.
    pub(crate) fn new(board: &Board, walks: u64, limits: &Limits) -> Result<Self, Error> {
        let walks = walks.min(Self::MAX_WALKS);
        if walks * Self::BYTES_PER_WALK > limits.memory_limit() {
            return Err(gave_up(Reason::MaxMemory));
        }
        let (budget, moves) = (Budget::new(limits), affordable_moves(board, walks));
        let needless = if board.cell_count() <= Packed25::CELLS {
            needless_walks::<Packed25>(board, moves, &budget.limits())
        } else {
            needless_walks::<Packed64>(board, moves, &budget.limits())
        }?;
        let states = transitions(board, needless, &mut budget.meter()).map_err(gave_up)?;
        // Ranges count from 1, so that none is `Trail::START`.
        let (mut trails, mut first) = (Vec::new(), 1);
        for state in &states {
            trails.push(Trail((first << 8 | state.len()) as u32));
            first += state.len();
        }
        let arcs = states.iter().flatten().map(|&(step, next)| (step, trails[next as usize]));
        Ok(Self { arcs: arcs.collect(), openings: trails[..board.cell_count()].into() })
    }

    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&*self.arcs) as u64
    }

    /// The moves that may follow `trail`, each with its own. `blank` is asked only at the start.
    #[inline]
    pub(super) fn arcs(&self, trail: Trail, blank: impl FnOnce() -> usize) -> &[(Slide, Trail)] {
        let Trail(range) = if trail == Trail::START { self.openings[blank()] } else { trail };
        let first = (range >> 8) as usize - 1;
        &self.arcs[first..first + range as usize % 256]
    }
}

/// A state's moves, each with the number of the next state.
type State = SmallVec<[(Slide, u32); 3]>;

/// A state for each cell, and then for each longer beginning of a needless walk.
fn transitions(
    board: &Board,
    needless: Vec<Walk>,
    meter: &mut Meter,
) -> Result<Vec<State>, Reason> {
    let mut walks: Vec<_> = board.cells().map(|cell| Walk::EMPTY.then(cell)).collect();
    let mut numbers: AHashMap<_, _> = AHashMap::with_hasher(hasher());
    numbers.extend(walks.iter().copied().zip(0_u32..));
    for prefix in needless.iter().flat_map(|walk| walk.prefixes()) {
        meter.tick()?;
        numbers.entry(prefix).or_insert_with(|| {
            walks.push(prefix);
            walks.len() as u32 - 1
        });
    }
    let mut forbidden = AHashSet::with_hasher(hasher());
    forbidden.extend(needless);
    let after = |walk: Walk, cell: Cell| {
        let longer = Some(walk.then(cell))
            .filter(|longer| !longer.suffixes().any(|end| forbidden.contains(&end)))?;
        let step = Slide { from: cell.index() as u16, to: walk.end().index() as u16 };
        Some((step, *longer.suffixes().find_map(|end| numbers.get(&end))?))
    };
    let state = |&walk: &Walk| {
        meter.tick()?;
        Ok(board.neighbours(walk.end()).iter().filter_map(|&cell| after(walk, cell)).collect())
    };
    walks.iter().map(state).collect()
}

fn hasher() -> RandomState {
    RandomState::with_seeds(1, 2, 3, 4)
}

/// The walks are counted, not estimated, as a few cells of high degree can have most of them.
pub(super) fn affordable_moves(board: &Board, budget: u64) -> usize {
    let arcs: Vec<_> = board.edges().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    // By last move. Each arc lies beside its reverse.
    let mut walks = vec![1_u64; arcs.len()];
    let mut total = arcs.len() as u64;
    for moves in 2..=Walk::MAX_MOVES {
        let mut arriving = vec![0; board.cell_count()];
        arcs.iter().zip(&walks).for_each(|(&(_, to), count)| arriving[to] += count);
        walks = arcs
            .iter()
            .enumerate()
            .map(|(at, &(from, _))| arriving[from] - walks[at ^ 1])
            .collect();
        total += walks.iter().sum::<u64>();
        if total > budget {
            return (moves - 1).max(2);
        }
    }
    Walk::MAX_MOVES
}

/// The walks of up to `moves` moves that are not first, although all their parts are.
fn needless_walks<P: Packed + Copy>(
    board: &Board,
    moves: usize,
    limits: &Limits,
) -> Result<Vec<Walk>, Error> {
    let (mut first, tried) = (AHashSet::with_hasher(hasher()), RefCell::new(Vec::new()));
    let space = UnitFn::new(|&Reached(position, walk): &Reached<P>| {
        let tried = &tried;
        board.neighbours(walk.end()).iter().map(move |&cell| {
            tried.borrow_mut().push(walk.then(cell));
            Reached(position.slide(cell.index(), walk.end().index()), walk.then(cell))
        })
    });
    for cell in board.cells() {
        let mut labels: Vec<_> = (1..board.cell_count() as u16).collect();
        labels.insert(cell.index(), 0);
        // Breadth-first search meets each position by its first walk.
        let search = Search::new(&space, Reached(P::pack(&labels), Walk::EMPTY.then(cell)));
        let search = search.limits(limits.clone()).max_cost(moves);
        if let Outcome::GaveUp(stop) = search.bfs(|reached| !first.insert(reached.1))?.outcome()
            && stop.reason != Reason::MaxCost
        {
            return Err(gave_up(stop.reason));
        }
    }
    let mut needless = Vec::new();
    for walks in tried.take().chunks(1 << 14) {
        limits.check(Duration::ZERO).map_err(gave_up)?;
        let is_least = |walk: &&Walk| first.contains(&walk.suffix(walk.cells() - 1));
        needless.extend(walks.iter().filter(|walk| !first.contains(*walk)).filter(is_least));
    }
    Ok(needless)
}
