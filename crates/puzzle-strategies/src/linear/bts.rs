use std::ops::ControlFlow;

use puzzle_graph::parts::{Halt, bounded_dfs, greatest, least, settle_rounding};
use puzzle_graph::{
    Budget, Cost, Error, Heuristic, Meter, Path, PathOf, Reason, ReportOf, Search, Space,
};

/// Each iteration should take from twice to eight times the nodes of the last: the paper's values.
const GROWTH: (u64, u64) = (2, 8);

/// Budgeted tree search (Helmert, Lattimore, Lelis, Orseau and Sturtevant, 2019): the cheapest
/// path, if the estimate is admissible, in memory linear in its length.
///
/// While IDA\*'s iterations at least double, it is IDA\*, with the same ties. Where they do not, as
/// with real costs, it looks for a bound that doubles the work, by trials under a budget of nodes.
/// So it takes O(*N* log *C*) nodes where IDA\* can take O(*N*²). That needs a cost type with
/// [`Cost::rounded_from`]. At a limit, the report has the best path so far, but no most promising one.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let estimate = EstimateFn(|&n: &u32| 6_u32.saturating_sub(n));
/// let report = puzzle_strategies::bts(&Search::new(&steps, 0), |&n| n == 6, &estimate)?;
/// assert_eq!(report.solution().unwrap().cost(), 6);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// If a start is foreign, a cost or an estimate is invalid, or a sum overflows.
pub fn bts<S: Space>(
    search: &Search<'_, S>,
    is_goal: impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
) -> Result<ReportOf<S>, Error> {
    let (meter, lower_bound) = (search.meter()?, S::Cost::ZERO);
    let mut bts =
        Bts { search, is_goal, heuristic, meter, lower_bound, best: None, is_done: false };
    let report = search.report_best(bts.run(), bts.best, bts.lower_bound, &bts.meter)?;
    Ok(report.proven_if(heuristic.is_admissible()))
}

struct Bts<'a, S: Space, G, H> {
    search: &'a Search<'a, S>,
    is_goal: G,
    heuristic: &'a H,
    meter: Meter,
    lower_bound: S::Cost,
    best: Option<PathOf<S>>,
    /// Whether `best` is proven but for rounding, or that there is none.
    is_done: bool,
}

impl<S: Space, G: FnMut(&S::State) -> bool, H: Heuristic<S>> Bts<'_, S, G, H> {
    fn run(&mut self) -> Result<(), Halt> {
        let (mut nodes, mut stride) = (0_u64, 0.0);
        while !self.is_done {
            let (before, wanted) = (self.lower_bound.to_f64(), nodes.saturating_mul(GROWTH.0));
            let mut spent = self.trial(self.lower_bound, None)?.unwrap_or(wanted);
            if spent < wanted {
                // The last rise that doubled the work is the best guess at the next.
                let step = greatest(stride / 2.0, self.lower_bound.to_f64() - before);
                spent = self.find_bound(step, wanted, nodes.saturating_mul(GROWTH.1))?;
            }
            (nodes, stride) = (spent, self.lower_bound.to_f64() - before);
        }
        let Self { search, best: Some(best), lower_bound, is_goal, heuristic, meter, .. } = self
        else {
            return Ok(());
        };
        settle_rounding(search, best, lower_bound, is_goal, *heuristic, meter)
    }

    /// Raises the bound by doubling steps, and then bisects, until a trial takes from `wanted` to
    /// `budget` nodes or even the least bound takes more. It gives those nodes.
    fn find_bound(&mut self, mut step: f64, wanted: u64, budget: u64) -> Result<u64, Halt> {
        let (mut too_high, mut overruns) = (None, 0);
        while !self.is_done {
            let lower = self.lower_bound;
            let guess =
                too_high.map_or(lower.to_f64() + step, |high| lower.to_f64().midpoint(high));
            // Bisection would not end on a plateau that is itself past the budget.
            let bound = S::Cost::rounded_from(guess).filter(|_| overruns < 2).unwrap_or(lower);
            match self.trial(greatest(lower, bound), Some(budget))? {
                Some(spent) if spent >= wanted => return Ok(spent),
                Some(_) => (step, overruns) = (2.0 * step, 0),
                None if bound <= lower => break,
                None => (too_high, overruns) = (Some(guess), overruns + 1),
            }
        }
        Ok(budget)
    }

    /// Searches by branch and bound, and gives the nodes that it took, unless they passed `budget`.
    fn trial(&mut self, bound: S::Cost, budget: Option<u64>) -> Result<Option<u64>, Halt> {
        let (cost_limit, best) = (self.search.cost_limit(), &mut self.best);
        if self.lower_bound > cost_limit {
            return Err(Reason::MaxCost.into());
        }
        let bound = least(bound.plus_rounding(), best.as_ref().map_or(cost_limit, Path::cost));
        let (enough, limits) = (self.lower_bound.plus_rounding(), self.meter.limits());
        let account = Budget::new(&limits.clone().max_nodes(budget.unwrap_or(u64::MAX)));
        let keep_best = |path: PathOf<S>| {
            self.meter.note_solution(path.cost().to_f64());
            let old = best.take().filter(|best| best.cost() <= path.cost());
            let cost = best.insert(old.unwrap_or(path)).cost();
            if cost <= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(cost) }
        };
        let (is_goal, meter) = (&mut self.is_goal, account.meter());
        let pruned =
            match bounded_dfs(self.search, bound, is_goal, self.heuristic, meter, keep_best) {
                Err(halt)
                    if halt.reason() == Some(Reason::MaxNodes)
                        && limits.node_limit() != Some(0) =>
                {
                    return Ok(None);
                }
                pruned => pruned?.get(),
            };
        let cost = self.best.as_ref().map(Path::cost);
        // A trial that ended at a path has proven no new bound.
        self.is_done = cost.is_some_and(|cost| cost <= enough);
        if !self.is_done {
            let solved = cost.filter(|&cost| pruned.is_none_or(|pruned| cost <= pruned));
            self.is_done = solved.is_some() || pruned.is_none();
            self.lower_bound = solved.or(pruned).unwrap_or(S::Cost::MAX);
        }
        Ok(Some(account.stats().generated))
    }
}
