use puzzle_graph::{Cost, Limits, Outcome, Path, Reason, Report, Stats};

use crate::Error;

/// One caller's limits, shared by the searches that answer one question.
#[derive(Debug)]
pub(crate) struct Budget {
    limits: Limits,
    pub(crate) spent: Stats,
}

impl Budget {
    /// The nodes of a search that the answer can do without.
    const SMALL: u64 = 500_000;

    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), spent: Stats::default() }
    }

    /// What is left for the next search.
    pub(crate) fn limits(&self) -> Limits {
        self.limits.after(&self.spent)
    }

    /// Runs `work` on a small fixed budget. `None` if it gives up.
    pub(crate) fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let left = self.limits();
        let nodes = left.node_limit().map_or(Self::SMALL, |nodes| nodes.min(Self::SMALL));
        let mut small = Self::new(&left.max_nodes(nodes));
        let result = work(&mut small);
        self.spent += small.spent;
        match result {
            Err(Error::GaveUp { .. }) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Counts a finished search. `None` if it proved that no goal is within its greatest cost.
    pub(crate) fn settle<'a, S, M, C: Cost>(
        &mut self,
        report: &'a Report<S, M, C>,
    ) -> Result<Option<&'a Path<S, M, C>>, Error> {
        self.spent += report.stats();
        match report.outcome() {
            Outcome::GaveUp(why) if why.reason != Reason::MaxCost => Err(self.gave_up(why.reason)),
            _ => Ok(report.solution()),
        }
    }

    /// Counts a search that ended in an error.
    pub(crate) fn fail(&mut self, error: puzzle_graph::Error) -> Error {
        let puzzle_graph::Error::GaveUp { reason, stats } = error else { return error.into() };
        self.spent += stats;
        self.gave_up(reason)
    }

    fn gave_up(&self, reason: Reason) -> Error {
        Error::GaveUp { reason, stats: self.spent }
    }
}
