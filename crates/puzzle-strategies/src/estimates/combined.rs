//! The maximum and the sum of estimates.

use puzzle_graph::parts::{add_estimate, greatest};
use puzzle_graph::{Cost, Heuristic, Space};

/// The greatest of several estimates: a pair, an array or a `Vec` of them.
///
/// It is admissible if all its parts are, and consistent if all are. A dead end of any part is a
/// dead end. A pair or an array is updated move by move if all its parts are.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, UnitFn};
/// use puzzle_strategies::Max;
///
/// let king = UnitFn::new(|&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1), (x + 1, y + 1)]);
/// let across = EstimateFn(|&(x, _): &(i32, i32)| (5 - x).max(0) as usize);
/// let up = EstimateFn(|&(_, y): &(i32, i32)| (3 - y).max(0) as usize);
/// let report = Search::new(&king, (0, 0)).astar_with(|&at| at == (5, 3), &Max((across, up)))?;
/// assert_eq!(report.solution().unwrap().cost(), 5);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Max<Parts>(pub Parts);

/// The sum of several estimates: a pair, an array or a `Vec` of them.
///
/// It is admissible only if no cost is counted by two parts, as with
/// [additive tables](crate::AbstractionTable::additive). It cannot tell that, so it is consistent
/// only in a [`Consistent`](puzzle_graph::Consistent). Otherwise it is like [`Max`].
#[derive(Clone, Copy, Debug)]
pub struct Sum<Parts>(pub Parts);

/// A sum that saturates is still not too high.
#[inline]
fn total<C: Cost>(a: C, b: C) -> C {
    a.plus(b).unwrap_or(C::MAX)
}

/// A part that is negative or NaN is passed on as it is, for the search to refuse.
#[inline]
fn fold<C: Cost>(
    parts: impl IntoIterator<Item = Option<C>>,
    join: impl Fn(C, C) -> C,
) -> Option<C> {
    let mut joined = C::ZERO;
    for part in parts {
        let part = part?;
        // Adding to one lets a rounded zero pass.
        if add_estimate(C::ONE, part).is_err() {
            return Some(part);
        }
        joined = join(joined, greatest(part, C::ZERO));
    }
    Some(joined)
}

macro_rules! declare_as_parts {
    ($keeps_consistency:literal) => {
        fn is_admissible(&self) -> bool {
            self.0.iter().all(H::is_admissible)
        }

        fn is_consistent(&self) -> bool {
            $keeps_consistency && self.0.iter().all(H::is_consistent)
        }
    };
}

macro_rules! combine {
    ($name:ident, $join:ident, $keeps_consistency:literal) => {
        impl<S: Space, A: Heuristic<S>, B: Heuristic<S>> Heuristic<S> for $name<(A, B)> {
            type Memo = (A::Memo, B::Memo);

            const GLANCES: bool = A::GLANCES || B::GLANCES;

            #[inline]
            fn start(&self, state: &S::State) -> Self::Memo {
                let (a, b) = &self.0;
                (a.start(state), b.start(state))
            }

            #[inline]
            fn step(&self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> Option<Self::Memo> {
                let (a, b) = &self.0;
                Some((a.step(&memo.0, from, by)?, b.step(&memo.1, from, by)?))
            }

            #[inline]
            fn glance(&self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> S::Cost {
                let (a, b) = &self.0;
                let glances = [a.glance(&memo.0, from, by), b.glance(&memo.1, from, by)];
                fold(glances.map(Some), $join).unwrap_or(S::Cost::ZERO)
            }

            #[inline]
            fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
                let (a, b) = &self.0;
                fold([a.value(&memo.0), b.value(&memo.1)], $join)
            }

            fn is_admissible(&self) -> bool {
                self.0.0.is_admissible() && self.0.1.is_admissible()
            }

            fn is_consistent(&self) -> bool {
                $keeps_consistency && self.0.0.is_consistent() && self.0.1.is_consistent()
            }
        }

        impl<S: Space, H: Heuristic<S>, const N: usize> Heuristic<S> for $name<[H; N]> {
            type Memo = [H::Memo; N];

            const GLANCES: bool = H::GLANCES;

            #[inline]
            fn start(&self, state: &S::State) -> Self::Memo {
                self.0.each_ref().map(|part| part.start(state))
            }

            #[inline]
            fn step(&self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> Option<Self::Memo> {
                let mut next = memo.clone();
                for (part, memo) in self.0.iter().zip(&mut next) {
                    *memo = part.step(memo, from, by)?;
                }
                Some(next)
            }

            #[inline]
            fn glance(&self, memo: &Self::Memo, from: &S::State, by: &S::Move) -> S::Cost {
                let glances =
                    self.0.iter().zip(memo).map(|(part, m)| Some(part.glance(m, from, by)));
                fold(glances, $join).unwrap_or(S::Cost::ZERO)
            }

            #[inline]
            fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
                fold(self.0.iter().zip(memo).map(|(part, memo)| part.value(memo)), $join)
            }

            declare_as_parts!($keeps_consistency);
        }

        // The parts' memos would take an allocation a node, so only the result is kept.
        impl<S: Space, H: Heuristic<S>> Heuristic<S> for $name<Vec<H>> {
            type Memo = Option<S::Cost>;

            #[inline]
            fn start(&self, state: &S::State) -> Self::Memo {
                fold(self.0.iter().map(|part| part.value(&part.start(state))), $join)
            }

            #[inline]
            fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
                *memo
            }

            declare_as_parts!($keeps_consistency);
        }
    };
}
combine!(Max, greatest, true);
combine!(Sum, total, false);
