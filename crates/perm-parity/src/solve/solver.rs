use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use puzzle_graph::{Comparison, Limits, Stats, Strategy};

use super::optimal::Optimal;
use super::tables::{MAX_PATTERN, TableSettings};
use super::{Answer, Estimate, Method, TableEvent, batch};
use crate::{BLANK, Error, Position, Puzzle, Token};

/// Solves positions of one puzzle.
///
/// Build it once and share it: it keeps the tables that it makes, and any number of threads may
/// use it at a time. The moves for a position are the same on every run.
///
/// ```
/// use perm_parity::{Board, Goal, Limits, Method, Puzzle, Solver};
///
/// let puzzle = Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?;
/// let solver = Solver::new(puzzle).method(Method::Optimal);
/// let answer = solver.solve(&"0 8 7/6 5 4/3 2 1".parse()?, &Limits::new())?;
/// assert_eq!(answer.moves().unwrap().len(), 28);
/// assert!(answer.is_optimal());
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Solver {
    method: Option<Method>,
    pub(super) optimal: Optimal,
}

impl Solver {
    /// The most cells on which an optimal search is tried.
    pub const MAX_SEARCH_CELLS: usize = <super::space::Heap as super::space::Packed>::CELLS;

    /// The memory that finished tables may take unless told otherwise: 256 MiB.
    pub const DEFAULT_TABLE_MEMORY: u64 = TableSettings::DEFAULT_MEMORY;

