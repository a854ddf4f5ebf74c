use puzzle_graph::parts::Halt;
use puzzle_graph::{Cost, Error, Heuristic, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, FORWARD, Frontiers, Side};
use super::pairs::{AtBound, Pairs};
use super::ready::Ready;

/// Dynamic vertex cover bidirectional search (Shperberg, Felner, Sturtevant, Shimony and Hayoun,
/// 2019): the cheapest path, if both estimates are admissible. Its arguments are those of
/// [`bae`](crate::bae).
///
/// Of each pair of nodes through which a path could cost least, one must be expanded. DVCBS groups
/// nodes into clusters by their costs, finds the fewest that cover all pairs, and expands the smaller
/// of that cover's cheapest clusters. It has no guarantee such as [`nbs`](crate::nbs) has, and suits
/// few distinct costs. A state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{Consistent, EstimateFn, Search, UnitFn};
///
/// let steps = |&n: &i64| [n - 3, n - 1, n + 1, n + 3];
/// let line = UnitFn::new(steps).with_predecessors(steps);
/// let to_goal = Consistent(EstimateFn(|&n: &i64| (20 - n).unsigned_abs() as usize / 3));
/// let to_start = Consistent(EstimateFn(|&n: &i64| n.unsigned_abs() as usize / 3));
/// let report = puzzle_strategies::dvcbs(&Search::new(&line, 0), &20, &to_goal, &to_start)?;
/// assert_eq!((report.solution().unwrap().cost(), report.is_optimal()), (8, true));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`bae`](crate::bae).
pub fn dvcbs<S: Reversible>(
    search: &Search<'_, S>,
    goal: &S::State,
    to_goal: &impl Heuristic<S>,
    to_start: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let frontiers = Frontiers::new(search, goal, to_goal, to_start)?;
    let mut pairs = Pairs::new(search, frontiers, AtBound::AsNeeded);
    let ended = (|| -> Result<(), Halt> {
        pairs.begin(goal)?;
        while let Some(pair) = pairs.next_pair()? {
            let side = side_to_expand(pairs.ready(), |a, b| pairs.through(a, b) <= pairs.bound());
            while let Some(open) = pairs.first(side)?
                && open.cost <= pair[side].cost
                && !pairs.frontiers.has_path_within(pairs.bound())
            {
                pairs.expand(side, open.node)?;
            }
        }
        Ok(())
    })();
    pairs.frontiers.report(ended, pairs.bound())
}

/// A least cover has the cheapest clusters of one side up to some cost, and those of the other that
/// pair with the rest. This tries each such cost.
fn side_to_expand<C: Cost>(ready: &[Ready<C>; 2], is_pair: impl Fn(C, C) -> bool) -> Side {
    let [forward, backward] = ready.each_ref().map(Ready::clusters);
    let smaller = if backward[0].size < forward[0].size { BACKWARD } else { FORWARD };
    let (mut covered, mut size) =
        (&backward[..], backward.iter().map(|cluster| cluster.size).sum());
    let mut best = (usize::MAX, FORWARD);
    for taken in 0..=forward.len() {
        let cheapest = forward.get(taken);
        while let [rest @ .., dearest] = covered
            && cheapest.is_none_or(|cluster| !is_pair(cluster.cost, dearest.cost))
        {
            (covered, size) = (rest, size - dearest.size);
        }
        if size < best.0 {
            let side = if covered.is_empty() { FORWARD } else { smaller };
            best = (size, if taken == 0 { BACKWARD } else { side });
        }
        size += cheapest.map_or(0, |cluster| cluster.size);
    }
    best.1
}
