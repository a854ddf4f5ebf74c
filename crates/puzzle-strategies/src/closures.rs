//! The short ways in: a start and closures, under the default limits.
//!
//! ```
//! use puzzle_strategies::closures::{fringe, yen};
//!
//! let steps = |&n: &u32| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|to| to.0 <= 4);
//! let report = fringe(0, steps, |&n| n == 4, |&n| 4 - n)?;
//! assert_eq!(report.solution().unwrap().states(), [0, 2, 4]);
//! assert_eq!(yen(0, steps, |&n| n == 4, 2)?[1].cost(), 7);
//! # Ok::<(), puzzle_graph::Error>(())
//! ```
#![allow(clippy::missing_errors_doc, reason = "each fails as the function that it calls")]

use std::cell::RefCell;
use std::hash::Hash;

use puzzle_graph::parts::{weighted_report, weighted_space};
use puzzle_graph::{
    Blind, Cost, Error, EstimateFn, IntoCost, Path, Reversible, Search, Space, WeightedReport,
};

/// A path through closures with costs. A move is the next state and its cost.
pub type WeightedPath<State, C> = Path<State, (State, C), C>;

/// The states of each of several paths, and the cost that they share.
pub type Routes<State, C> = (Vec<Vec<State>>, C);

/// [`fringe`](crate::fringe) through closures.
pub fn fringe<State: Clone + Eq + Hash, C: IntoCost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    estimate: impl FnMut(&State) -> C,
) -> Result<WeightedReport<State, C>, Error> {
    crate::fringe(&Search::new(&weighted_space(successors), start), is_goal, &heuristic(estimate))
        .map(weighted_report)
}

/// [`bidirectional_dijkstra`](crate::bidirectional_dijkstra) through closures. Both give states
/// with the costs of the moves.
pub fn bidirectional_dijkstra<State, C, I, J>(
    start: State,
    goal: &State,
    successors: impl FnMut(&State) -> I,
    predecessors: impl FnMut(&State) -> J,
) -> Result<WeightedReport<State, C>, Error>
where
    State: Clone + Eq + Hash,
    C: IntoCost,
    I: IntoIterator<Item = (State, C)>,
    J: IntoIterator<Item = (State, C)>,
{
    let space = BothWays(weighted_space(successors), weighted_space(predecessors));
    crate::bidirectional_dijkstra(&Search::new(&space, start), goal).map(weighted_report)
}

/// The first `k` paths of [`yen`](crate::yen), through closures.
pub fn yen<State: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (State, C)>>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    k: usize,
) -> Result<Vec<WeightedPath<State, C>>, Error> {
    crate::yen(&Search::new(&weighted_space(successors), start), is_goal, &Blind).take(k).collect()
}

/// The first `most` paths of [`all_shortest_paths`](crate::all_shortest_paths), through closures.
/// Their number can be exponential in their length.
pub fn all_shortest_paths<
    State: Clone + Eq + Hash,
    C: IntoCost,
    I: IntoIterator<Item = (State, C)>,
>(
    start: State,
    successors: impl FnMut(&State) -> I,
    is_goal: impl FnMut(&State) -> bool,
    estimate: impl FnMut(&State) -> C,
    most: usize,
) -> Result<Option<Routes<State, C>>, Error> {
    let space = weighted_space(successors);
    let paths =
        crate::all_shortest_paths(&Search::new(&space, start), is_goal, &heuristic(estimate))?;
    let Some(cost) = paths.cost() else { return Ok(None) };
    Ok(Some((paths.take(most).collect::<Result<_, _>>()?, C::from_cost(cost))))
}

fn heuristic<State, C: IntoCost>(
    estimate: impl FnMut(&State) -> C,
) -> EstimateFn<impl Fn(&State) -> C::Cost> {
    let estimate = RefCell::new(estimate);
    EstimateFn(move |state: &State| estimate.borrow_mut()(state).into_cost())
}

/// A space, and the same with every move turned round.
struct BothWays<F, B>(F, B);

impl<F: Space, B: Space<State = F::State, Cost = F::Cost>> Space for BothWays<F, B> {
    type State = F::State;
    type Move = F::Move;
    type Cost = F::Cost;

    #[inline]
    fn moves(&self, state: &F::State) -> impl Iterator<Item = F::Move> {
        self.0.moves(state)
    }

    #[inline]
    fn apply(&self, state: &F::State, step: F::Move) -> F::State {
        self.0.apply(state, step)
    }

    #[inline]
    fn cost(&self, state: &F::State, step: &F::Move) -> F::Cost {
        self.0.cost(state, step)
    }
}

impl<F: Space, B: Space<State = F::State, Cost = F::Cost>> Reversible for BothWays<F, B> {
    fn predecessors(&self, state: &F::State) -> impl Iterator<Item = F::State> {
        self.predecessors_with_costs(state).map(|(earlier, _)| earlier)
    }

    #[inline]
    fn predecessors_with_costs(
        &self,
        state: &F::State,
    ) -> impl Iterator<Item = (F::State, Option<F::Cost>)> {
        self.1.moves(state).map(move |step| {
            let cost = self.1.cost(state, &step);
            (self.1.apply(state, step), Some(cost))
        })
    }
}
