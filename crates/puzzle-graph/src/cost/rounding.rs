//! What rounding has really done to a sum of floats, as opposed to what it might have.

use super::least;
use crate::{Cost, PathOf, Space};

/// The exact sum of `a` and `b`, less the `sum` that their type made of them (Dekker, 1971).
#[inline]
pub(crate) fn residue<C: Cost>(a: C, b: C, sum: C) -> f64 {
    if C::EPSILON == 0.0 {
        return 0.0;
    }
    let (a, b) = (a.to_f64(), b.to_f64());
    a.min(b) - (sum.to_f64() - a.max(b))
}

/// How far rounding may have moved an estimate of this path's cost. It is zero if every sum along
/// the path is exact.
///
/// A search that holds the path may drop a node with an estimate above zero, if its total comes
/// this near. Otherwise it would try every order of the same moves.
pub fn rounding_in<S: Space>(space: &S, path: &PathOf<S>) -> S::Cost {
    let (mut sum, mut inexact) = (S::Cost::ZERO, 0.0);
    for (state, step) in path.states().iter().zip(path.moves()) {
        let (before, price) = (sum, space.cost(state, step));
        sum = before.plus(price).unwrap_or(before);
        inexact += f64::from(residue(before, price, sum) != 0.0);
    }
    let most = sum.plus_rounding().to_f64() - sum.to_f64();
    S::Cost::rounded_from(least(2.0 * inexact * S::Cost::EPSILON * sum.to_f64(), most))
        .unwrap_or(S::Cost::ZERO)
}
