use std::ops::AddAssign;
use std::time::Duration;

use crate::{Cost, Error, Reason, Space};

/// The [`Report`] of a search in the space `S`.
pub type ReportOf<S> = Report<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;

/// A [`Path`] in the space `S`.
pub type PathOf<S> = Path<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;

/// How a search ended, and what it spent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report<State, Move, C> {
    pub(crate) outcome: Outcome<State, Move, C>,
    pub(crate) lower_bound: C,
    pub(crate) stats: Stats,
}

impl<State, Move, C: Cost> Report<State, Move, C> {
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

    /// The search's counters.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Converts the states and the moves of the report's path: to unpack them, say.
    pub fn map<T, M>(
        self,
        state: impl FnMut(State) -> T,
        step: impl FnMut(Move) -> M,
    ) -> Report<T, M, C> {
        let convert = |Path { states, moves, cost }: Path<State, Move, C>| Path {
            states: states.into_iter().map(state).collect(),
            moves: moves.into_iter().map(step).collect(),
            cost,
        };
        let outcome = match self.outcome {
            Outcome::Found(path) => Outcome::Found(convert(path)),
            Outcome::NoSolution => Outcome::NoSolution,
            Outcome::GaveUp(GaveUp { reason, lower_bound, most_promising }) => {
                Outcome::GaveUp(GaveUp {
                    reason,
                    lower_bound,
                    most_promising: most_promising.map(convert),
                })
            }
        };
        Report { outcome, lower_bound: self.lower_bound, stats: self.stats }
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
    /// Dijkstra's, to the farthest. `None` if nothing was expanded.
    pub most_promising: Option<Path<State, Move, C>>,
}

/// Moves from one of a search's starts, with the states that they pass and their cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<State, Move, C> {
    /// One longer than `moves`.
    states: Vec<State>,
    moves: Vec<Move>,
    cost: C,
}

impl<State, Move: Clone, C: Cost> Path<State, Move, C> {
    pub(crate) fn replay<S>(space: &S, start: State, moves: Vec<Move>) -> Result<Self, Error>
    where
        S: Space<State = State, Move = Move, Cost = C>,
    {
        let mut states = Vec::with_capacity(moves.len() + 1);
        states.push(start);
        let mut cost = C::ZERO;
        for (at, step) in moves.iter().enumerate() {
            cost = cost.plus(space.cost(&states[at], step))?;
            states.push(space.apply(&states[at], step.clone()));
        }
        Ok(Self { states, moves, cost })
    }

    pub(crate) fn through<S>(space: &S, states: Vec<State>) -> Result<Self, Error>
    where
        S: Space<State = State, Move = Move, Cost = C>,
    {
        let mut moves = Vec::with_capacity(states.len() - 1);
        let mut cost = C::ZERO;
        for pair in states.windows(2) {
            let step = space.move_between(&pair[0], &pair[1]).ok_or(Error::MissingMove)?;
            cost = cost.plus(space.cost(&pair[0], &step))?;
            moves.push(step);
        }
        Ok(Self { states, moves, cost })
    }

    /// The moves, in order. There are none if the start is the end.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves, by value.
    pub fn into_moves(self) -> Vec<Move> {
        self.moves
    }

    /// The states, with the first and the last.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The states, by value.
    pub fn into_states(self) -> Vec<State> {
        self.states
    }

    /// The first state.
    pub fn start(&self) -> &State {
        &self.states[0]
    }

    /// The last state.
    pub fn end(&self) -> &State {
        &self.states[self.moves.len()]
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }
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
