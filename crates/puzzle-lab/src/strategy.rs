use std::fmt::Debug;

use puzzle_graph::{Error, Heuristic, ReportOf, Reversible, Search, Space};
use puzzle_strategies::Algorithm;

/// A way to search any space. [`Algorithm`] is one, with all the published
/// strategies.
///
/// The runner counts and times all the searches that it makes under the limits of `search`.
/// An implementation may leave out the `Debug`, `Send` and `Sync` bounds that it has no use for.
///
/// ```
/// use puzzle_lab::SearchStrategy;
/// use puzzle_lab::puzzle_graph::{Error, Heuristic, ReportOf, Search, Space};
///
/// struct NarrowBeam;
///
/// impl SearchStrategy for NarrowBeam {
///     fn name(&self) -> String { "narrow-beam".into() }
///
///     fn run<S: Space, H: Heuristic<S>>(
///         &self,
///         search: &Search<S>,
///         is_goal: impl Fn(&S::State) -> bool,
///         heuristic: &H,
///     ) -> Result<ReportOf<S>, Error> {
///         search.beam_with(3, is_goal, heuristic)
///     }
/// }
/// ```
pub trait SearchStrategy {
    /// Its name in rows and plots, with its parameters after a colon. Strategies that differ
    /// only there are a family, and share a colour.
    fn name(&self) -> String;

    /// A factor that it promises: no solution with which it ends costs more than this times the
    /// least. A row that breaks the promise [fails](crate::Row::error), unless its heuristic is
    /// declared inadmissible.
    fn bound(&self) -> Option<f64> {
        None
    }

    /// Searches from the start of `search`, under its limits, for a state that passes `is_goal`.
    ///
    /// # Errors
    /// As any search. One that cannot do without [`SearchStrategy::run_to`] gives
    /// [`Error::NeedsGoalState`].
    fn run<S, H>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error>
    where
        S: Space<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync;

    /// Searches for one goal state in a space that can be searched backwards. Only a bidirectional
    /// strategy need implement this.
    ///
    /// `to_start` makes the estimate of the cost from the start to a state. That may build tables,
    /// so call it only if it is needed.
    ///
    /// # Errors
    /// As any search, or those of `to_start`.
    fn run_to<S, H>(
        &self,
        search: &Search<'_, S>,
        goal: &S::State,
        to_goal: &H,
        to_start: impl FnOnce() -> Result<H, Error>,
    ) -> Result<ReportOf<S>, Error>
    where
        S: Reversible<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        drop(to_start);
        self.run(search, |state| state == goal, to_goal)
    }
}

impl SearchStrategy for Algorithm {
    fn name(&self) -> String {
        self.to_string()
    }

    fn bound(&self) -> Option<f64> {
        Algorithm::bound(*self)
    }

    fn run<S, H>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error>
    where
        S: Space<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        Algorithm::run(*self, search, is_goal, heuristic)
    }

    fn run_to<S, H>(
        &self,
        search: &Search<'_, S>,
        goal: &S::State,
        to_goal: &H,
        to_start: impl FnOnce() -> Result<H, Error>,
    ) -> Result<ReportOf<S>, Error>
    where
        S: Reversible<State: Debug + Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send> + Sync,
    {
        let to_start = self.needs_estimate_to_start().then(to_start).transpose()?;
        Algorithm::run_to(*self, search, goal, to_goal, to_start.as_ref().unwrap_or(to_goal))
    }
}
