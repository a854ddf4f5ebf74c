//! The spaces that `puzzle-graph` searches, and what is made of their paths.

mod cores;
mod outcome;
mod periodic;
mod residues;
mod sand;
mod space;
mod tidy;

pub(crate) use cores::{Edge, Graph, Node, best_cores};
pub(crate) use outcome::attempt;
use outcome::solution;
pub(crate) use residues::{Sweep, plan_by_residues, sweep};
pub use space::{Choice, State, StateSpace};

use puzzle_graph::{Budget, Search};

use crate::{Error, Objective, Plan, Puzzle};

/// Calls a function that is generic in a state's slots, with few more than `$glasses` need.
macro_rules! with_slots {
    ($glasses:expr, $function:ident($($argument:expr),*)) => {
        match $glasses.capacities().len() {
            ..=2 => $function::<2>($($argument),*),
            ..=4 => $function::<4>($($argument),*),
            ..=8 => $function::<8>($($argument),*),
            _ => $function::<{ crate::Glasses::MAX }>($($argument),*),
        }
    };
}
use with_slots;

/// The best plan, or `None` if it is proven that there is no plan.
pub(crate) fn optimum(
    puzzle: &Puzzle,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<Plan>, Error> {
    with_slots!(puzzle.glasses(), optimum_in(puzzle, objective, budget))
}

fn optimum_in<const N: usize>(
    puzzle: &Puzzle,
    objective: Objective,
    budget: &Budget,
) -> Result<Option<Plan>, Error> {
    // A* meets each state once for every run of the largest glass that fits in the target.
    const MANY_RUNS: u64 = 12;
    let space = StateSpace::<N>::new(puzzle, objective)?;
    if objective != Objective::Time
        && puzzle.target() / puzzle.glasses().largest().1 >= MANY_RUNS
        && let Some(plan) = periodic::optimum(&space, budget)?
    {
        return Ok(Some(plan));
    }
    let search = Search::new(&space, space.start()).limits(budget.limits());
    let report = search.astar(|state| space.is_goal(state), |state| space.estimate(state))?;
    solution(&report)?.map(|path| space.plan(path)).transpose()
}
