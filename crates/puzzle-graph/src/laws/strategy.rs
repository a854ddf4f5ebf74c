//! Checks a strategy against distances that are known.

use std::fmt::Debug;

use super::{Laws, Violation, at_most, require};
use crate::{Cancel, Cost, Error, Limits, Outcome, Path, Reason, ReportOf, Search, Space};

/// This many states serve as starts and as goals.
const SAMPLES: usize = 8;
/// A depth-first strategy may never end where there is no solution.
const MAX_NODES: u64 = 100_000;

impl<'a, S: Space<State: Debug>> Laws<'a, S> {
    /// Checks a strategy, which `run` applies to a search and a goal state, on up to 64 pairs of
    /// states: first with 100,000 nodes, and then cut short by each kind of limit.
    ///
    /// Its paths must replay, and no claim of "optimal", "no solution" or a lower bound may
    /// contradict the true distance. It must count its nodes and stop at the limits, but may give up.
    ///
    /// # Errors
    /// The first pair at which it fails, named by its start.
    pub fn strategy(
        &self,
        mut run: impl FnMut(&Search<'a, S>, &S::State) -> Result<ReportOf<S>, Error>,
    ) -> Result<(), Violation> {
        let states: Vec<_> = self.states().collect();
        let sample = || states.iter().copied().step_by(states.len().div_ceil(SAMPLES).max(1));
        let cancel = Cancel::new();
        cancel.cancel();
        for start in sample() {
            let search = Search::new(self.space, start.clone()).limits(self.limits.clone());
            let distances = search.distances()?;
            for goal in sample() {
                let distance = distances.get(goal);
                let mut check = |limits: Limits, max_cost| -> Result<_, Violation> {
                    let search = search.clone().limits(limits).max_cost(max_cost);
                    let report = run(&search, goal)?;
                    let fault = fault(&search, goal, distance, &report);
                    require(fault.is_none(), start, || {
                        format!("searching for {goal:?}, {}", fault.unwrap_or_default())
                    })?;
                    Ok(report.stats().generated)
                };
                let limits = self.limits.clone().max_nodes(MAX_NODES);
                let nodes = check(limits.clone(), S::Cost::MAX)?;
                check(limits.clone().max_nodes(nodes / 2), S::Cost::MAX)?;
                check(limits.clone().max_memory(2000), S::Cost::MAX)?;
                check(limits.clone().cancel_on(cancel.clone()), S::Cost::MAX)?;
                check(limits, S::Cost::ONE)?;
            }
        }
        Ok(())
    }
}

fn fault<S: Space>(
    search: &Search<'_, S>,
    goal: &S::State,
    distance: Option<S::Cost>,
    report: &ReportOf<S>,
) -> Option<String> {
    let (generated, bound) = (report.stats().generated, report.lower_bound());
    let is_cancelled = search.limits.check(std::time::Duration::ZERO) == Err(Reason::Cancelled);
    if search.limits.node_limit().is_some_and(|limit| generated > limit) {
        return Some(format!("it generates {generated} nodes, past the limit"));
    } else if is_cancelled && generated > 0 {
        return Some("it goes on when cancelled".into());
    }
    let distance_is =
        |claim| distance.map(|distance| format!("{claim}, but the cost is {distance:?}"));
    match report.outcome() {
        Outcome::NoSolution => return distance_is("it finds no solution".into()),
        Outcome::GaveUp(_) => {}
        Outcome::Found(path) => {
            let replayed = Path::through(search.space, path.states().to_vec());
            let is_real = replayed.is_ok_and(|replayed| at_most(replayed.cost(), path.cost()));
            if !is_real || *path.start() != search.starts[0] || path.end() != goal {
                return Some("its path does not lead there".into());
            } else if path.cost() > search.max_cost {
                return Some("its path passes the limit on cost".into());
            } else if generated < path.moves().len() as u64 {
                return Some("it counts fewer nodes than its path has moves".into());
            }
        }
    }
    let claim = if report.is_optimal() { "is optimal" } else { "is a lower bound" };
    distance.filter(|&distance| !at_most(bound, distance))?;
    distance_is(format!("it says that {bound:?} {claim}"))
}
