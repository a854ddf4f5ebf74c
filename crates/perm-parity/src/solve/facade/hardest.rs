//! The search for the hardest position of a puzzle.

use std::ops::ControlFlow::{self, Continue};

use puzzle_graph::{Budget, Limits, Stats};

use super::bound::distance_bound;
use super::{Method, Solver};
use crate::solvability::random::Random;
use crate::solvability::walk::RandomWalk;
use crate::solve::SolveError;
use crate::{Error, Position, Puzzle};

/// The positions that are solved together, on all threads.
const BATCH: usize = 8;
/// The least nodes that a try may take, and the share of all so far that it may take beyond them.
const LEAST_NODES: u64 = 1 << 12;
const SHARE: u64 = 16;
/// Up to so many positions, a census comes first.
const CENSUS_POSITIONS: u128 = 1 << 28;

/// The hardest position that a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hardest {
    position: Position,
    length: u64,
    is_deepest: bool,
    stats: Stats,
}

impl Hardest {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What its shortest solution costs, which is proven.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Whether a census has shown that no position is harder.
    pub fn is_deepest(&self) -> bool {
        self.is_deepest
    }

    /// What the search spent.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl Solver {
    /// The nodes of [`Solver::hardest`], unless nodes or time are limited.
    pub const DEFAULT_HARDEST_NODES: u64 = 1 << 30;

    /// The position with the longest shortest solution that can be found within `limits`. Running out
    /// of those is its normal end. `on_record` gets each that is harder than the last, until it breaks.
    ///
    /// A small puzzle gets a census. On any other it climbs from the goal: `seed` picks small changes
    /// to the hardest so far, those that move tokens farthest from home are solved optimally, and one
    /// that is no easier takes its place.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use perm_parity::{Goal, Limits, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Puzzle::with_goal("2x3".parse()?, Goal::Last)?);
    /// let hardest = solver.hardest(1, &Limits::new(), |_| ControlFlow::Continue(()))?;
    /// assert_eq!((hardest.length(), hardest.is_deepest()), (21, true));
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal is partial, the metric does not fit, or the board is too large to search.
    #[inline] // So that the census is compiled only for programs that call it.
    pub fn hardest(
        &self,
        seed: u64,
        limits: &Limits,
        mut on_record: impl FnMut(&Hardest) -> ControlFlow<()>,
    ) -> Result<Hardest, Error> {
        let (puzzle, mut limits) = (self.puzzle(), limits.clone());
        if puzzle.is_partial() {
            return Err(SolveError::PartialGoal.into());
        } else if limits.node_limit().is_none() && limits.time_limit().is_none() {
            limits = limits.max_nodes(Self::DEFAULT_HARDEST_NODES);
        }
        let budget = Budget::new(&limits);
        let affordable = limits.node_limit().map_or(u128::MAX, |nodes| (nodes / 8).into());
        if puzzle
            .reachable_count()
            .to_u128()
            .is_some_and(|all| all <= CENSUS_POSITIONS.min(affordable))
        {
            let half = limits
                .time_limit()
                .map_or(budget.limits(), |time| budget.limits().max_time(time / 2));
            if let Ok(census) = puzzle.census_in(self.metric, &half) {
                let position =
                    census.deepest()[Random::new(seed).below(census.deepest().len())].clone();
                let length = census.depths().len() as u64 - 1;
                let hardest = Hardest { position, length, is_deepest: true, stats: budget.stats() };
                let _ = on_record(&hardest);
                return Ok(hardest);
            }
        }
        self.climb(seed, &budget, &mut on_record)
    }

    fn climb(
        &self,
        seed: u64,
        budget: &Budget,
        on_record: &mut dyn FnMut(&Hardest) -> ControlFlow<()>,
    ) -> Result<Hardest, Error> {
        let mut prover = self.for_puzzle(self.puzzle().clone()).method(Method::Optimal);
        prover.is_bare = true;
        let (puzzle, mut random) = (self.puzzle(), Random::new(seed));
        let position = puzzle.goal().clone();
        let mut best = Hardest { position, length: 0, is_deepest: false, stats: Stats::default() };
        let mut is_wanted = true;
        // Even tries that generate no node count, so that a limit on nodes ends them.
        while is_wanted && budget.check().is_ok() && budget.meter().generate_many(1 << 12).is_ok() {
            let tries: Vec<_> =
                (0..BATCH).map(|_| harder(puzzle, &best.position, &mut random, budget)).collect();
            let (left, mut answers) = (budget.limits(), Vec::new());
            let nodes = (LEAST_NODES + budget.stats().generated / SHARE)
                .min(left.node_limit().unwrap_or(u64::MAX));
            prover.solve_each(&tries, &left.max_nodes(nodes), |answer| {
                answers.push(answer);
                Continue(())
            });
            for (position, answer) in tries.into_iter().zip(answers) {
                let length = match answer {
                    Ok(answer) => answer.cost().filter(|_| answer.is_optimal()),
                    Err(Error::GaveUp { .. }) => None,
                    Err(error) => return Err(error),
                };
                if let Some(length) = length.filter(|&length| length >= best.length && is_wanted) {
                    let is_record = length > best.length;
                    best = Hardest { position, length, is_deepest: false, stats: budget.stats() };
                    is_wanted = !is_record || on_record(&best).is_continue();
                }
            }
        }
        Ok(Hardest { stats: budget.stats(), ..best })
    }
}

/// Of a few solvable changes to `position`, the one whose tokens are farthest from home. A change is
/// a short walk, or one or two swaps.
fn harder(puzzle: &Puzzle, position: &Position, random: &mut Random, budget: &Budget) -> Position {
    let (cells, swaps) = (position.tokens().len(), random.below(3));
    let count = 1 << random.below(6);
    let change = |_| {
        let mut tokens = position.tokens().to_vec();
        (0..swaps).for_each(|_| tokens.swap(random.below(cells), random.below(cells)));
        let swapped = Position::new(tokens)
            .ok()
            .filter(|new| new != position && puzzle.require_solvable(new).is_ok());
        swapped.unwrap_or_else(|| {
            let mut walk = RandomWalk::new(puzzle.board(), position.clone());
            walk.walk(1 + random.below(8), random);
            walk.position().clone()
        })
    };
    let changes = (0..count).map(change);
    changes
        .max_by_key(|new| distance_bound(puzzle, new, &mut budget.meter()))
        .unwrap_or_else(|| position.clone())
}
