//! Pattern databases (Culberson and Schaeffer) from an abstraction function.

mod backwards;
mod check;

use std::fmt;
use std::hash::Hash;

use ahash::RandomState;
use hashbrown::HashMap;
use puzzle_graph::parts::least;
use puzzle_graph::{
    Budget, Cost, Error, Heuristic, Limits, Reason, Reversible, Search, Space, Stats,
};

use self::backwards::{Backwards, Keyed};

/// The cost to the goal from each *key*: what an abstraction function keeps of a state.
///
/// The table is made by one search backwards from the goals, which expands one state for each key.
/// So **states with the same key must have predecessors with the same keys, at the same costs**.
/// That holds if the key forgets which of some tokens is which, and moves do not depend on it. The
/// estimate is then admissible, in directed spaces too. A key that the table lacks proves nothing, and
/// is estimated as zero. The builder refuses a table that it finds too high: it tries random walks,
/// and the true costs within 2¹⁸ moves of search from the goals, which covers a small space whole.
///
/// If forgotten pieces block others, as the discs of Hanoi do, give a goal without those pieces.
///
/// ```
/// use puzzle_graph::{Limits, Reversible, Search, Space};
/// use puzzle_strategies::{AbstractionTable, Max};
///
/// /// A ring of ten tokens, turned so that 0 comes first. A move reverses four neighbours.
/// struct TopSpin;
///
/// impl Space for TopSpin {
///     type State = [u8; 10];
///     type Move = usize;
///     type Cost = u32;
///
///     fn moves(&self, _: &[u8; 10]) -> impl Iterator<Item = usize> { 0..10 }
///     fn apply(&self, ring: &[u8; 10], at: usize) -> [u8; 10] {
///         let mut ring = *ring;
///         ring.rotate_left(at);
///         ring[..4].reverse();
///         let first = ring.iter().position(|&token| token == 0).unwrap();
///         ring.rotate_left(first);
///         ring
///     }
///     fn cost(&self, _: &[u8; 10], _: &usize) -> u32 { 1 }
///     fn has_unit_costs(&self) -> bool { true }
/// }
///
/// impl Reversible for TopSpin {
///     fn predecessors(&self, ring: &[u8; 10]) -> impl Iterator<Item = [u8; 10]> {
///         self.moves(ring).map(|at| self.apply(ring, at))
///     }
/// }
///
/// let goal = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
/// let table = |pattern: [u8; 5]| {
///     let blur = move |ring: &[u8; 10]| ring.map(|t| if pattern.contains(&t) { t } else { 99 });
///     AbstractionTable::new(&TopSpin, [goal], blur, &Limits::new())
/// };
/// let estimate = Max([table([0, 1, 2, 3, 4])?, table([0, 6, 7, 8, 9])?]);
///
/// let search = Search::new(&TopSpin, [0, 4, 3, 2, 1, 5, 9, 8, 7, 6]);
/// let report = search.astar_with(|ring| *ring == goal, &estimate)?;
/// assert_eq!(report.solution().unwrap().cost(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct AbstractionTable<F, Key, C> {
    abstraction: F,
    distances: HashMap<Key, C, RandomState>,
    /// Whether no move that was sampled leads to a missing key, where the estimate would drop.
    is_closed: bool,
    stats: Stats,
}

/// Why an [`AbstractionTable`] was not made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AbstractionError {
    /// The table would overestimate.
    #[error(
        "the abstraction forgets something that moves depend on: \
         states with the same key have different predecessors or costs"
    )]
    Inconsistent,
    /// The search failed, or gave up at a limit.
    #[error(transparent)]
    Search(#[from] Error),
}

