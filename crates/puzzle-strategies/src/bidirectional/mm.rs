use puzzle_graph::parts::{Halt, Open, Queue, greatest};
use puzzle_graph::{Cost, Error, Heuristic, Meter, Reason, ReportOf, Reversible, Search};

use super::frontiers::{BACKWARD, Entry, FORWARD, Frontiers, Reached, saturating_sum};

/// MM (Holte, Felner, Sharon and Sturtevant, 2016): the cheapest path, if both estimates are
/// admissible. Neither side expands a node past half of its cost. Its arguments are those of
/// [`bae`](crate::bae).
///
/// A node's priority is its total, or twice its cost plus the
/// [least move](puzzle_graph::Space::least_move_cost) if that is more. The side with the lesser
/// priority goes next, and the forward one at a tie. Ties within a side go to the costlier path, and
/// a state is opened again whenever it is reached more cheaply.
///
/// ```
/// use puzzle_graph::{Consistent, EstimateFn, Search, UnitFn};
///
/// let steps = |&n: &i64| [n - 3, n - 1, n + 1, n + 3];
/// let line = UnitFn::new(steps).with_predecessors(steps);
/// let to_goal = Consistent(EstimateFn(|&n: &i64| (20 - n).unsigned_abs() as usize / 3));
/// let to_start = Consistent(EstimateFn(|&n: &i64| n.unsigned_abs() as usize / 3));
/// let report = puzzle_strategies::mm(&Search::new(&line, 0), &20, &to_goal, &to_start)?;
/// assert_eq!((report.solution().unwrap().cost(), report.is_optimal()), (8, true));
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// As for [`bae`](crate::bae).
pub fn mm<S: Reversible>(
    search: &Search<'_, S>,
    goal: &S::State,
    to_goal: &impl Heuristic<S>,
    to_start: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let mut frontiers = Frontiers::new(search, goal, to_goal, to_start)?;
    let least_move = search.space().least_move_cost();
    let mut sides = [(); 2].map(|()| Lists { by_priority: Queue::new(), by_cost: None });
    let offer = |sides: &mut [Lists<_>; 2], at: Reached<'_, S>, meter: &mut Meter| {
        let priority = greatest(at.total, saturating_sum([at.cost, at.cost, least_move]));
        sides[at.side].push(at.keyed(priority), meter)
    };
    let mut lower_bound = S::Cost::ZERO;
    let ended = (|| -> Result<(), Halt> {
        frontiers.begin(goal, |at, meter| offer(&mut sides, at, meter))?;
        while let Some(forward) = frontiers.first(FORWARD, &mut sides[FORWARD].by_priority)?
            && let Some(backward) = frontiers.first(BACKWARD, &mut sides[BACKWARD].by_priority)?
        {
            let (side, open) =
                if backward.key < forward.key { (BACKWARD, backward) } else { (FORWARD, forward) };
            lower_bound = greatest(lower_bound, open.key);
            if let Some(best) = frontiers.best() {
                // A side whose least total reaches the best path's cost has no first node.
                let mut costs = [least_move; 3];
                for (side, lists) in sides.iter_mut().enumerate() {
                    let by_cost = lists.by_cost(best, &mut frontiers.meter)?;
                    costs[side] =
                        frontiers.first(side, by_cost)?.map_or(S::Cost::MAX, |at| at.cost);
                }
                lower_bound = greatest(lower_bound, saturating_sum(costs));
                if frontiers.has_path_within(lower_bound) {
                    break;
                }
            }
            frontiers.meter.set_key(open.key.to_f64());
            sides[side].by_priority.pop(&mut frontiers.meter)?;
            frontiers.expand(side, open.node, |at, meter| offer(&mut sides, at, meter))?;
        }
        Ok(())
    })();
    frontiers.report(ended, lower_bound)
}

/// One side's open nodes.
struct Lists<C> {
    by_priority: Queue<C, C, C>,
    /// Made once there is a path, as only the test for the end needs it.
    by_cost: Option<Queue<C, C, C>>,
}

impl<C: Cost> Lists<C> {
    #[inline]
    fn push(&mut self, open: Entry<C, C>, meter: &mut Meter) -> Result<(), Reason> {
        if let Some(by_cost) = &mut self.by_cost {
            by_cost.push(Open { key: open.cost, ..open }, meter)?;
        }
        self.by_priority.push(open, meter)
    }

    fn by_cost(&mut self, best: C, meter: &mut Meter) -> Result<&mut Queue<C, C, C>, Reason> {
        let is_new = self.by_cost.is_none();
        let by_cost = self.by_cost.get_or_insert_default();
        for open in self.by_priority.iter().take_while(|_| is_new).filter(|open| open.memo < best) {
            meter.tick()?;
            by_cost.push(Open { key: open.cost, ..*open }, meter)?;
        }
        Ok(by_cost)
    }
}
