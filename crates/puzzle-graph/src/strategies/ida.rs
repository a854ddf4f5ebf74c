use std::ops::ControlFlow;

use super::depth_first::{BoundedDfs, Branch, settle_rounding};
use crate::parts::{Halt, LeastPruned, least};
use crate::stateful;
use crate::{
    Cost, Error, EstimateFn, Heuristic, Meter, Path, PathOf, Reason, ReportOf, Search, Space,
};

impl<S: Space> Search<'_, S> {
    /// IDA\*: the cheapest path, if `estimate` is never too high, in memory linear in its length.
    ///
    /// It searches depth first under a rising bound, and meets a state once for each path to it.
    /// So it suits spaces with few transpositions and few distinct costs; see
    /// [`Space::pruned_moves`] and [`Space::CHECK_CYCLES`].
    ///
    /// # Errors
    /// If a cost or an estimate is invalid, or a sum overflows.
    pub fn ida(
        &self,
        is_goal: impl FnMut(&S::State) -> bool,
        estimate: impl FnMut(&S::State) -> S::Cost,
    ) -> Result<ReportOf<S>, Error> {
        self.ida_with(is_goal, &EstimateFn(stateful(estimate)))
    }

    /// [`Search::ida`] with an incremental estimate.
    ///
    /// # Errors
    /// As for [`Search::ida`].
    pub fn ida_with(
        &self,
        is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &impl Heuristic<S>,
    ) -> Result<ReportOf<S>, Error> {
        self.deepening(is_goal, heuristic, walk_in_turn)
    }

    /// Raises the bound until `iterate` leaves a solution in [`BoundedDfs::best`].
    pub(super) fn deepening<'w, G: FnMut(&S::State) -> bool, H: Heuristic<S>>(
        &'w self,
        mut is_goal: G,
        heuristic: &'w H,
        mut iterate: impl FnMut(
            &mut BoundedDfs<'w, S, H>,
            Vec<Branch<S, H::Memo>>,
            &mut G,
        ) -> Result<(), Halt>,
    ) -> Result<ReportOf<S>, Error> {
        let mut dfs = BoundedDfs::new(self.space, heuristic, self.meter()?);
        let mut bound = self.min_cost;
        let ended = (|| loop {
            if bound > self.max_cost {
                return Err(Reason::MaxCost.into());
            }
            // Otherwise each way to round one sum would take an iteration of its own.
            dfs.enough = bound.plus_rounding();
            dfs.bound = least(dfs.enough, self.max_cost);
            let mut roots = dfs.roots(&self.starts)?;
            // What the starts' estimates prove takes no search, and so comes first.
            let is_refuted = roots.is_empty() && heuristic.is_admissible();
            if self.first_bound > dfs.bound && !is_refuted {
                dfs.bound = least(self.first_bound, self.max_cost);
                roots = dfs.roots(&self.starts)?;
            }
            if !roots.is_empty() {
                dfs.meter.set_key(bound.to_f64());
                dfs.meter.announce(true);
            }
            iterate(&mut dfs, roots, &mut is_goal)?;
            if let BoundedDfs { best: Some(best), meter, enough, .. } = &mut dfs {
                // Only an iteration that ended early can have passed over a cheaper one.
                if best.cost() <= *enough {
                    settle_rounding(self, best, &mut bound, &mut is_goal, heuristic, meter)?;
                }
                bound = best.cost();
                return Ok(());
            }
            let Some(next) = dfs.pruned.get() else { return Ok(()) };
            bound = next;
        })();
        let states = Some(dfs.promising.states).filter(|states| !states.is_empty());
        let promising = || Path::retrace(self.space, states?, &[]).ok();
        let report = self.report_best(ended, dfs.best, bound, &dfs.meter)?;
        Ok(report.with_most_promising(promising).proven_if(heuristic.is_admissible()))
    }
}

pub(super) fn walk_in_turn<S: Space, H: Heuristic<S>>(
    dfs: &mut BoundedDfs<'_, S, H>,
    roots: Vec<Branch<S, H::Memo>>,
    is_goal: &mut impl FnMut(&S::State) -> bool,
) -> Result<(), Halt> {
    // As walked: the path itself may take a cheaper one of parallel moves.
    let mut least_cost = None;
    for root in roots {
        dfs.enter(&[], root)?;
        while let Some(goal) = dfs.walk(is_goal)? {
            if least_cost.is_none_or(|cost| goal.cost < cost) {
                least_cost = Some(goal.cost);
                dfs.best = Some(dfs.path_to(goal.state)?);
            }
            if goal.cost <= dfs.enough {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// One iteration of IDA\*, for strategies that choose their own bounds: a depth-first search of
/// the nodes whose cost plus estimate is at most `bound`, on a meter of its own.
///
/// `on_solution` is given each path to a goal, and either ends the search or sets the bound for the
/// rest of it. The result is the least cost plus estimate that was pruned.
///
/// # Errors
/// At a limit, or if a cost or an estimate is invalid.
pub fn bounded_dfs<S: Space>(
    search: &Search<'_, S>,
    bound: S::Cost,
    is_goal: &mut impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
    meter: Meter,
    mut on_solution: impl FnMut(PathOf<S>) -> ControlFlow<(), S::Cost>,
) -> Result<LeastPruned<S::Cost>, Halt> {
    let mut dfs = BoundedDfs::new(search.space, heuristic, meter);
    (dfs.bound, dfs.meter.bound) = (bound, bound.to_f64());
    for root in dfs.roots(&search.starts)? {
        dfs.enter(&[], root)?;
        while let Some(goal) = dfs.walk(is_goal)? {
            let path = dfs.path_to(goal.state)?;
            let ControlFlow::Continue(bound) = on_solution(path) else { return Ok(dfs.pruned) };
            dfs.bound = bound;
        }
    }
    Ok(dfs.pruned)
}
