use std::fmt;
use std::time::Duration;

use puzzle_graph::{Reason, Stats};

use crate::solve::optimal::Need;
use crate::{Method, Metric, Move, Verdict};

/// What a [`Solver`](crate::Solver) found for one position.
///
/// The verdict is always exact. A search that stops at a limit still answers, with its lower bound
/// and the best solution known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) verdict: Verdict,
    pub(super) moves: Option<Vec<Move>>,
    pub(super) metric: Metric,
    pub(super) lower_bound: u64,
    pub(super) gave_up: Option<Reason>,
    pub(super) advice: Option<Advice>,
    pub(super) stats: Stats,
    pub(super) table_time: Duration,
    pub(super) phases: Vec<usize>,
    pub(super) solutions: Option<u128>,
    pub(super) progress: Progress,
}

/// What a position remembers from one turn to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Progress {
    /// Once `quick` has had its full try, the part of the grace that it took.
    pub(super) quick_time: Option<Duration>,
    /// The last length for which looking ahead is over, and found nothing.
    pub(super) looked_for: u32,
    /// What its next guide waits for.
    pub(super) needs: Option<Need>,
}

impl Answer {
    pub(super) fn new(verdict: Verdict, metric: Metric) -> Self {
        Self {
            verdict,
            moves: None,
            metric,
            lower_bound: 0,
            gave_up: None,
            advice: None,
            stats: Stats::default(),
            table_time: Duration::ZERO,
            phases: Vec::new(),
            solutions: None,
            progress: Progress::default(),
        }
    }

    /// Whether the position is solvable, and why.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The best solution found. There is none if the position is unsolvable, or a limit came first.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// The solution, by value.
    pub fn into_moves(self) -> Option<Vec<Move>> {
        self.moves
    }

    /// What the solution counts as in the solver's [metric](crate::Solver::metric): by default, its
    /// number of moves.
    pub fn cost(&self) -> Option<u64> {
        self.moves().map(|moves| self.metric.cost(moves))
    }

    /// The metric of the cost and the lower bound.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether there is a solution, and it is proven that none costs less.
    pub fn is_optimal(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// The moves of each phase that [was solved](crate::Solver::solve_in_phases).
    pub fn phases(&self) -> &[usize] {
        &self.phases
    }

    /// How many solutions are shortest, if they [were counted](crate::Solver::count_shortest).
    pub fn solutions(&self) -> Option<u128> {
        self.solutions
    }

    /// The limit that stopped the method before it had what it was asked for.
    pub fn gave_up(&self) -> Option<Reason> {
        self.gave_up
    }

    /// How to get a better answer, unless this one is proven.
    pub fn advice(&self) -> Option<Advice> {
        self.advice
    }

    /// The caller's limit that cut the work short, even if the method had another way to go on.
    pub(super) fn stopped_by(&self) -> Option<Reason> {
        match self.advice {
            Some(Advice::RaiseLimit(reason)) => self.gave_up.or(Some(reason)),
            _ => self.gave_up,
        }
    }

    /// What the searches spent, apart from making tables.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The time that building or loading tables took. In a batch, the positions that were not yet
    /// finished share it: equally, or under a time limit by what each can spare.
    pub fn table_time(&self) -> Duration {
        self.table_time
    }
}

/// What to change for a shorter solution, or a proof that there is none. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// This limit stopped a search.
    RaiseLimit(Reason),
    /// This method does better on such a position.
    Method(Method),
    /// The strategy that was set does not promise the fewest moves.
    ExactStrategy,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RaiseLimit(Reason::Cancelled) => f.write_str("Let the search run to its end."),
            Self::RaiseLimit(limit) => {
                write!(f, "Raise the limit {limit}, which stopped the search.")
            }
            Self::Method(Method::Optimal) => {
                f.write_str("The method optimal finds the fewest moves.")
            }
            Self::Method(method) => write!(f, "The method {method} looks for fewer moves."),
            Self::ExactStrategy => {
                f.write_str("The strategies astar and ida find the fewest moves.")
            }
        }
    }
}
