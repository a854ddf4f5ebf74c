//! Closures that can be searched backwards.

use super::{UnitFn, WeightedFn};
use crate::{Cost, MoveTo, Reversible, Space};

/// A [`Reversible`] space, from [`UnitFn::with_predecessors`] or [`WeightedFn::with_predecessors`].
#[derive(Debug)]
pub struct TwoWay<Forward, Backward>(Forward, Backward);

impl<State, I: IntoIterator<Item = State>, F: Fn(&State) -> I> UnitFn<State, F> {
    /// Adds the states with a move to a state, for searches from the goal. Where every move can be
    /// undone, give the successors again.
    ///
    /// ```
    /// use puzzle_graph::{Search, UnitFn};
    ///
    /// let ring = |&n: &u32| [(n + 1) % 12, (n + 11) % 12];
    /// let report = Search::new(&UnitFn::new(ring).with_predecessors(ring), 1).bidirectional(9)?;
    /// assert_eq!(report.solution().unwrap().states(), [1, 0, 11, 10, 9]);
    /// # Ok::<(), puzzle_graph::Error>(())
    /// ```
    pub fn with_predecessors<J: IntoIterator<Item = State>, P: Fn(&State) -> J>(
        self,
        predecessors: P,
    ) -> TwoWay<Self, UnitFn<State, P>> {
        TwoWay(self, UnitFn::new(predecessors))
    }
}

impl<State, C: Cost, I: IntoIterator<Item = (State, C)>, F: Fn(&State) -> I> WeightedFn<State, F> {
    /// As [`UnitFn::with_predecessors`], each with the cost of its move to the state.
    pub fn with_predecessors<J: IntoIterator<Item = (State, C)>, P: Fn(&State) -> J>(
        self,
        predecessors: P,
    ) -> TwoWay<Self, WeightedFn<State, P>> {
        TwoWay(self, WeightedFn::new(predecessors))
    }
}

impl<F: Space, B> Space for TwoWay<F, B> {
    type State = F::State;
    type Move = F::Move;
    type Cost = F::Cost;

    const MOVE_TO: Option<MoveTo<Self>> = F::MOVE_TO;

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

    fn has_unit_costs(&self) -> bool {
        self.0.has_unit_costs()
    }

    fn move_between(&self, from: &F::State, to: &F::State) -> Option<F::Move> {
        self.0.move_between(from, to)
    }
}

impl<F: Space, B: Space<State = F::State, Cost = F::Cost>> Reversible for TwoWay<F, B> {
    #[inline]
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
