use puzzle_graph::parts::Halt;
use puzzle_graph::{Error, Heuristic, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, FORWARD, Frontiers};
use super::pairs::{AtBound, Pairs};

/// Near-optimal bidirectional search (Chen, Holte, Zilles and Sturtevant, 2017): the cheapest path,
/// if both estimates are admissible. Its arguments are those of [`bae`](crate::bae).
///
/// It expands the pair of nodes, one from each side, through which a path could cost least. With
/// consistent estimates it makes at most twice the expansions that any search of its kind must.
/// Ties go to the cheaper node and then the lesser total, and a state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{Consistent, EstimateFn, Search, UnitFn};
///
/// let steps = |&n: &i64| [n - 3, n - 1, n + 1, n + 3];
/// let line = UnitFn::new(steps).with_predecessors(steps);
/// let to_goal = Consistent(EstimateFn(|&n: &i64| (20 - n).unsigned_abs() as usize / 3));
/// let to_start = Consistent(EstimateFn(|&n: &i64| n.unsigned_abs() as usize / 3));
/// let report = puzzle_strategies::nbs(&Search::new(&line, 0), &20, &to_goal, &to_start)?;
/// assert_eq!((report.solution().unwrap().cost(), report.is_optimal()), (8, true));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`bae`](crate::bae).
pub fn nbs<S: Reversible>(
    search: &Search<'_, S>,
    goal: &S::State,
    to_goal: &impl Heuristic<S>,
    to_start: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let frontiers = Frontiers::new(search, goal, to_goal, to_start)?;
    let mut pairs = Pairs::new(search, frontiers, AtBound::AtOnce);
    let ended = (|| -> Result<(), Halt> {
        pairs.begin(goal)?;
        while let Some(pair) = pairs.next_pair()? {
            for side in [FORWARD, BACKWARD] {
                pairs.expand(side, pair[side].node)?;
            }
        }
        Ok(())
    })();
    pairs.frontiers.report(ended, pairs.bound())
}
