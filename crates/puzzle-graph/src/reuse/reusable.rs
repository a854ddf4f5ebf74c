//! Any space, with memory that is kept.

use std::fmt;

use super::KeptMemory;
use crate::heuristic::forward_heuristic;
use crate::{Heuristic, MoveTo, Ranked, Reversible, Space, Trail};

/// A space whose searches hand their memory on. If its states can be numbered, they use an array in
/// place of a hash table. Every strategy that has a [`Store`](crate::parts::Store) gains, and finds
/// the same path with the same counters.
///
/// ```
/// use puzzle_graph::{Reusable, Search, WeightedFn};
///
/// let grid = WeightedFn::new(|&(x, y): &(usize, usize)| [(((x + 1) % 50, y), 2), ((x, (y + 1) % 50), 3)]);
/// let grid = Reusable::indexed(&grid, 50 * 50, |&(x, y)| 50 * y + x);
/// for x in 0..50 {
///     let report = Search::new(&grid, (0, 0)).dijkstra(|&at| at == (x, 1))?;
///     assert_eq!(report.solution().unwrap().cost(), 2 * x + 3);
/// }
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
pub struct Reusable<'a, S, F> {
    space: &'a S,
    slot: F,
    memory: KeptMemory,
}

impl<'a, S: Space> Reusable<'a, S, ()> {
    /// `index` gives each state a number of its own below `count`. A search fails with
    /// [`Error::SlotOutOfRange`](crate::Error::SlotOutOfRange) or
    /// [`Error::SharedSlot`](crate::Error::SharedSlot) if it does not.
    ///
    /// The array takes four bytes a number, which count towards each search's memory limit. A
    /// search hashes instead if that is over half of its limit.
    pub fn indexed(
        space: &'a S,
        count: usize,
        index: impl Fn(&S::State) -> usize,
    ) -> Reusable<'a, S, impl Fn(&S::State) -> Option<usize>> {
        let slot = move |state: &S::State| Some(index(state));
        Reusable { space, slot, memory: KeptMemory::with_slots(count) }
    }

    /// [`Reusable::indexed`] by the space's own ranks.
    pub fn ranked(space: &'a S) -> Reusable<'a, S, impl Fn(&S::State) -> Option<usize>>
    where
        S: Ranked,
    {
        let count = usize::try_from(space.count()).ok();
        let rank = |state: &S::State| usize::try_from(space.rank(state)).unwrap_or(usize::MAX);
        let slot = move |state: &S::State| count.map(|_| rank(state));
        Reusable { space, slot, memory: KeptMemory::with_slots(count.unwrap_or(0)) }
    }

    /// For states that cannot be numbered: only the hash table is kept.
    pub fn hashed(space: &'a S) -> Reusable<'a, S, impl Fn(&S::State) -> Option<usize>> {
        Reusable { space, slot: |_: &S::State| None, memory: KeptMemory::default() }
    }
}

impl<S: Space, F: Fn(&S::State) -> Option<usize>> Space for Reusable<'_, S, F> {
    type State = S::State;
    type Move = S::Move;
    type Cost = S::Cost;

    const CHECK_CYCLES: bool = S::CHECK_CYCLES;
    const MOVE_TO: Option<MoveTo<Self>> = S::MOVE_TO;

    #[inline]
    fn moves(&self, state: &S::State) -> impl Iterator<Item = S::Move> {
        self.space.moves(state)
    }

    #[inline]
    fn apply(&self, state: &S::State, step: S::Move) -> S::State {
        self.space.apply(state, step)
    }

    #[inline]
    fn cost(&self, state: &S::State, step: &S::Move) -> S::Cost {
        self.space.cost(state, step)
    }

    fn contains(&self, state: &S::State) -> bool {
        self.space.contains(state)
    }

    fn has_unit_costs(&self) -> bool {
        self.space.has_unit_costs()
    }

    fn least_move_cost(&self) -> S::Cost {
        self.space.least_move_cost()
    }

    #[inline]
    fn pruned_moves(
        &self,
        state: &S::State,
        trail: Trail,
    ) -> impl Iterator<Item = (S::Move, Trail)> {
        self.space.pruned_moves(state, trail)
    }

    fn move_between(&self, from: &S::State, to: &S::State) -> Option<S::Move> {
        self.space.move_between(from, to)
    }

    #[inline]
    fn heap_bytes(&self, state: &S::State) -> usize {
        self.space.heap_bytes(state)
    }

    #[inline]
    fn kept_memory(&self) -> Option<&KeptMemory> {
        Some(&self.memory)
    }

    #[inline]
    fn slot(&self, state: &S::State) -> Option<usize> {
        (self.slot)(state)
    }
}

impl<S: Reversible, F: Fn(&S::State) -> Option<usize>> Reversible for Reusable<'_, S, F> {
    #[inline]
    fn predecessors(&self, state: &S::State) -> impl Iterator<Item = S::State> {
        self.space.predecessors(state)
    }

    #[inline]
    fn predecessors_with_costs(
        &self,
        state: &S::State,
    ) -> impl Iterator<Item = (S::State, Option<S::Cost>)> {
        self.space.predecessors_with_costs(state)
    }
}

impl<S, F> fmt::Debug for Reusable<'_, S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reusable").field("memory", &self.memory).finish_non_exhaustive()
    }
}

/// A [`Heuristic`] that was written for one space, as a heuristic of its [`Reusable`]. Closures
/// need none of this.
#[derive(Clone, Copy, Debug)]
pub struct Lifted<H>(pub H);

impl<S, F, H> Heuristic<Reusable<'_, S, F>> for Lifted<H>
where
    S: Space,
    F: Fn(&S::State) -> Option<usize>,
    H: Heuristic<S>,
{
    forward_heuristic!(H, S, self => self.0);
}
