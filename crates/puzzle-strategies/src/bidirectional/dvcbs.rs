use puzzle_graph::parts::Halt;
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, Entry, FORWARD, Frontiers, Side};
use super::pairs::{Pairs, Ready};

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
    let mut pairs = Pairs::<_, _, _, Clusters<_>>::new(search, frontiers);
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
fn side_to_expand<C: Cost>(ready: &[Clusters<C>; 2], is_pair: impl Fn(C, C) -> bool) -> Side {
    let [forward, backward] = ready.each_ref().map(|side| side.0.as_slice());
    let size = |clusters: &[Cluster<C>]| clusters.iter().map(|c| c.nodes.len()).sum::<usize>();
    let smaller =
        usize::from(size(&backward[backward.len() - 1..]) < size(&forward[forward.len() - 1..]));
    let (mut covered, mut weight) = (backward, size(backward));
    let mut best = (usize::MAX, FORWARD);
    let mut uncovered = forward.iter().rev();
    for taken in 0.. {
        let cheapest = uncovered.next();
        while let [dearest, rest @ ..] = covered
            && cheapest.is_none_or(|cluster| !is_pair(cluster.cost, dearest.cost))
        {
            (covered, weight) = (rest, weight - dearest.nodes.len());
        }
        if weight < best.0 {
            let side = if covered.is_empty() { FORWARD } else { smaller };
            best = (weight, if taken == 0 { BACKWARD } else { side });
        }
        let Some(cluster) = cheapest.filter(|_| !covered.is_empty()) else { break };
        weight += cluster.nodes.len();
    }
    best.1
}

struct Cluster<C> {
    cost: C,
    nodes: Vec<Entry<C, C>>,
}

/// The dearest first. None is empty.
struct Clusters<C>(Vec<Cluster<C>>);

impl<C> Default for Clusters<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Cost> Ready<C> for Clusters<C> {
    #[inline]
    fn push(&mut self, open: Entry<C, C>, meter: &mut Meter) -> Result<(), Reason> {
        let at = self.0.partition_point(|cluster| cluster.cost > open.cost);
        if self.0.get(at).is_none_or(|cluster| cluster.cost != open.cost) {
            meter.push(&mut self.0, Cluster { cost: open.cost, nodes: Vec::new() })?;
            self.0[at..].rotate_right(1);
        }
        meter.push(&mut self.0[at].nodes, open)
    }

    #[inline]
    fn peek(&mut self, _: &mut Meter) -> Result<Option<Entry<C, C>>, Reason> {
        Ok(self.0.last().and_then(|cluster| cluster.nodes.last()).copied())
    }

    #[inline]
    fn pop(&mut self, meter: &mut Meter) -> Result<(), Reason> {
        let is_emptied = |cluster: &mut Cluster<C>| {
            cluster.nodes.pop();
            cluster.nodes.is_empty()
        };
        if let Some(Cluster { nodes, .. }) = self.0.pop_if(is_emptied) {
            meter.release(nodes.capacity() * size_of::<Entry<C, C>>());
        }
        Ok(())
    }
}
