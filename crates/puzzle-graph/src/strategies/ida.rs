use super::walker::{Branch, Walker};
use crate::closures::shareable;
use crate::halt::Halt;
use crate::search::SetAside;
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
        self.deepening(heuristic, |walker, roots| walk_in_turn(walker, roots, &mut is_goal))
    }

    /// Raises the bound until `iterate` finds a goal below the roots.
    pub(super) fn deepening<'w, H: Heuristic<S>>(
        &'w self,
        heuristic: &'w H,
        mut iterate: impl FnMut(&mut Walker<'w, S, H>, Vec<Branch<S, H::Memo>>) -> Iteration<S>,
    ) -> Result<ReportOf<S>, Error> {
        let mut walker = Walker::new(self.space, heuristic, self.meter(None)?);
        let memos: Vec<_> = self.starts.iter().map(|start| heuristic.start(start)).collect();
        let found = (|| loop {
            if walker.bound > self.max_cost {
                return Err(Reason::MaxCost.into());
            }
            walker.beyond = SetAside::NOTHING;
            let mut roots = Vec::new();
            for (start, memo) in self.starts.iter().zip(&memos) {
                let (memo, cost) = (memo.clone(), S::Cost::ZERO);
                match heuristic.value(&memo).map(|estimate| cost.plus(estimate)).transpose()? {
                    Some(total) if total > walker.bound => walker.beyond.note(total),
                    Some(_) => roots.push(Branch {
                        state: start.clone(),
                        memo,
                        cost,
                        depth: 0,
                        trail: Trail::START,
                    }),
                    None => {}
                }
            }
            if !roots.is_empty() {
                walker.meter.bound = walker.bound.to_f64();
                walker.meter.announce(true);
            }
            let found = iterate(&mut walker, roots)?;
            if found.is_some() || !walker.beyond.any {
                return Ok(found);
            }
            walker.bound = walker.beyond.least;
        })();
        let most_promising = Some(walker.promising.states).filter(|states| !states.is_empty());
        let path = |states| Path::through(self.space, states);
        Self::report(found, most_promising, path, walker.bound, &walker.meter)
    }
}

pub(super) fn walk_in_turn<S: Space, H: Heuristic<S>>(
    walker: &mut Walker<'_, S, H>,
    roots: Vec<Branch<S, H::Memo>>,
    is_goal: &mut impl FnMut(&S::State) -> bool,
) -> Iteration<S> {
    for root in roots {
        walker.enter(&[], root)?;
        if let Some(goal) = walker.walk(is_goal)? {
            return Ok(Some([walker.ancestors(), &[goal.state]].concat()));
        }
    }
    Ok(None)
}
