use std::fmt::Debug;

use crate::{Answer, Error, Run, Runner, SearchStrategy};

/// A family of search problems with an estimate: what an [`Experiment`](crate::Experiment) runs
/// strategies on.
///
/// ```
/// use puzzle_lab::puzzle_graph::{Blind, UnitFn};
/// use puzzle_lab::{Domain, Error, Run, Runner, SearchStrategy};
///
/// /// Reach a number from 1 by adding one and by doubling.
/// struct Doubling;
///
/// impl Domain for Doubling {
///     type Instance = u64;
///
///     fn name(&self) -> String { "doubling".into() }
///
///     fn run(&self, &target: &u64, runner: Runner<impl SearchStrategy>) -> Result<Run, Error> {
///         runner.run(&UnitFn::new(|&n: &u64| [n + 1, n * 2]), 1, |&n| n == target, &Blind)
///     }
/// }
/// ```
pub trait Domain {
    /// One problem of the family.
    type Instance: Debug;

    /// The domain with every setting that changes its results. It heads tables and plots, and a
    /// rows file is refused if it differs.
    ///
    /// A name may end in `, heuristic NAME`. Domains that differ only there are forms of one: they
    /// can share an experiment and a rows file, and [`Row::heuristic`](crate::Row::heuristic) tells
    /// them apart.
    fn name(&self) -> String;

    /// Hands the instance's space, start, goal and estimate to `runner`.
    ///
    /// The space's type is chosen here, so it can be the fastest that fits the instance.
    ///
    /// # Errors
    /// Those of the runner, or if the instance does not belong to this domain. Either fails the row.
    fn run(
        &self,
        instance: &Self::Instance,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error>;

    /// The instance as one line of text, by which a rows file recognises it. The standard domains
    /// give a line of their own files.
    fn describe(&self, instance: &Self::Instance) -> String {
        format!("{instance:?}")
    }

    /// The least cost, where it is known without search. Every strategy is checked against it.
    fn answer(&self, _instance: &Self::Instance) -> Option<Answer> {
        None
    }

    /// Whether it is known without search that there is no solution. Such an instance is not
    /// searched, as a depth-first strategy might never end.
    fn is_unsolvable(&self, _instance: &Self::Instance) -> bool {
        false
    }
}
