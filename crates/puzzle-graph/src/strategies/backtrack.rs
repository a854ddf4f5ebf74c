use std::fmt;
use std::iter::FusedIterator;

use super::depth_first::Route;
use crate::Meter;
use crate::parts::Halt;
use crate::{Cost, Error, Path, PathOf, Search, Space, Stats};

impl<'a, S: Space> Search<'a, S> {
    /// Depth-first backtracking: every path from a start to a goal that repeats no state, lazily
    /// and in the order of the moves. A path ends at the first goal that it meets.
    ///
    /// Memory is linear in the depth; time is linear in the number of paths tried.
    ///
    /// ```
    /// use puzzle_graph::{Search, UnitFn};
    ///
    /// let stairs = UnitFn::new(|&n: &u32| [n + 1, n + 2].into_iter().filter(|&next| next <= 4));
    /// let ways: Result<Vec<_>, _> = Search::new(&stairs, 0).backtrack(|&n| n == 4).collect();
    /// assert_eq!(ways?.len(), 5);
    /// # Ok::<(), puzzle_graph::Error>(())
    /// ```
    pub fn backtrack<'g>(&self, is_goal: impl FnMut(&S::State) -> bool + 'g) -> Paths<'g, S>
    where
        'a: 'g,
    {
        Paths::new(self, Box::new(is_goal))
    }
}

type GoalTest<'a, S> = Box<dyn FnMut(&<S as Space>::State) -> bool + 'a>;

/// An iterator over paths, from [`Search::backtrack`].
///
/// If a limit or an invalid cost stops it, its last item is that error. It holds the goal test,
/// which need not be `Send`, and so stays on its thread.
#[must_use = "iterators are lazy"]
pub struct Paths<'a, S: Space> {
    space: &'a S,
    is_goal: GoalTest<'a, S>,
    max_cost: S::Cost,
    meter: Meter,
    /// Why the search cannot begin.
    refusal: Option<Error>,
    /// In reverse, as are the pending moves.
    starts: Vec<S::State>,
    /// Each with the index on the route of the state that it leaves, and the cost after it.
    pending: Vec<(usize, S::Move, S::Cost)>,
    route: Route<'a, S>,
    moves: Vec<S::Move>,
}

impl<'a, S: Space> Paths<'a, S> {
    fn new(search: &Search<'a, S>, is_goal: GoalTest<'a, S>) -> Self {
        let mut seen = hashbrown::HashSet::with_hasher(crate::parts::HASHER);
        let mut starts: Vec<_> =
            search.starts.iter().filter(|&start| seen.insert(start)).cloned().collect();
        starts.reverse();
        Self {
            space: search.space,
            is_goal,
            max_cost: search.max_cost,
            meter: search.unchecked_meter(),
            refusal: search.validate().err(),
            starts,
            pending: Vec::new(),
            route: Route::new(search.space),
            moves: Vec::new(),
        }
    }

    /// What the enumeration has spent so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }

    fn advance(&mut self) -> Result<Option<PathOf<S>>, Halt> {
        self.refusal.take().map_or(Ok(()), Err)?;
        loop {
            let (depth, state, cost) = if let Some((from, step, cost)) = self.pending.pop() {
                self.meter.generate()?;
                self.moves.truncate(from);
                self.meter.push(&mut self.moves, step.clone())?;
                (from + 1, self.space.apply(&self.route.states[from], step), cost)
            } else if let Some(start) = self.starts.pop() {
                self.moves.clear();
                (0, start, S::Cost::ZERO)
            } else {
                return Ok(None);
            };
            self.route.truncate(depth, true, &mut self.meter);
            self.meter.claim(self.space.heap_bytes(&state))?;
            if !self.route.push(state, true, &mut self.meter)? {
                continue;
            }
            self.meter.stored = self.meter.stored.max(depth as u64 + 1);
            if (self.is_goal)(&self.route.states[depth]) {
                let (states, moves) = (self.route.states.clone(), self.moves.clone());
                return Ok(Some(Path { states, moves, cost }));
            }
            self.expand(depth, cost)?;
        }
    }

    fn expand(&mut self, depth: usize, cost: S::Cost) -> Result<(), Halt> {
        self.meter.expand()?;
        let (state, first) = (&self.route.states[depth], self.pending.len());
        for step in self.space.moves(state) {
            let cost = crate::parts::add(cost, self.space.cost(state, &step))?;
            if cost <= self.max_cost {
                self.meter.push(&mut self.pending, (depth, step, cost))?;
            }
        }
        self.pending[first..].reverse();
        Ok(())
    }
}

impl<S: Space> Iterator for Paths<'_, S> {
    type Item = Result<PathOf<S>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance().map_err(|halt| {
            self.starts.clear();
            self.pending.clear();
            halt.into_error(&self.meter)
        });
        next.transpose()
    }
}

impl<S: Space> FusedIterator for Paths<'_, S> {}

impl<S: Space> fmt::Debug for Paths<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Paths").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
