use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use puzzle_graph::{Limits, Strategy};

use super::{Answer, Method, batch};
use crate::solve::optimal::multi::{self, PushSearch, WalkingDistance};
use crate::solve::optimal::{Engine, Estimate, OtherStrategies};
use crate::solve::space::{Packed, PackedHeap};
use crate::{Error, Metric, Position, Puzzle};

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
    pub(super) metric: Metric,
    /// Set with [`Metric::Multi`], so that only programs that name a metric compile its searches.
    pub(super) push_search: Option<PushSearch>,
    /// Whether an optimal search that gives up goes without `quick`, as its caller has run that.
    pub(super) is_bare: bool,
    pub(super) engine: Engine,
    pub(super) walking_distance: OnceLock<Result<WalkingDistance, Error>>,
}

impl Solver {
    /// The most cells on which an optimal search is tried.
    pub const MAX_SEARCH_CELLS: usize = PackedHeap::CELLS;

    /// A solver by [`Method::Auto`]. Nothing is computed until it is needed.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Self {
        Self {
            method: None,
            metric: Metric::Single,
            push_search: None,
            is_bare: false,
            engine: Engine::new(puzzle.into()),
            walking_distance: OnceLock::new(),
        }
    }

    /// Sets the method. The default is [`Method::Auto`], or [`Method::Optimal`] once a strategy, an
    /// estimate or the size, place or partition of tables is given. Other methods ignore those.
    pub fn method(mut self, method: Method) -> Self {
        self.method = Some(method);
        self
    }

    /// Sets what counts as one move in [`Answer::cost`] and [`Answer::lower_bound`], and so what an
    /// optimal solution has fewest of. The moves themselves stay single ones.
    ///
    /// [`Metric::Multi`] has an estimate of its own, and ignores all settings for tables. Each solve
    /// then fails unless the puzzle is a rectangle with one blank.
    #[inline]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metric = metric;
        self.push_search = (metric == Metric::Multi).then_some(multi::search);
        self
    }

    /// A solver of another puzzle, with these settings.
    pub(super) fn for_puzzle(&self, puzzle: Puzzle) -> Self {
        Self {
            engine: self.engine.for_puzzle(puzzle.into()),
            walking_distance: OnceLock::new(),
            ..*self
        }
    }

    pub(super) fn chosen_method(&self) -> Method {
        self.method.unwrap_or(if self.engine.is_tuned() { Method::Optimal } else { Method::Auto })
    }

    /// Sets the strategy of [`Method::Optimal`]. By default a solver runs IDA\* whose large iterations
    /// look ahead; or where there are several blanks, many look-alikes or few positions, A\* and then
    /// IDA\* if the memory runs out. A strategy that is set runs alone. Weighted A\* and beams give up
    /// the promise of the fewest moves, and [`Answer::is_optimal`] tells whether it was kept.
    #[inline] // See `OtherStrategies`.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.engine.other_strategies = OtherStrategies::compiled();
        self.engine.strategy = Some(strategy);
        self
    }

    /// Sets the estimate of [`Method::Optimal`]. The default is tables for IDA\* and whenever a
    /// setting for tables is given, and otherwise distances.
    pub fn estimate(mut self, estimate: Estimate) -> Self {
        self.engine.estimate = Some(estimate);
        self
    }

    /// The puzzle that it solves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.engine.puzzle
    }

    /// Decides `start` and, if it is solvable, looks for moves within `limits`. [`Solver`] has an
    /// example.
    ///
    /// # Errors
    /// If `start` does not fit the puzzle, the board is too large to search optimally, or Lucas's
    /// method does not apply to it. Reaching a limit is no error, but [`Answer::gave_up`], unless
    /// the board is so large that the limit [stops the decision](Puzzle::check_within).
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
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use perm_parity::{Goal, Limits, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Puzzle::with_goal("2x3".parse()?, Goal::Last)?);
    /// let starts = ["4 5 0/1 2 3".parse()?, "2 1 3/4 5 0".parse()?];
    /// let mut costs = Vec::new();
    /// solver.solve_each(&starts, &Limits::new(), |answer| {
    ///     costs.push(answer.map(|answer| answer.cost()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(costs, [Ok(Some(21)), Ok(None)]);
    /// # Ok::<(), perm_parity::Error>(())
    /// ```
    pub fn solve_each(
        &self,
        starts: &[Position],
        limits: &Limits,
        mut receive: impl FnMut(Result<Answer, Error>) -> ControlFlow<()> + Send,
    ) {
        batch::solve(self, starts, limits, &mut receive);
    }
}
