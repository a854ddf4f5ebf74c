//! Scrambles of a given difficulty.
//!
//! They depend on the seed and on true distances alone, never on which shortest solution a search
//! happens to find, so that a seed can keep its positions in every version.

use puzzle_graph::{Budget, Limits, Reason, Search, UnitFn};

use crate::solvability::random::Random;
use crate::solvability::walk::RandomWalk;
use crate::solve::SolveError;
use crate::{Error, Method, Position, Puzzle, Solver};

/// Where all solvable positions together have at most so many cells, they are listed.
const LISTED_CELLS: u128 = 1 << 21;
/// After so many walks in a row that come no nearer to the depth, a climb has failed.
const PATIENCE: usize = 2_000;
/// A failed walk lets the next be longer by up to this much, to get off a local maximum.
const MOST_EXTRA_MOVES: usize = 12;
/// A longer walk is no likelier to end far away.
const LONGEST_WALK: usize = 1 << 16;

/// The iterator of [`Puzzle::scrambles_at_depth`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct DepthScrambles {
    solver: Solver,
    depth: usize,
    limits: Limits,
    random: Random,
    /// Every position of the depth, in order, once they are known.
    layer: Option<Vec<Position>>,
}

impl Puzzle {
    /// Random positions whose shortest solution has exactly `depth` moves. The iterator is empty if
    /// it is proven that there is none, and otherwise endless. A seed always gives the same ones.
    ///
    /// On a puzzle as small as 3x3 all are equally likely. On others each takes a few dozen optimal
    /// searches, within `limits`; where those are too slow, see [`Puzzle::walk_scrambles`].
    ///
    /// An item is [`Error::GaveUp`] at a limit, or with [`Reason::MaxCost`] if thousands of walks
    /// come no nearer to the depth; it is an error too for a partial goal, and on a board
    /// [too large to search](Solver::MAX_SEARCH_CELLS).
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Limits, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal(Board::rectangle(4, 4)?, Goal::Last)?;
    /// let start = puzzle.scrambles_at_depth(20, 1, &Limits::new()).next().unwrap()?;
    /// let answer = Solver::new(puzzle).solve(&start, &Limits::new())?;
    /// assert_eq!(answer.moves().unwrap().len(), 20);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn scrambles_at_depth(&self, depth: usize, seed: u64, limits: &Limits) -> DepthScrambles {
        DepthScrambles {
            solver: Solver::new(self.clone()).method(Method::Optimal),
            depth,
            limits: limits.clone(),
            random: Random::new(seed),
            layer: None,
        }
    }
}

// Inline, so that their searches are compiled only for programs that call them.
impl DepthScrambles {
    #[inline]
    fn draw(&mut self) -> Result<Option<Position>, Error> {
        if self.solver.puzzle().is_partial() {
            return Err(SolveError::PartialGoal.into());
        }
        let budget = Budget::new(&self.limits);
        if self.layer.is_none() {
            let puzzle = self.solver.puzzle();
            let positions = puzzle.reachable_count().to_u128().unwrap_or(u128::MAX);
            let is_small = positions <= LISTED_CELLS / puzzle.board().cell_count() as u128;
            if !is_small && let Some(found) = self.climb(&budget)? {
                return Ok(Some(found));
            }
            let is_empty = !is_small && self.is_past_radius(&budget)?;
            self.layer = Some(if is_empty { Vec::new() } else { self.list(&budget)? });
        }
        let layer = self.layer.as_deref().unwrap_or_default();
        Ok(layer.get(self.random.below(layer.len())).cloned())
    }

    /// Walks on from the position that is nearest to the depth so far, by as many moves as it lacks.
    fn climb(&mut self, budget: &Budget) -> Result<Option<Position>, Error> {
        let puzzle = self.solver.puzzle();
        let (mut position, mut gap, mut failures) = (puzzle.goal().clone(), self.depth, 0);
        while gap > 0 && failures < PATIENCE {
            let extra = self.random.below(failures.min(MOST_EXTRA_MOVES) + 1);
            let mut walk = RandomWalk::new(puzzle.board(), position.clone());
            walk.walk(gap.min(LONGEST_WALK) + extra, &mut self.random);
            let answer = self.solver.solve(walk.position(), &budget.limits())?;
            if let Some(reason) = answer.gave_up() {
                return Err(Error::GaveUp { reason, stats: budget.stats() });
            }
            let new_gap = self.depth.abs_diff(answer.moves().map_or(0, <[_]>::len));
            failures = if new_gap < gap { 0 } else { failures + 1 };
            if new_gap <= gap {
                (position, gap) = (walk.position().clone(), new_gap);
            }
        }
        Ok((gap == 0).then_some(position))
    }

    #[inline]
    fn is_past_radius(&self, budget: &Budget) -> Result<bool, Error> {
        match self.solver.puzzle().census(&budget.limits()) {
            Err(Error::Search(puzzle_graph::Error::TooLarge { .. })) => {
                Err(Error::GaveUp { reason: Reason::MaxCost, stats: budget.stats() })
            }
            census => Ok(self.depth >= census?.depths().len()),
        }
    }

    #[inline]
    fn list(&self, budget: &Budget) -> Result<Vec<Position>, Error> {
        let puzzle = self.solver.puzzle();
        let (board, depth) = (puzzle.board(), self.depth);
        let positions = UnitFn::new(|position: &Position| {
            let after = |step| {
                let mut next = position.clone();
                next.apply(board, step).ok().map(|_| next)
            };
            position.moves(board).filter_map(after).collect::<Vec<_>>()
        });
        let search = Search::new(&positions, puzzle.goal().clone()).limits(budget.limits());
        let distances = search.max_cost(depth).distances()?;
        let layer = distances.iter().filter(|&(_, distance)| distance == depth);
        let mut layer: Vec<_> = layer.map(|(position, _)| position.clone()).collect();
        layer.sort_unstable();
        Ok(layer)
    }
}

impl Iterator for DepthScrambles {
    type Item = Result<Position, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.draw().transpose()
    }
}
