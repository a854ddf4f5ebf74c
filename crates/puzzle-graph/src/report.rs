use std::ops::AddAssign;
use std::time::Duration;

use crate::{Cost, Path, Reason, Space};

/// The [`Report`] of a search in the space `S`.
pub type ReportOf<S> = Report<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;

/// How a search ended, and what it spent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report<State, Move, C> {
    pub(crate) outcome: Outcome<State, Move, C>,
    pub(crate) lower_bound: C,
    pub(crate) stats: Stats,
    pub(crate) ignored_heuristic: bool,
    pub(crate) cut_off: Option<Reason>,
}

impl<State, Move, C: Copy + PartialOrd> Report<State, Move, C> {
    /// How the search ended.
    pub fn outcome(&self) -> &Outcome<State, Move, C> {
        &self.outcome
    }

    /// How the search ended, by value.
    pub fn into_outcome(self) -> Outcome<State, Move, C> {
        self.outcome
    }

    /// The path to a goal, if one was found.
    pub fn solution(&self) -> Option<&Path<State, Move, C>> {
        match &self.outcome {
            Outcome::Found(path) => Some(path),
            _ => None,
        }
    }

    /// Whether a solution was found and none is cheaper, given an admissible estimate.
    pub fn is_optimal(&self) -> bool {
        self.solution().is_some_and(|path| path.cost <= self.lower_bound)
    }

    /// No solution costs less than this, given an admissible estimate.
    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// What ended the search early. Unlike [`GaveUp::reason`], this is also set if a limit stopped
    /// it with a solution that it might have bettered.
    pub fn cut_off(&self) -> Option<Reason> {
        self.cut_off
    }

    /// Withdraws the lower bound, and so any claim of "optimal", unless the estimate that it rests
    /// on [is admissible](crate::Heuristic::is_admissible).
    pub fn proven_if(mut self, is_admissible: bool) -> Self
    where
        C: Cost,
    {
        match &mut self.outcome {
            _ if is_admissible => {}
            Outcome::NoSolution => {}
            Outcome::Found(_) => self.lower_bound = C::ZERO,
            Outcome::GaveUp(why) => (self.lower_bound, why.lower_bound) = (C::ZERO, C::ZERO),
        }
        self
    }

    /// The search's counters.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Whether a strategy that was named at run time had no use for the heuristic it was given.
    pub fn ignored_heuristic(&self) -> bool {
        self.ignored_heuristic
    }

    /// Sets [`Report::ignored_heuristic`].
    pub fn with_ignored_heuristic(self, ignored_heuristic: bool) -> Self {
        Self { ignored_heuristic, ..self }
    }

    /// Sets [`GaveUp::most_promising`]. `path` is called only if the search gave up.
    pub fn with_most_promising(
        mut self,
        path: impl FnOnce() -> Option<Path<State, Move, C>>,
    ) -> Self {
        if let Outcome::GaveUp(GaveUp { most_promising: empty @ None, .. }) = &mut self.outcome {
            *empty = path();
        }
        self
    }

    /// Converts the states and the moves of the report's path: to unpack them, say.
    pub fn map<T, M>(
        self,
        state: impl FnMut(State) -> T,
        step: impl FnMut(Move) -> M,
    ) -> Report<T, M, C> {
        let Self { outcome, lower_bound, stats, ignored_heuristic, cut_off } = self;
        let convert = |Path { states, moves, cost }: Path<State, Move, C>| Path {
            states: states.into_iter().map(state).collect(),
            moves: moves.into_iter().map(step).collect(),
            cost,
        };
        let outcome = match outcome {
            Outcome::Found(path) => Outcome::Found(convert(path)),
            Outcome::NoSolution => Outcome::NoSolution,
            Outcome::GaveUp(GaveUp { reason, most_promising, .. }) => Outcome::GaveUp(GaveUp {
                reason,
                lower_bound,
                most_promising: most_promising.map(convert),
            }),
        };
        Report { outcome, lower_bound, stats, ignored_heuristic, cut_off }
    }
}

/// The three ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<State, Move, C> {
    /// A path to a goal.
    Found(Path<State, Move, C>),
    /// It is proven that no goal can be reached.
    NoSolution,
    /// The search stopped without an answer.
    GaveUp(GaveUp<State, Move, C>),
}

/// Why a search stopped without an answer, and what it had by then.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp<State, Move, C> {
    /// What stopped it.
    pub reason: Reason,
    /// The same as [`Report::lower_bound`].
    pub lower_bound: C,
    /// The path to the expanded state with the least estimate; in a breadth-first search or
    /// Dijkstra's, to the farthest. `None` if nothing was expanded, or if the path would take more
    /// than both 4 MiB and a sixteenth of the memory limit.
    pub most_promising: Option<Path<State, Move, C>>,
}

/// What a search spent. On one thread, all but the time are the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// States whose children were examined, counted each time.
    pub expanded: u64,
    /// Children examined, over all iterations. Starts do not count, nor do pruned moves such as
    /// the one straight back.
    pub generated: u64,
    /// The most states held at once.
    pub stored: u64,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// Adds a search that ran afterwards: `stored` is the greater of the two, the rest are sums.
impl AddAssign for Stats {
    fn add_assign(&mut self, later: Self) {
        self.expanded += later.expanded;
        self.generated += later.generated;
        self.stored = self.stored.max(later.stored);
        self.elapsed += later.elapsed;
    }
}
