//! Spaces and searches made of closures: the short way in.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Cost, Error, IntoCost, Report, Search, Space};

/// The report of a search through closures with costs. A move is the next state and its cost.
pub type WeightedReport<State, C> = Report<State, (State, C), C>;

/// A space given by a function from a state to the next states, each one move away.
///
/// A move is the state that it leads to. Use this to give closures limits, several starts or
/// threads:
///
/// ```
/// use puzzle_graph::{Limits, Outcome, Search, UnitFn};
///
/// let endless = UnitFn::new(|&n: &u64| [n + 2]);
/// let report = Search::new(&endless, 0).limits(Limits::new().max_nodes(100)).bfs(|&n| n == 1)?;
/// assert!(matches!(report.outcome(), Outcome::GaveUp(_)));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub struct UnitFn<State, F>(F, PhantomData<fn(&State)>);

impl<State, I: IntoIterator<Item = State>, F: Fn(&State) -> I> UnitFn<State, F> {
    /// The space with these successors.
    pub fn new(successors: F) -> Self {
        Self(successors, PhantomData)
    }
}

impl<State, I, F> Space for UnitFn<State, F>
where
    State: Clone + Eq + Hash,
    I: IntoIterator<Item = State>,
    F: Fn(&State) -> I,
{
    type State = State;
    type Move = State;
    type Cost = usize;

    #[inline]
    fn moves(&self, state: &State) -> impl Iterator<Item = State> {
        self.0(state).into_iter()
    }

    #[inline]
    fn apply(&self, _: &State, next: State) -> State {
        next
    }

    fn cost(&self, _: &State, _: &State) -> usize {
        1
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn move_between(&self, _: &State, to: &State) -> Option<State> {
        Some(to.clone())
    }
}

/// A space given by a function from a state to the next states, each with its cost.
///
/// A move is such a pair.
pub struct WeightedFn<State, F>(F, PhantomData<fn(&State)>);

impl<State, C, I: IntoIterator<Item = (State, C)>, F: Fn(&State) -> I> WeightedFn<State, F> {
    /// The space with these successors.
    pub fn new(successors: F) -> Self {
        Self(successors, PhantomData)
    }
}

impl<State, C, I, F> Space for WeightedFn<State, F>
where
    State: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (State, C)>,
    F: Fn(&State) -> I,
{
    type State = State;
    type Move = (State, C);
    type Cost = C;

    #[inline]
    fn moves(&self, state: &State) -> impl Iterator<Item = (State, C)> {
        self.0(state).into_iter()
    }

    #[inline]
    fn apply(&self, _: &State, (next, _): (State, C)) -> State {
        next
    }

    #[inline]
    fn cost(&self, _: &State, &(_, cost): &(State, C)) -> C {
        cost
    }
}

impl<State, F> fmt::Debug for UnitFn<State, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnitFn").finish_non_exhaustive()
    }
}

impl<State, F> fmt::Debug for WeightedFn<State, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WeightedFn").finish_non_exhaustive()
    }
}

/// [`Search::bfs`] through closures, under the default limits.
///
/// # Errors
/// None arise from unit costs; the signature is that of every other search.
pub fn bfs<State: Clone + Eq + Hash, I: IntoIterator<Item = State>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<Report<State, State, usize>, Error> {
    Search::new(&UnitFn::new(shareable(successors)), start).bfs(is_goal)
}

/// [`Search::dijkstra`] through closures, under the default limits.
///
/// # Errors
/// If a cost is invalid, or a sum overflows.
pub fn dijkstra<State: Clone + Eq + Hash, C: IntoCost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
) -> Result<WeightedReport<State, C>, Error> {
    Search::new(&weighted_space(successors), start).dijkstra(is_goal).map(weighted_report)
}

/// [`Search::astar`] through closures, under the default limits.
///
/// # Errors
/// If a cost or an estimate is invalid, or a sum overflows.
pub fn astar<State: Clone + Eq + Hash, C: IntoCost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    mut estimate: impl FnMut(&State) -> C,
) -> Result<WeightedReport<State, C>, Error> {
    Search::new(&weighted_space(successors), start)
        .astar(is_goal, |state| estimate(state).into_cost())
        .map(weighted_report)
}

/// [`Search::ida`] through closures, under the default limits.
///
/// # Errors
/// If a cost or an estimate is invalid, or a sum overflows.
pub fn ida<State: Clone + Eq + Hash, C: IntoCost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    mut estimate: impl FnMut(&State) -> C,
) -> Result<WeightedReport<State, C>, Error> {
    Search::new(&weighted_space(successors), start)
        .ida(is_goal, |state| estimate(state).into_cost())
        .map(weighted_report)
}

/// The space of a closure such as [`astar`] takes, for a short way in to a strategy of your own.
pub fn weighted_space<State: Clone + Eq + Hash, C: IntoCost, I: IntoIterator<Item = (State, C)>>(
    mut successors: impl FnMut(&State) -> I,
) -> impl Space<State = State, Move = (State, C::Cost), Cost = C::Cost> {
    WeightedFn::new(shareable(move |state: &State| {
        successors(state).into_iter().map(|(next, cost)| (next, cost.into_cost()))
    }))
}

/// A report of a [`weighted_space`], in the closure's own costs.
pub fn weighted_report<State, C: IntoCost>(
    report: WeightedReport<State, C::Cost>,
) -> WeightedReport<State, C> {
    report.convert(|state| state, |(next, cost)| (next, C::from_cost(cost)), C::from_cost)
}

/// Lets a closure that keeps a cache or a count be called through `&`, on one thread.
pub(crate) fn shareable<T, U>(function: impl FnMut(&T) -> U) -> impl Fn(&T) -> U {
    let function = RefCell::new(function);
    move |argument| function.borrow_mut()(argument)
}
