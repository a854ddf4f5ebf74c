//! Tokens with weights, as the heavy and inverse tiles of the literature have.

use std::ops::{Add, Sub};
use std::sync::Arc;

use puzzle_graph::{Cost, Heuristic, Reversible, Space, Trail};

use super::{Packed, PackedDistance, PackedSpace, Slide};
use crate::solve::SolveError;
use crate::{Error, Token};

/// A cost that can be subtracted, such as `u32` or `f64`.
pub trait Weight: Cost + Add<Output = Self> + Sub<Output = Self> {}

impl<C: Cost + Add<Output = C> + Sub<Output = C>> Weight for C {}

/// A [`PackedSpace`] in which a move costs the weight of its token. It is cheap to clone.
///
/// ```
/// use perm_parity::solve::space::{Packed16, PackedSpace};
/// use perm_parity::{Board, Goal, Puzzle};
/// use puzzle_graph::Search;
///
/// let space = PackedSpace::<Packed16>::new(Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?)?;
/// let (start, goal) = (space.pack(&"1 2 3/4 5 6/0 7 8".parse()?)?, space.goal());
/// let heavy = space.weighted(|token| token)?;
/// let report = Search::new(&heavy, start).astar_with(|&at| at == goal, &heavy.distance_to(&goal))?;
/// assert_eq!(report.solution().unwrap().cost(), 7 + 8);
/// # Ok::<(), perm_parity::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightedSpace<P, C> {
    plain: PackedSpace<P>,
    weights: Weights<C>,
}

/// By label.
#[derive(Clone, Debug)]
struct Weights<C>(Arc<[C]>);

impl<C: Cost> Weights<C> {
    #[inline]
    fn of(&self, label: usize) -> C {
        self.0.get(label).copied().unwrap_or(C::ZERO)
    }

    fn least(&self) -> C {
        self.0[1..].iter().copied().reduce(|a, b| if b < a { b } else { a }).unwrap_or(C::ZERO)
    }
}

impl<P: Packed> PackedSpace<P> {
    /// The same space, with this weight for each of the goal's tokens.
    ///
    /// # Errors
    /// [`SolveError::InvalidWeight`] unless every weight is above zero, and `C` holds the cost of moving
    /// every token once for each cell.
    pub fn weighted<C: Weight>(
        &self,
        mut weight: impl FnMut(Token) -> C,
    ) -> Result<WeightedSpace<P, C>, Error> {
        let tokens = self.labels.tokens();
        let weights = std::iter::once(C::ZERO).chain(tokens[1..].iter().map(|&t| weight(t)));
        let (weights, goal) = (Weights(weights.collect()), self.puzzle.goal());
        let mut total = C::ZERO;
        for label in self.labels.of_cells(goal).filter(|&label| label != 0) {
            total = Some(weights.of(label))
                .filter(|&weight| weight > C::ZERO)
                .and_then(|weight| total.plus(times(weight, goal.tokens().len() as u32)?).ok())
                .ok_or(SolveError::InvalidWeight(tokens[label]))?;
        }
        Ok(WeightedSpace { plain: self.clone(), weights })
    }
}

/// By doubling, as costs have no product. `None` if it does not fit.
fn times<C: Cost>(weight: C, count: u32) -> Option<C> {
    if count == 0 {
        return Some(C::ZERO);
    }
    let half = times(weight, count / 2)?;
    half.plus(half).ok()?.plus(if count % 2 == 1 { weight } else { C::ZERO }).ok()
}

impl<P: Packed, C: Weight> WeightedSpace<P, C> {
    /// The tokens' weighted distances to `target`: the goal, or the start for a backward search.
    pub fn distance_to(&self, target: &P) -> WeightedDistance<C> {
        WeightedDistance { moves: self.plain.distance_to(target), weights: self.weights.clone() }
    }
}

impl<P: Packed, C: Weight> Space for WeightedSpace<P, C> {
    type State = P;
    type Move = Slide;
    type Cost = C;

    const CHECK_CYCLES: bool = false;

    #[inline]
    fn moves(&self, state: &P) -> impl Iterator<Item = Slide> {
        self.plain.moves(state)
    }

    #[inline]
    fn apply(&self, state: &P, step: Slide) -> P {
        self.plain.apply(state, step)
    }

    #[inline]
    fn cost(&self, state: &P, step: &Slide) -> C {
        self.weights.of(state.label(step.from.into()))
    }

    fn contains(&self, state: &P) -> bool {
        self.plain.contains(state)
    }

