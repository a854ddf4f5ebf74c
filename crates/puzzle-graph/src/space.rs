use std::hash::{Hash, Hasher};
use std::mem::needs_drop;

use crate::{Block, Cost, KeptMemory};

/// Makes the move that leads to a state at a cost; see [`Space::MOVE_TO`].
pub type MoveTo<S> = fn(<S as Space>::State, <S as Space>::Cost) -> <S as Space>::Move;

/// States, and the moves between them. The same state must always give the same moves.
///
/// ```
/// use puzzle_graph::{Search, Space};
///
/// /// Reach a number by adding one and by doubling.
/// struct Numbers;
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Step { AddOne, Double }
///
/// impl Space for Numbers {
///     type State = u64;
///     type Move = Step;
///     type Cost = u32;
///
///     fn moves(&self, _: &u64) -> impl Iterator<Item = Step> {
///         [Step::AddOne, Step::Double].into_iter()
///     }
///     fn apply(&self, n: &u64, step: Step) -> u64 {
///         if step == Step::AddOne { n + 1 } else { n * 2 }
///     }
///     fn cost(&self, _: &u64, step: &Step) -> u32 {
///         if *step == Step::AddOne { 1 } else { 2 }
///     }
/// }
///
/// let report = Search::new(&Numbers, 3).dijkstra(|&n| n == 7)?;
/// assert_eq!(report.solution().unwrap().moves(), [Step::Double, Step::AddOne]);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a space to search",
    note = "a closure becomes one as `UnitFn::new(closure)`, or with costs `WeightedFn::new(closure)`"
)]
pub trait Space {
    /// A state. The smaller it is, the faster every search runs.
    type State: Clone + Eq + Hash;
    /// A move, as solutions list it.
    type Move: Clone;
    /// What moves cost.
    type Cost: Cost;

    /// Whether IDA\* compares each state with those on its path.
    ///
    /// Turn this off where [`Space::pruned_moves`] removes the short cycles: the search is
    /// several times faster, but in a space with cycles it can no longer prove that there is no
    /// solution, and no cycle may be free.
    const CHECK_CYCLES: bool = true;

    /// Makes a move from the state that it leads to and its cost, if a move is no more than that.
    /// Searches then keep each node's last cost, and ask for no moves along their solution.
    const MOVE_TO: Option<MoveTo<Self>> = None;

    /// The moves from `state`. Depth-first searches try them in this order.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// The state that `step`, one of the moves from `state`, leads to.
    fn apply(&self, state: &Self::State, step: Self::Move) -> Self::State;

    /// What `step` costs from `state`: zero or more.
    fn cost(&self, state: &Self::State, step: &Self::Move) -> Self::Cost;

    /// Whether `state` belongs to this space, and not to another of the same type, such as another
    /// board's. A search checks its starts, and any goal state that it is given.
    fn contains(&self, _state: &Self::State) -> bool {
        true
    }

    /// Promises that every move costs one. Only then does a breadth-first search call its
    /// solution optimal.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// Promises that no move costs less than this. Searches from both ends then stop sooner.
    fn least_move_cost(&self) -> Self::Cost {
        if self.has_unit_costs() { Self::Cost::ONE } else { Self::Cost::ZERO }
    }

    /// The moves that IDA\* must try after the moves that left `trail`, each with its own trail.
    ///
    /// Leave out moves that a path no dearer makes needless, such as the one straight back.
    /// Searches that detect duplicates never call this, as the two together can lose the
    /// shortest path.
    fn pruned_moves(
        &self,
        state: &Self::State,
        trail: Trail,
    ) -> impl Iterator<Item = (Self::Move, Trail)> {
        self.moves(state).map(move |step| (step, trail))
    }

    /// The cheapest move from one state to another.
    ///
    /// Searches store no moves, and call this along the solution instead, unless the space has
    /// [`Space::MOVE_TO`]. The default tries every move.
    fn move_between(&self, from: &Self::State, to: &Self::State) -> Option<Self::Move> {
        self.moves(from).filter(|step| self.apply(from, step.clone()) == *to).reduce(
            |best, step| if self.cost(from, &step) < self.cost(from, &best) { step } else { best },
        )
    }

    /// The heap bytes that `state` owns, which count towards the memory limit.
    ///
    /// The default takes the bytes that the state hashes, if it has a destructor. That suits
    /// vectors and strings without much spare capacity.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        if !needs_drop::<Self::State>() {
            return 0;
        }
        let mut counter = ByteCounter(ALLOCATOR_OVERHEAD);
        state.hash(&mut counter);
        counter.0
    }

    /// Where searches leave their memory for the next. [`Reusable`](crate::Reusable) gives any
    /// space this method and the next.
    #[inline]
    fn kept_memory(&self) -> Option<&KeptMemory> {
        None
    }

    /// The state's own number, below the count of [`KeptMemory::with_slots`]: for all states, or
    /// for none.
    #[inline]
    fn slot(&self, _state: &Self::State) -> Option<usize> {
        None
    }
}

/// What a space remembers of the last moves, for [`Space::pruned_moves`]: the last move itself,
/// say, or the state of an automaton.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Trail(pub u32);

impl Trail {
    /// The trail before any move.
    pub const START: Self = Self(0);
}

/// A space that can be searched backwards.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    note = "implement `Reversible`, or call `with_predecessors` on a space of closures"
)]
pub trait Reversible: Space {
    /// Every state with a move to `state`.
    fn predecessors(&self, state: &Self::State) -> impl Iterator<Item = Self::State>;

    /// The predecessors, each with the cost of its move to `state`, or `None` if it has none. The
    /// default calls [`Space::move_between`] for each.
    fn predecessors_with_costs(
        &self,
        state: &Self::State,
    ) -> impl Iterator<Item = (Self::State, Option<Self::Cost>)> {
        self.predecessors(state).map(move |earlier| {
            let cost = self.move_between(&earlier, state).map(|step| self.cost(&earlier, &step));
            (earlier, cost)
        })
    }
}

/// A space whose states are numbered, so that a set of them is an array of bits.
pub trait Ranked: Space {
    /// How many ranks there are, or `u128::MAX` if more. Some may be unreachable.
    fn count(&self) -> u128;

    /// The number of `state`, below [`Ranked::count`]. Called only if the count fits a `u64`.
    fn rank(&self, state: &Self::State) -> u64;

    /// The state with this rank.
    fn unrank(&self, rank: u64) -> Self::State;

    /// Calls `visit` with the rank that each move from `rank` leads to, and the move's cost.
    ///
    /// This is the inner loop of a dense search: override it where ranks can be updated without
    /// making the states.
    #[inline(always)]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64, Self::Cost)) {
        let state = self.unrank(rank);
        for step in self.moves(&state) {
            let cost = self.cost(&state, &step);
            visit(self.rank(&self.apply(&state, step)), cost);
        }
    }

    /// [`Ranked::successor_ranks`] for all the ranks of a block, in any order and grouping.
    ///
    /// Override it where a move takes the ranks of one block to the same places in another: a
    /// dense search then makes that move for all of them at once.
    #[inline(always)]
    fn successor_blocks(&self, block: Block, mut visit: impl FnMut(Block, Self::Cost)) {
        for rank in block.ranks() {
            self.successor_ranks(rank, |child, cost| visit(Block::of(child), cost));
        }
    }
}

struct ByteCounter(usize);

impl Hasher for ByteCounter {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
