//! A domain and strategies of a user's own.

use std::cell::{Cell, RefCell};

use puzzle_graph::{Blind, EstimateFn, Heuristic, ReportOf, Search, Space, UnitFn};
use puzzle_lab::{Algorithm, Domain, Error, Run, Runner, SearchStrategy};

/// Reach a number from 1 by adding one and by doubling, with an estimate of `bias` for multiples of 4.
#[derive(Default)]
pub(crate) struct Doubling {
    pub(crate) bias: usize,
}

impl Doubling {
    /// A doubling for each later binary digit, and an addition for each later one.
    pub(crate) fn least_cost(target: u64) -> f64 {
        f64::from(target.ilog2() + target.count_ones() - 1)
    }
}

impl Domain for Doubling {
    type Instance = u64;

    fn name(&self) -> String {
        format!("doubling {}", self.bias)
    }

    fn run(&self, &target: &u64, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        let space =
            UnitFn::new(|&n: &u64| [n + 1, n * 2].into_iter().filter(|&next| next <= target));
        let estimate = |&n: &u64| if n % 4 == 0 && n != target { self.bias } else { 0 };
        runner.run(&space, 1, |&n| n == target, &EstimateFn(estimate))
    }
}

pub(crate) const FAIR: Doubling = Doubling { bias: 0 };

pub(crate) fn named(names: &str) -> Vec<Algorithm> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

#[derive(Clone, Copy)]
pub(crate) enum Way {
    AStar,
    Dijkstra,
    /// Gives up past this many nodes.
    Impatient(u64),
    /// Takes the start for a goal.
    Hasty,
    /// Takes nothing for a goal.
    Pessimist,
    /// Panics once it meets a tenth state.
    Brittle,
}

/// A strategy that writes its name in a log at each run.
pub(crate) struct Logged<'a>(pub(crate) &'a str, pub(crate) Way, pub(crate) &'a RefCell<String>);

impl SearchStrategy for Logged<'_> {
    fn name(&self) -> String {
        self.0.into()
    }

    fn run<S: Space, H: Heuristic<S>>(
        &self,
        search: &Search<'_, S>,
        is_goal: impl Fn(&S::State) -> bool,
        heuristic: &H,
    ) -> Result<ReportOf<S>, puzzle_graph::Error> {
        self.2.borrow_mut().push_str(self.0);
        let met = Cell::new(0);
        let is_goal = |state: &S::State| match self.1 {
            Way::Brittle if met.replace(met.get() + 1) == 9 => panic!("state {}", met.get()),
            Way::Hasty => true,
            Way::Pessimist => false,
            _ => is_goal(state),
        };
        match self.1 {
            Way::AStar => search.astar_with(is_goal, heuristic),
            Way::Impatient(nodes) => {
                let limits = puzzle_graph::Limits::new().max_nodes(nodes);
                search.clone().limits(limits).astar_with(is_goal, &Blind)
            }
            _ => search.astar_with(is_goal, &Blind),
        }
    }
}