    fn has_unit_costs(&self) -> bool {
        self.weights.0[1..].iter().all(|&weight| weight == C::ONE)
    }

    fn least_move_cost(&self) -> C {
        self.weights.least()
    }

    /// Only the move straight back is left out: two walks with one effect may differ in cost.
    #[inline]
    fn pruned_moves(&self, state: &P, trail: Trail) -> impl Iterator<Item = (Slide, Trail)> {
        self.plain.pruned_moves(state, trail)
    }
}

impl<P: Packed, C: Weight> Reversible for WeightedSpace<P, C> {
    #[inline]
    fn predecessors(&self, state: &P) -> impl Iterator<Item = P> {
        self.plain.predecessors(state)
    }
}

/// The sum of each token's weight times its distance to a target, from
/// [`WeightedSpace::distance_to`]. It is admissible and consistent, and a step takes O(1).
#[derive(Clone, Debug)]
pub struct WeightedDistance<C> {
    moves: PackedDistance,
    weights: Weights<C>,
}

impl<P: Packed, C: Weight> Heuristic<WeightedSpace<P, C>> for WeightedDistance<C> {
    /// The sum with weights, and without.
    type Memo = (C, u32);

    fn is_consistent(&self) -> bool {
        true
    }

    fn start(&self, state: &P) -> (C, u32) {
        self.moves.terms(state).fold((C::ZERO, 0), |(cost, moves), (label, distance)| {
            let more = times(self.weights.of(label), distance);
            (more.and_then(|more| cost.plus(more).ok()).unwrap_or(cost), moves + distance)
        })
    }

    #[inline]
    fn step(&self, &(cost, moves): &(C, u32), parent: &P, step: &Slide) -> Option<(C, u32)> {
        let (before, after) = self.moves.across(parent, *step);
        let weight = self.weights.of(parent.label(step.from.into()));
        let moves = (moves + after).wrapping_sub(before);
        // Whatever a float has collected in rounding, the estimate is zero at the target.
        let cost = match after.cmp(&before) {
            std::cmp::Ordering::Greater => cost + weight,
            std::cmp::Ordering::Equal => cost,
            std::cmp::Ordering::Less if moves > 0 && cost > weight => cost - weight,
            std::cmp::Ordering::Less => C::ZERO,
        };
        Some((cost, moves))
    }

    #[inline]
    fn value(&self, &(cost, _): &(C, u32)) -> Option<C> {
        Some(cost)
    }
}

impl<C: Weight> WeightedDistance<C> {
    /// A stronger estimate, given one of the *number* of moves to the same target, such as a
    /// `PatternDatabase`.
    pub fn raised_by<H>(self, tables: H) -> WeightedTables<C, H> {
        const MOST_DETOURS: usize = 256;
        let least = self.weights.least();
        let multiples = std::iter::successors(Some(C::ZERO), |sum| sum.plus(least).ok());
        WeightedTables { distance: self, tables, detours: multiples.take(MOST_DETOURS).collect() }
    }
}

/// A [`WeightedDistance`], plus the least weight for each move that tables prove to be needed
/// beyond the tokens' distances. It is admissible, and consistent, if the tables are.
#[derive(Clone, Debug)]
pub struct WeightedTables<C, H> {
    distance: WeightedDistance<C>,
    tables: H,
    /// The least cost of each number of further moves.
    detours: Vec<C>,
}

impl<P: Packed, C: Weight, H: Heuristic<PackedSpace<P>>> Heuristic<WeightedSpace<P, C>>
    for WeightedTables<C, H>
{
    type Memo = ((C, u32), H::Memo);

    fn is_admissible(&self) -> bool {
        self.tables.is_admissible()
    }

    fn is_consistent(&self) -> bool {
        self.tables.is_consistent()
    }

    fn start(&self, state: &P) -> Self::Memo {
        (self.distance.start(state), self.tables.start(state))
    }

    #[inline]
    fn step(&self, memo: &Self::Memo, parent: &P, step: &Slide) -> Option<Self::Memo> {
        Some((self.distance.step(&memo.0, parent, step)?, self.tables.step(&memo.1, parent, step)?))
    }

    #[inline]
    fn value(&self, ((cost, moves), tables): &Self::Memo) -> Option<C> {
        let further = self.tables.value(tables)?.saturating_sub(*moves) as usize;
        Some(cost.plus(self.detours[further.min(self.detours.len() - 1)]).unwrap_or(C::MAX))
    }
}
