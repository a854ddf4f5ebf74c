//! The bounded depth-first walk inside IDA\*, on a stack of its own.

use super::route::Route;
use crate::meter::{Halt, Meter};
use crate::search::SetAside;
use crate::{Cost, Heuristic, Space, Trail};

/// A node within the bound, not yet visited.
pub(super) struct Branch<S: Space, Memo> {
    pub(super) state: S::State,
    pub(super) memo: Memo,
    pub(super) cost: S::Cost,
    /// The number of its ancestors.
    pub(super) depth: u32,
    pub(super) trail: Trail,
}

pub(super) struct Walker<'a, S: Space, H: Heuristic<S>> {
    space: &'a S,
    heuristic: &'a H,
    pub(super) meter: Meter,
    pending: Vec<Branch<S, H::Memo>>,
    /// The ancestors of the node in hand.
    route: Route<'a, S>,
    pub(super) bound: S::Cost,
    /// What passed the bound, and so sets the next one.
    pub(super) beyond: SetAside<S::Cost>,
    pub(super) promising: Promising<S>,
}

/// The route to the least estimate so far.
pub(super) struct Promising<S: Space> {
    pub(super) estimate: S::Cost,
    pub(super) states: Vec<S::State>,
    /// How much of it is still the walker's route, and so need not be copied again.
    shared: usize,
}

impl<'a, S: Space, H: Heuristic<S>> Walker<'a, S, H> {
    pub(super) fn new(space: &'a S, heuristic: &'a H, meter: Meter) -> Self {
        Self {
            space,
            heuristic,
            meter,
            pending: Vec::new(),
            route: Route::new(space),
            bound: S::Cost::ZERO,
            beyond: SetAside::NOTHING,
            promising: Promising { estimate: S::Cost::MAX, states: Vec::new(), shared: 0 },
        }
    }

    /// Sets the walk to begin at `branch`, below these ancestors.
    pub(super) fn enter(
        &mut self,
        ancestors: &[S::State],
        branch: Branch<S, H::Memo>,
    ) -> Result<(), Halt> {
        self.pending.clear();
        self.route.truncate(0, S::CHECK_CYCLES, &mut self.meter);
        self.promising.shared = 0;
        for state in ancestors {
            self.meter.claim(self.space.heap_bytes(state))?;
            self.route.push(state.clone(), S::CHECK_CYCLES, &mut self.meter)?;
        }
        self.meter.claim(self.space.heap_bytes(&branch.state))?;
        Ok(self.meter.push(&mut self.pending, branch)?)
    }

    /// The ancestors of the branch that [`Walker::walk`] last stopped at.
    pub(super) fn ancestors(&self) -> &[S::State] {
        &self.route.states
    }

    /// Walks on until `stop` accepts a branch, which is returned unexpanded, or none is left.
    #[inline(never)]
    pub(super) fn walk(
        &mut self,
        mut stop: impl FnMut(&Branch<S, H::Memo>) -> bool,
    ) -> Result<Option<Branch<S, H::Memo>>, Halt> {
        while let Some(branch) = self.pending.pop() {
            let depth = branch.depth as usize;
            self.route.truncate(depth, S::CHECK_CYCLES, &mut self.meter);
            self.promising.shared = self.promising.shared.min(depth);
            if stop(&branch) {
                self.meter.release(self.space.heap_bytes(&branch.state));
                return Ok(Some(branch));
            }
            let Branch { state, memo, cost, trail, .. } = branch;
            if self.route.push(state, S::CHECK_CYCLES, &mut self.meter)? {
                self.meter.expanded += 1;
                if let Some(estimate) = self.heuristic.value(&memo)
                    && estimate < self.promising.estimate
                {
                    self.promising.follow(estimate, &self.route.states);
                }
                self.expand(depth, &memo, cost, trail)?;
            }
        }
        Ok(None)
    }

    /// Estimates all children before visiting any, so that their table look-ups overlap.
    #[inline]
    fn expand(
        &mut self,
        depth: usize,
        memo: &H::Memo,
        cost: S::Cost,
        trail: Trail,
    ) -> Result<(), Halt> {
        let (space, heuristic) = (self.space, self.heuristic);
        let parent = &self.route.states[depth];
        let first = self.pending.len();
        for (step, trail) in space.pruned_moves(parent, trail) {
            let cost = cost.plus(space.cost(parent, &step))?;
            let memo = heuristic.step(memo, parent, &step);
            let state = space.apply(parent, step);
            if S::CHECK_CYCLES && depth > 0 && state == self.route.states[depth - 1] {
                continue;
            }
            self.meter.generate()?;
            let memo = memo.unwrap_or_else(|| heuristic.start(&state));
            let Some(estimate) = heuristic.value(&memo) else { continue };
            let total = cost.plus(estimate)?;
            if total > self.bound {
                self.beyond.note(total);
            } else {
                self.meter.claim(space.heap_bytes(&state))?;
                let child = Branch { state, memo, cost, depth: depth as u32 + 1, trail };
                self.meter.push(&mut self.pending, child)?;
            }
        }
        self.pending[first..].reverse();
        self.meter.stored = self.meter.stored.max((self.pending.len() + depth + 1) as u64);
        Ok(())
    }
}

impl<S: Space> Promising<S> {
    #[cold]
    fn follow(&mut self, estimate: S::Cost, route: &[S::State]) {
        self.states.truncate(self.shared);
        self.states.extend_from_slice(&route[self.shared..]);
        (self.estimate, self.shared) = (estimate, route.len());
    }
}
