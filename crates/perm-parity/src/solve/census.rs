//! How many positions lie at each distance from the goal, and which lie farthest.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_graph::{Budget, Limits, Ranked, Reason, Search, Space, Stats};

use super::SolveError;
use super::optimal::multi::{PushSpace, RankedPushes};
use super::space::{
    Arrangements, Labels, Packed, Packed16, Packed25, Packed64, PackedHeap, PackedSpace,
};
use super::work::lock;
use crate::{Error, Metric, Position, Puzzle};

/// What a hashed state costs beside itself: its parent, its slot, and their spare capacity.
const HASHING_BYTES: u128 = 12;
/// The nodes of the first layers that are hashed before a dense census that may not be finished.
const PREVIEW_NODES: u64 = 1 << 19;

/// The positions at each distance from a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    depths: Vec<u64>,
    deepest: Vec<Position>,
    is_complete: bool,
    gave_up: Option<Reason>,
    stats: Stats,
}

impl Census {
    /// The most positions of the last depth that are kept.
    pub const MAX_DEEPEST: usize = 100;

    /// The number of positions at each depth, from the goal's. Each is that of a whole layer.
    pub fn depths(&self) -> &[u64] {
        &self.depths
    }

    /// Their sum.
    pub fn total(&self) -> u64 {
        self.depths.iter().sum()
    }

    /// The positions of the last depth in order, or [`Census::MAX_DEEPEST`] of them.
    pub fn deepest(&self) -> &[Position] {
        &self.deepest
    }

    /// Whether every solvable position was counted.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The limit that came before the depth that was asked for.
    pub fn gave_up(&self) -> Option<Reason> {
        self.gave_up
    }

    /// What it spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Puzzle {
    /// Counts the positions at each distance from the goal, in time linear in their number.
    ///
    /// It takes two bits for every arrangement, or on a bipartite board for the solvable half, and
    /// all threads. Where that is smaller, or tokens or blanks repeat, it hashes the positions.
    ///
    /// ```
    /// use perm_parity::{Goal, Limits, Puzzle};
    ///
    /// let census = Puzzle::with_goal("2x2".parse()?, Goal::Last)?.census(&Limits::new())?;
    /// assert_eq!(census.depths(), [1, 2, 2, 2, 2, 2, 1]);
    /// assert_eq!(census.deepest()[0].to_string(), "0 3 2 1");
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`puzzle_graph::Error::TooLarge`] at once, inside [`Error::Search`], if the positions cannot
    /// fit the memory limit; [`Error::GaveUp`] at another limit; and as [`Puzzle::layers`].
    #[inline] // So that its searches are compiled only for programs that call it.
    pub fn census(&self, limits: &Limits) -> Result<Census, Error> {
        self.census_in(Metric::Single, limits)
    }

    /// As [`Puzzle::census`], with distances in `metric`.
    ///
    /// # Errors
    /// As there.
    #[inline]
    pub fn census_in(&self, metric: Metric, limits: &Limits) -> Result<Census, Error> {
        let plan = Plan::new(self, metric, None)?;
        let (states, bytes, limit) = (plan.states, plan.hashed_bytes, limits.memory_limit());
        let census = match plan.dense(limits) {
            Some(census) => census?,
            None if bytes > limit.into() => {
                return Err(puzzle_graph::Error::TooLarge { states, bytes, limit }.into());
            }
            None => plan.hashed(limits)?,
        };
        match census.gave_up {
            Some(reason) => Err(Error::GaveUp { reason, stats: census.stats }),
            None => Ok(census),
        }
    }

    /// The first layers of a census in `metric`, however many positions there are: down to
    /// `max_depth`, or as far as `limits` allow.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Limits, Metric, Puzzle};
    ///
    /// let puzzle = Puzzle::with_goal(Board::manda(), Goal::Last)?;
    /// let census = puzzle.layers(Metric::Single, Some(4), &Limits::new())?;
    /// assert_eq!((census.depths(), census.is_complete()), (&[1, 3, 12, 42, 136][..], false));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal is partial, the metric does not fit, or the board is too large to search.
    #[inline]
    pub fn layers(
        &self,
        metric: Metric,
        max_depth: Option<u32>,
        limits: &Limits,
    ) -> Result<Census, Error> {
        let (plan, budget) = (Plan::new(self, metric, max_depth)?, Budget::new(limits));
        // A dense census has no layers to show until it ends.
        let nodes = limits.node_limit().unwrap_or(u64::MAX);
        if nodes / 2 > PREVIEW_NODES && (max_depth.is_some() || plan.states <= nodes.into()) {
            let first = plan.hashed(&budget.limits().max_nodes(PREVIEW_NODES))?;
            if first.gave_up != Some(Reason::MaxNodes) {
                return Ok(first);
            }
            match plan.dense(&budget.limits()) {
                None | Some(Err(Error::Search(puzzle_graph::Error::TooLarge { .. }))) => {}
                Some(Err(Error::GaveUp { reason, .. })) => {
                    return Ok(Census { gave_up: Some(reason), stats: budget.stats(), ..first });
                }
                Some(census) => return Ok(Census { stats: budget.stats(), ..census? }),
            }
        }
        let census = plan.hashed(&budget.limits())?;
        Ok(Census { stats: budget.stats(), ..census })
    }
}

struct Plan<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    max_depth: Option<u32>,
    states: u128,
    hashed_bytes: u128,
    hashed: fn(&Self, &Limits) -> Result<Census, Error>,
}