impl<F, Key: Clone + Eq + Hash, C: Cost> AbstractionTable<F, Key, C> {
    /// The table of costs to the nearest of `goals`. Time and memory are those of Dijkstra's
    /// algorithm on the keys.
    ///
    /// # Errors
    /// [`AbstractionError::Inconsistent`], and the errors of [`Search::distances`].
    pub fn new<S: Reversible<Cost = C>>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        abstraction: F,
        limits: &Limits,
    ) -> Result<Self, AbstractionError>
    where
        F: Fn(&S::State) -> Key,
    {
        let cost_between = |from: &S::State, to: &S::State| {
            if space.has_unit_costs() {
                return Some(C::ONE);
            }
            space.move_between(from, to).map(|step| space.cost(from, &step))
        };
        Self::build(Backwards { space, abstraction, cost_between }, goals, limits)
    }

    /// A table that counts only `share` of each move's cost. If several tables' shares of a move
    /// never total more than its cost, their [`Sum`](crate::Sum) is admissible and consistent:
    /// Korf and Felner's additive tables count only the moves of their own tokens.
    ///
    /// # Errors
    /// As for [`AbstractionTable::new`].
    pub fn additive<S: Reversible<Cost = C>>(
        space: &S,
        goals: impl IntoIterator<Item = S::State>,
        abstraction: F,
        share: impl Fn(&S::State, &S::Move) -> C,
        limits: &Limits,
    ) -> Result<Self, AbstractionError>
    where
        F: Fn(&S::State) -> Key,
    {
        let cost_between = |from: &S::State, to: &S::State| {
            let joining = space.moves(from).filter(|step| space.apply(from, step.clone()) == *to);
            joining.map(|step| share(from, &step)).reduce(least)
        };
        Self::build(Backwards { space, abstraction, cost_between }, goals, limits)
    }

    /// The number of keys from which a goal can be reached.
    pub fn key_count(&self) -> usize {
        self.distances.len()
    }

    /// What making the table took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The estimate for `state`, or `None` if the table lacks its key. It takes one hash look-up.
    #[inline]
    pub fn get<State>(&self, state: &State) -> Option<C>
    where
        F: Fn(&State) -> Key,
    {
        self.distances.get(&(self.abstraction)(state)).copied()
    }

    fn build<S: Reversible<Cost = C>, G: Fn(&S::State, &S::State) -> Option<C>>(
        backwards: Backwards<'_, S, F, G>,
        goals: impl IntoIterator<Item = S::State>,
        limits: &Limits,
    ) -> Result<Self, AbstractionError>
    where
        F: Fn(&S::State) -> Key,
    {
        let goals: Vec<_> = goals.into_iter().map(|goal| backwards.keyed(goal)).collect();
        let search = Search::from_starts(&backwards, goals.iter().cloned());
        let budget = Budget::new(limits);
        let found = search.limits(budget.limits()).distances()?;
        let stats = found.stats();

        // The table is filled while the search's nodes are still held.
        let node_bytes = |(node, _)| {
            size_of::<(Keyed<Key, S::State>, C, [u32; 3])>() + 2 * backwards.heap_bytes(node)
        };
        let (keys, out_of_memory) =
            (found.iter().count(), Error::GaveUp { reason: Reason::MaxMemory, stats });
        let table_bytes = (keys * 8 / 7).next_power_of_two() * (size_of::<(Key, C)>() + 1);
        let bytes = found.iter().map(node_bytes).sum::<usize>() + table_bytes;
        let mut distances = HashMap::with_hasher(RandomState::with_seeds(1, 2, 3, 4));
        if bytes as u64 > limits.memory_limit() || distances.try_reserve(keys).is_err() {
            return Err(out_of_memory.into());
        }
        distances.extend(found.iter().map(|(node, distance)| (node.key.clone(), distance)));
        drop(found);

        let room = limits.memory_limit() - table_bytes as u64;
        backwards.check_nearest(&goals, &distances, budget.limits().max_memory(room))?;
        let is_closed = backwards.check_sample(&goals, &distances)?;
        Ok(Self { abstraction: backwards.abstraction, distances, is_closed, stats })
    }
}

impl<S: Space, F: Fn(&S::State) -> Key, Key: Clone + Eq + Hash> Heuristic<S>
    for AbstractionTable<F, Key, S::Cost>
{
    type Memo = S::Cost;

    #[inline]
    fn start(&self, state: &S::State) -> Self::Memo {
        self.get(state).unwrap_or(S::Cost::ZERO)
    }

    #[inline]
    fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
        Some(*memo)
    }

    fn is_consistent(&self) -> bool {
        self.is_closed
    }
}

impl<F, Key, C> fmt::Debug for AbstractionTable<F, Key, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AbstractionTable")
            .field("keys", &self.distances.len())
            .finish_non_exhaustive()
    }
}
