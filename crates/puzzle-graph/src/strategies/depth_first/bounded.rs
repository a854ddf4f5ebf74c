//! One iteration of IDA\*: a depth-first search under a bound on cost plus estimate.

use super::batches::Batches;
use super::promising::Promising;
use super::route::Route;
use crate::parts::{Halt, LeastPruned, add_estimate};
use crate::{Cost, Error, Heuristic, Meter, Path, PathOf, Space, Trail};

/// A node within the bound, not yet visited.
pub(crate) struct Branch<S: Space, Memo> {
    pub(crate) state: S::State,
    pub(crate) memo: Memo,
    pub(crate) cost: S::Cost,
    /// The number of its ancestors.
    pub(crate) depth: u32,
    pub(crate) trail: Trail,
    /// In a walk by batches, its parent's place among the expanded states, from 1; otherwise 0.
    pub(crate) parent: u32,
}

pub(crate) struct BoundedDfs<'a, S: Space, H: Heuristic<S>> {
    pub(crate) space: &'a S,
    pub(crate) heuristic: &'a H,
    pub(crate) meter: Meter,
    pub(super) pending: Vec<Branch<S, H::Memo>>,
    /// The ancestors of the current node.
    pub(super) route: Route<'a, S>,
    pub(crate) bound: S::Cost,
    /// A solution that costs no more than this ends the iteration.
    pub(crate) enough: S::Cost,
    /// The first of the cheapest solutions so far.
    pub(crate) best: Option<PathOf<S>>,
    /// Branches of this depth end the walk, as goals do.
    pub(crate) horizon: u32,
    /// What passed the bound, and so sets the next one.
    pub(crate) pruned: LeastPruned<S::Cost>,
    pub(crate) promising: Promising<S>,
    /// Nodes this deep are stacked rather than recursed into. It is zero while unwinding.
    pub(super) recursion_floor: u32,
    pub(super) deepest: u32,
    /// The states that the recursion has unwound through, the deepest first.
    pub(super) unwound: Vec<S::State>,
    pub(super) batches: Batches<S, H::Memo>,
    /// The costs of the moves into the pending branches, and along the route; see `KEEPS_PRICES`.
    pub(super) pending_prices: Vec<Option<S::Cost>>,
    pub(super) route_prices: Vec<Option<S::Cost>>,
}

impl<'a, S: Space, H: Heuristic<S>> BoundedDfs<'a, S, H> {
    /// Only a walk that checks for cycles stacks every node, and so can keep them.
    pub(super) const KEEPS_PRICES: bool = S::MOVE_TO.is_some() && S::CHECK_CYCLES;

    pub(crate) fn new(space: &'a S, heuristic: &'a H, meter: Meter) -> Self {
        Self {
            space,
            heuristic,
            meter,
            pending: Vec::new(),
            route: Route::new(space),
            bound: S::Cost::ZERO,
            enough: S::Cost::ZERO,
            best: None,
            horizon: u32::MAX,
            pruned: LeastPruned::NOTHING,
            promising: Promising::NOTHING,
            recursion_floor: 0,
            deepest: 0,
            unwound: Vec::new(),
            batches: Batches::EMPTY,
            pending_prices: Vec::new(),
            route_prices: Vec::new(),
        }
    }

    /// Begins an iteration, and gives the starts that are within its bound.
    pub(crate) fn roots(&mut self, starts: &[S::State]) -> Result<Vec<Branch<S, H::Memo>>, Halt> {
        self.pruned = LeastPruned::NOTHING;
        let mut roots = Vec::new();
        for start in starts {
            let (memo, cost, trail) = (self.heuristic.start(start), S::Cost::ZERO, Trail::START);
            match self
                .heuristic
                .value(&memo)
                .map(|estimate| add_estimate(cost, estimate))
                .transpose()?
            {
                Some(total) if total > self.bound => self.pruned.note(total),
                Some(_) => roots.push(Branch {
                    state: start.clone(),
                    memo,
                    cost,
                    depth: 0,
                    trail,
                    parent: 0,
                }),
                None => {}
            }
        }
        Ok(roots)
    }

    /// Sets the walk to begin at `branch`, below these ancestors.
    pub(crate) fn enter(
        &mut self,
        ancestors: &[S::State],
        branch: Branch<S, H::Memo>,
    ) -> Result<(), Halt> {
        self.pending.clear();
        if Self::KEEPS_PRICES {
            (self.pending_prices, self.route_prices) = (vec![None], vec![None; ancestors.len()]);
        }
        self.route.truncate(0, S::CHECK_CYCLES, &mut self.meter);
        self.promising.shared = 0;
        for state in ancestors {
            self.meter.claim(self.space.heap_bytes(state))?;
            self.route.push(state.clone(), S::CHECK_CYCLES, &mut self.meter)?;
        }
        self.meter.claim(self.space.heap_bytes(&branch.state))?;
        Ok(self.meter.push(&mut self.pending, Branch { parent: 0, ..branch })?)
    }

    /// The ancestors of the branch that [`BoundedDfs::walk`] last stopped at.
    pub(crate) fn ancestors(&self) -> &[S::State] {
        &self.route.states
    }

    /// The path to the branch that [`BoundedDfs::walk`] last stopped at, which has this state.
    pub(crate) fn path_to(&self, end: S::State) -> Result<PathOf<S>, Error> {
        Path::retrace(self.space, [self.ancestors(), &[end]].concat(), &self.route_prices)
    }

    /// Walks on to the next branch that is a goal or on the horizon, and returns it unexpanded.
    pub(crate) fn walk(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<Option<Branch<S, H::Memo>>, Halt> {
        if const { H::BATCHES && !S::CHECK_CYCLES } {
            self.walk_in_batches(is_goal)
        } else {
            self.walk_by_recursion(is_goal)
        }
    }
}