impl<'a> Plan<'a> {
    #[inline]
    fn new(puzzle: &'a Puzzle, metric: Metric, max_depth: Option<u32>) -> Result<Self, Error> {
        puzzle.cost(&[], metric)?;
        let cells = puzzle.board().cell_count();
        let (state_bytes, hashed): (_, fn(&Self, &Limits) -> _) = match cells {
            _ if puzzle.is_partial() => return Err(SolveError::PartialGoal.into()),
            _ if cells <= Packed16::CELLS => (size_of::<Packed16>(), Self::packed::<Packed16>),
            _ if cells <= Packed25::CELLS => (size_of::<Packed25>(), Self::packed::<Packed25>),
            _ if cells <= Packed64::CELLS => (size_of::<Packed64>(), Self::packed::<Packed64>),
            _ if cells <= PackedHeap::CELLS => {
                (size_of::<PackedHeap>() + 2 * cells, Self::packed::<PackedHeap>)
            }
            _ => return Err(SolveError::TooLargeToSearch(cells).into()),
        };
        let states = puzzle.reachable_count().to_u128().unwrap_or(u128::MAX);
        let hashed_bytes = states.saturating_mul(state_bytes as u128 + HASHING_BYTES);
        Ok(Self { puzzle, metric, max_depth, states, hashed_bytes, hashed })
    }

    fn census(&self, depths: Vec<u64>, mut deepest: Vec<Position>, stats: Stats) -> Census {
        deepest.sort_unstable();
        let is_complete = u128::from(depths.iter().sum::<u64>()) == self.states;
        Census { depths, deepest, is_complete, gave_up: None, stats }
    }

    /// The census in two bits a rank, if that takes less than hashing.
    #[inline]
    fn dense(&self, limits: &Limits) -> Option<Result<Census, Error>> {
        let (puzzle, is_less) = (self.puzzle, |ranks: u128| ranks / 4 < self.hashed_bytes);
        Some(if self.metric == Metric::Multi {
            let space = RankedPushes::new(puzzle).filter(|space| is_less(space.count()))?;
            self.ranked(&space, space.goal(), &|rank| space.position(rank, puzzle), limits)
        } else {
            let space = Arrangements::new(puzzle).filter(|space| is_less(space.count()))?;
            self.ranked(&space, space.goal(), &|rank| space.position(rank, puzzle), limits)
        })
    }

    fn ranked<S: Ranked<Cost = u32> + Sync>(
        &self,
        space: &S,
        goal: S::State,
        position: &dyn Fn(u64) -> Result<Position, Error>,
        limits: &Limits,
    ) -> Result<Census, Error> {
        let search = Search::new(space, goal)
            .limits(limits.clone())
            .max_cost(self.max_depth.unwrap_or(u32::MAX));
        let counted = search.dense_census()?;
        let mut ranks = counted.deepest_ranks().unwrap_or_default().to_vec();
        // A wide layer was not listed, and takes a second pass.
        if ranks.is_empty() {
            let (last, least, bar) = (
                counted.depths().len() as u32 - 1,
                Mutex::new(Vec::new()),
                AtomicU64::new(u64::MAX),
            );
            search.dense_for_each(|rank, depth| {
                if depth == last && rank < bar.load(Relaxed) {
                    let mut least = lock(&least);
                    let at = least.partition_point(|&less| less < rank);
                    least.insert(at, rank);
                    if least.len() > Census::MAX_DEEPEST {
                        bar.store(least.pop().unwrap_or(u64::MAX), Relaxed);
                    }
                }
            })?;
            ranks.clone_from(&lock(&least));
        }
        let deepest =
            ranks.into_iter().take(Census::MAX_DEEPEST).map(position).collect::<Result<_, _>>()?;
        Ok(self.census(counted.depths().to_vec(), deepest, counted.stats()))
    }

    fn hashed(&self, limits: &Limits) -> Result<Census, Error> {
        (self.hashed)(self, limits)
    }

    fn packed<P: Packed>(&self, limits: &Limits) -> Result<Census, Error> {
        let slides = PackedSpace::<P>::fitting(self.puzzle.clone().into());
        let goal: P = Labels::new(self.puzzle.goal()).pack(self.puzzle.goal());
        if self.metric == Metric::Multi {
            self.walk(&PushSpace::new(self.puzzle)?, goal, &slides, limits)
        } else {
            self.walk(&slides, goal, &slides, limits)
        }
    }

    /// Keeps the layers that are whole when a limit comes.
    fn walk<P: Packed, S: Space<State = P, Cost = u32>>(
        &self,
        space: &S,
        goal: P,
        slides: &PackedSpace<P>,
        limits: &Limits,
    ) -> Result<Census, Error> {
        let budget = Budget::new(limits);
        let search = Search::new(space, goal.clone()).limits(budget.limits());
        // The count and the first states of the last two layers.
        let (mut depths, mut firsts, mut gave_up) = (vec![1], [Vec::new(), vec![goal]], None);
        for reached in search.max_cost(self.max_depth.unwrap_or(u32::MAX)).bfs_reach() {
            match reached {
                Ok(reached) if reached.cost == 0 => {}
                Ok(reached) => {
                    if reached.cost == depths.len() {
                        depths.push(0);
                        firsts = [std::mem::take(&mut firsts[1]), Vec::new()];
                    }
                    depths[reached.cost] += 1;
                    let has_room = firsts[1].len() < Census::MAX_DEEPEST;
                    firsts[1].extend(has_room.then_some(reached.state));
                }
                Err(puzzle_graph::Error::GaveUp { reason, .. }) => gave_up = Some(reason),
                Err(error) => return Err(error.into()),
            }
        }
        let is_cut = gave_up.is_some() && depths.len() > 1;
        depths.truncate(depths.len() - usize::from(is_cut));
        let deepest = firsts[usize::from(!is_cut)].iter().map(|state| slides.unpack(state));
        Ok(Census {
            gave_up,
            ..self.census(depths, deepest.collect::<Result<_, _>>()?, budget.stats())
        })
    }
}
