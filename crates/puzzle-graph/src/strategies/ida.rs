use super::depth_first::{BoundedDfs, Branch};
use crate::closures::shareable;
use crate::parts::{Halt, LeastPruned, add, least};
use crate::{Cost, Error, EstimateFn, Heuristic, Path, Reason, ReportOf, Search, Space, Trail};

/// The states from a start to a goal, if one is within the bound.
pub(super) type Iteration<S> = Result<Option<Vec<<S as Space>::State>>, Halt>;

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
        self.ida_with(is_goal, &EstimateFn(shareable(estimate)))
    }

    /// [`Search::ida`] with an incremental estimate.
    ///
    /// # Errors
    /// As for [`Search::ida`].
    pub fn ida_with(
        &self,
        mut is_goal: impl FnMut(&S::State) -> bool,
        heuristic: &impl Heuristic<S>,
    ) -> Result<ReportOf<S>, Error> {
        self.deepening(heuristic, |dfs, roots| walk_in_turn(dfs, roots, &mut is_goal))
    }

    /// Raises the bound until `iterate` finds a goal below the roots.
    pub(super) fn deepening<'w, H: Heuristic<S>>(
        &'w self,
        heuristic: &'w H,
        mut iterate: impl FnMut(&mut BoundedDfs<'w, S, H>, Vec<Branch<S, H::Memo>>) -> Iteration<S>,
    ) -> Result<ReportOf<S>, Error> {
        let mut dfs = BoundedDfs::new(self.space, heuristic, self.meter()?);
        let memos: Vec<_> = self.starts.iter().map(|start| heuristic.start(start)).collect();
        let mut bound = S::Cost::ZERO;
        let found = (|| loop {
            if bound > self.max_cost {
                return Err(Reason::MaxCost.into());
            }
            // Otherwise each way to round one sum would take an iteration of its own.
            dfs.bound = least(bound.plus_rounding(), self.max_cost);
            dfs.pruned = LeastPruned::NOTHING;
            let mut roots = Vec::new();
            for (start, memo) in self.starts.iter().zip(&memos) {
                let (memo, cost) = (memo.clone(), S::Cost::ZERO);
                match heuristic.value(&memo).map(|estimate| add(cost, estimate)).transpose()? {
                    Some(total) if total > dfs.bound => dfs.pruned.note(total),
                    Some(_) => roots.push(Branch {
                        state: start.clone(),
                        memo,
                        cost,
                        depth: 0,
                        trail: Trail::START,
                        parent: 0,
                    }),
                    None => {}
                }
            }
            if !roots.is_empty() {
                dfs.meter.bound = bound.to_f64();
                dfs.meter.announce(true);
            }
            if let Some(states) = iterate(&mut dfs, roots)? {
                bound = dfs.bound;
                return Ok(Some(Path::retrace(self.space, states)?));
            }
            let Some(next) = dfs.pruned.get() else { return Ok(None) };
            bound = next;
        })();
        let states = Some(dfs.promising.states).filter(|states| !states.is_empty());
        let promising = || Path::retrace(self.space, states?).ok();
        Ok(self.report(found, bound, &dfs.meter)?.with_most_promising(promising))
    }
}

pub(super) fn walk_in_turn<S: Space, H: Heuristic<S>>(
    dfs: &mut BoundedDfs<'_, S, H>,
    roots: Vec<Branch<S, H::Memo>>,
    is_goal: &mut impl FnMut(&S::State) -> bool,
) -> Iteration<S> {
    for root in roots {
        dfs.enter(&[], root)?;
        if let Some(goal) = dfs.walk(is_goal)? {
            return Ok(Some([dfs.ancestors(), &[goal.state]].concat()));
        }
    }
    Ok(None)
}
