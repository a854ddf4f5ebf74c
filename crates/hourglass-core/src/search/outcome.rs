//! What the end of one search means for a question that may take several.

use puzzle_graph::{Budget, Cost, Outcome, Path, Reason, Report};

use crate::Error;

/// Runs work that the answer can do without, on few nodes. `None` if it gives up.
pub(crate) fn attempt<T>(
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    const FEW_NODES: u64 = 500_000;
    match work(&Budget::new(&budget.limits().max_nodes(FEW_NODES))) {
        Err(Error::GaveUp { .. }) => Ok(None),
        other => other.map(Some),
    }
}

/// `None` if the search proved that no goal is within its greatest cost.
pub(super) fn solution<S, M, C: Cost>(
    report: &Report<S, M, C>,
) -> Result<Option<&Path<S, M, C>>, Error> {
    match report.outcome() {
        Outcome::GaveUp(why) if why.reason != Reason::MaxCost => Err(Error::gave_up(why.reason)),
        _ => Ok(report.solution()),
    }
}