    /// A solver by [`Method::Auto`]. Nothing is computed until it is needed.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Self {
        Self { method: None, optimal: Optimal::new(puzzle.into()) }
    }

    /// Sets the method. The default is [`Method::Auto`], or [`Method::Optimal`] once a strategy, an
    /// estimate or the size, place or partition of tables is given. Other methods ignore those.
    pub fn method(mut self, method: Method) -> Self {
        self.method = Some(method);
        self
    }

    pub(super) fn chosen_method(&self) -> Method {
        self.method.unwrap_or(if self.optimal.is_tuned() { Method::Optimal } else { Method::Auto })
    }

    /// Sets the strategy of [`Method::Optimal`]. The default is IDA\*, or A\* where blanks or tokens
    /// repeat or few positions are reachable. Weighted A\* and beams give up the promise of the
    /// fewest moves, and [`Answer::is_optimal`] tells whether it was kept.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.optimal.strategy = Some(strategy);
        self
    }

    /// Sets the estimate of [`Method::Optimal`]. The default is tables for IDA\* and whenever a
    /// setting for tables is given, and otherwise distances.
    pub fn estimate(mut self, estimate: Estimate) -> Self {
        self.optimal.estimate = Some(estimate);
        self
    }

    /// Limits the bytes of the finished tables. Building them also counts against the memory limit
    /// of the call that does it.
    ///
    /// Tables grow with the work. If a [directory](Solver::keep_tables) is set too, the first work
    /// that is not easy builds the largest that fit.
    pub fn table_memory(mut self, bytes: u64) -> Self {
        self.optimal.table_settings().memory = Some(bytes);
        self
    }

    /// Saves tables in this directory, and looks for them there. Otherwise no file is touched.
    pub fn keep_tables(mut self, directory: impl Into<PathBuf>) -> Self {
        self.optimal.table_settings().directory = Some(directory.into());
        self
    }

    /// Calls `listener` when a table is built, loaded, found faulty or cannot be saved.
    pub fn on_table_event(
        mut self,
        listener: impl Fn(&TableEvent) + Send + Sync + 'static,
    ) -> Self {
        self.optimal.table_settings().listener = Some(Arc::new(listener));
        self
    }

    /// Uses tables of these patterns of tokens, in place of the solver's own choice.
    ///
    /// # Errors
    /// [`Error::InvalidPartition`] unless tables serve this puzzle, each token is in exactly one
    /// pattern of at most 8, and there are at most 8 patterns (12 past 16 cells, 32 past 25).
    pub fn partition<P: AsRef<[Token]>>(
        mut self,
        patterns: impl IntoIterator<Item = P>,
    ) -> Result<Self, Error> {
        let invalid = |cause: String| Err(Error::InvalidPartition(cause));
        if !self.optimal.has_one_small_blank() || !self.puzzle().has_distinct_tokens() {
            return invalid("tables need one blank, distinct tokens and at most 64 cells".into());
        }
        let goal = self.puzzle().goal().tokens();
        let (mut sets, mut covered) = (Vec::new(), 0_u64);
        for pattern in patterns {
            let (pattern, before) = (pattern.as_ref(), covered);
            if !(1..=MAX_PATTERN).contains(&pattern.len()) {
                return invalid(format!(
                    "a pattern needs from 1 to {MAX_PATTERN} tokens, not {}",
                    pattern.len()
                ));
            }
            for &token in pattern {
                match goal.iter().position(|&other| other == token && token != BLANK) {
                    None => return invalid(format!("the goal has no token {token}")),
                    Some(cell) if covered >> cell & 1 == 1 => {
                        return invalid(format!("token {token} is given twice"));
                    }
                    Some(cell) => covered |= 1 << cell,
                }
            }
            sets.push(covered ^ before);
        }
        if let Some(cell) =
            (0..goal.len()).find(|&cell| goal[cell] != BLANK && covered >> cell & 1 == 0)
        {
            return invalid(format!("token {} is in no pattern", goal[cell]));
        }
        let most = TableSettings::max_patterns(goal.len());
        if sets.len() > most {
            return invalid(format!("this board takes at most {most} patterns"));
        }
        self.optimal.table_settings().patterns = Some(sets);
        Ok(self)
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.optimal.puzzle
    }

    /// Decides `start` and, if it is solvable, looks for moves.
    ///
    /// # Errors
    /// If `start` does not fit the puzzle, the board is too large to search optimally, or Lucas's
    /// method does not apply to it. Reaching a limit is no error: see [`Answer::gave_up`].
    #[allow(clippy::missing_panics_doc, reason = "a batch answers each of its positions")]
    pub fn solve(&self, start: &Position, limits: &Limits) -> Result<Answer, Error> {
        let mut only = None;
        self.solve_each(std::slice::from_ref(start), limits, |answer| {
            only = Some(answer);
            ControlFlow::Continue(())
        });
        only.expect("one position has one answer")
    }

    /// Solves many positions on all threads, and hands `receive` their answers in order, as they
    /// come, until it breaks.
    ///
    /// Nodes and time are limited for each position, and memory for all together. Knowing how many
    /// positions there are, this moves to larger tables sooner than single calls would.
    pub fn solve_each(
        &self,
        starts: &[Position],
        limits: &Limits,
        receive: impl FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send,
    ) {
        batch::solve(self, starts, limits, receive);
    }

    /// Runs each strategy on each position with this solver's estimate (distances, unless set),
    /// and checks that they agree. Tables are made before the clock starts.
    ///
    /// # Errors
    /// If a position does not fit the puzzle or is [unsolvable](Error::Unsolvable), the board is too
    /// large to search, or a limit stops the making of tables.
    pub fn compare(
        &self,
        strategies: &[Strategy],
        starts: &[Position],
        limits: &Limits,
    ) -> Result<Comparison<u32>, Error> {
        for start in starts {
            let verdict = self.puzzle().check(start)?;
            if !verdict.is_solvable() {
                return Err(Error::Unsolvable(verdict));
            }
        }
        let gear = &self.optimal.fixed_gear(limits)?;
        let prepared =
            starts.iter().try_for_each(|start| self.optimal.distances().prepare(start, limits));
        prepared.map_err(|reason| Error::GaveUp { reason, stats: Stats::default() })?;
        let solver = |&strategy: &Strategy| {
            puzzle_graph::Solver::new(strategy.to_string(), move |start, limits| {
                self.optimal.search(start, strategy, gear, limits)
            })
        };
        Ok(puzzle_graph::compare(
            &strategies.iter().map(solver).collect::<Vec<_>>(),
            starts,
            limits,
        )?)
    }
}
