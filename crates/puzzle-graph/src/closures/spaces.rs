//! Spaces given by a successor function.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::{Cost, MoveTo, Space};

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
    /// The space with these successors. A closure that is only `FnMut` goes in by
    /// [`stateful`](crate::stateful).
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
///
/// ```
/// use puzzle_graph::{Search, WeightedFn};
///
/// let coins = WeightedFn::new(|&sum: &u32| [(sum + 1, 2), (sum + 5, 3)]);
/// let report = Search::new(&coins, 0).max_cost(20).dijkstra(|&sum| sum == 6)?;
/// assert_eq!(report.solution().unwrap().cost(), 5);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub struct WeightedFn<State, F>(F, PhantomData<fn(&State)>);

impl<State, C, I: IntoIterator<Item = (State, C)>, F: Fn(&State) -> I> WeightedFn<State, F> {
    /// The space with these successors. A closure that is only `FnMut` goes in by
    /// [`stateful`](crate::stateful).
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

    const MOVE_TO: Option<MoveTo<Self>> = Some(|next, cost| (next, cost));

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
