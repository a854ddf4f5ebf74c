//! The bounded depth-first walk inside IDA\*.
//!
//! Recursion is fastest, but only a stack of its own can hold any depth, stop and resume. So the
//! walk recurses while nothing of note happens. At a node that needs attention it unwinds, and
//! leaves that node and all unvisited siblings on its stack.

use std::hint::select_unpredictable;

use super::route::Route;
use crate::cost::least;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::search::SetAside;
use crate::{Cost, Heuristic, Reason, Space, Trail};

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
    /// Branches of this depth end the walk, as goals do.
    pub(super) horizon: u32,
    /// What passed the bound, and so sets the next one.
    pub(super) beyond: SetAside<S::Cost>,
    pub(super) promising: Promising<S>,
    /// Nodes this deep are stacked rather than recursed into. It is zero while unwinding.
    recursion_floor: u32,
    deepest: u32,
    /// The states that the recursion has unwound through, the deepest first.
    unwound: Vec<S::State>,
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
            horizon: u32::MAX,
            beyond: SetAside::NOTHING,
            promising: Promising { estimate: S::Cost::MAX, states: Vec::new(), shared: 0 },
            recursion_floor: 0,
            deepest: 0,
            unwound: Vec::new(),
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

    /// How deep one recursion may go. Checking for cycles needs every node on the route.
    const LEVELS: u32 = match (1 << 15) / (size_of::<Branch<S, H::Memo>>() + 128) {
        _ if S::CHECK_CYCLES => 0,
        levels => levels as u32,
    };

    /// Walks on to the next branch that is a goal or on the horizon, and returns it unexpanded.
    pub(super) fn walk(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<Option<Branch<S, H::Memo>>, Halt> {
        while let Some(branch) = self.pending.pop() {
            let depth = branch.depth;
            self.route.truncate(depth as usize, S::CHECK_CYCLES, &mut self.meter);
            self.promising.shared = self.promising.shared.min(depth as usize);
            if depth == self.horizon || is_goal(&branch.state) {
                self.meter.release(self.space.heap_bytes(&branch.state));
                return Ok(Some(branch));
            }
            if !self.route.push(branch.state.clone(), S::CHECK_CYCLES, &mut self.meter)? {
                continue;
            }
            if let Some(estimate) = self.heuristic.value(&branch.memo)
                && estimate < self.promising.estimate
            {
                self.promising.follow(estimate, &self.route.states);
            }
            self.deepest = self.deepest.max(depth);
            self.recursion_floor = self.horizon.min(self.deepest.min(depth + Self::LEVELS) + 1);
            let first = self.pending.len();
            self.expand(
                &branch.state,
                &branch.memo,
                branch.cost,
                depth + 1,
                branch.trail,
                is_goal,
            )?;
            self.pending[first..].reverse();
            while let Some(state) = self.unwound.pop() {
                self.meter.claim(self.space.heap_bytes(&state))?;
                self.route.push(state, false, &mut self.meter)?;
            }
            self.meter.stored =
                self.meter.stored.max((self.pending.len() + self.route.states.len()) as u64);
        }
        Ok(None)
    }

    #[inline(never)]
    fn expand(
        &mut self,
        parent: &S::State,
        memo: &H::Memo,
        cost: S::Cost,
        depth: u32,
        trail: Trail,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<(), Halt> {
        self.visit::<true>(parent, memo, cost, depth, trail, is_goal)
    }

    /// Visits or stacks the children of `parent`, which lie at `depth`.
    ///
    /// It is inlined into itself once, so that each call covers two levels: a sixth faster.
    #[inline(always)]
    fn visit<const OUTER: bool>(
        &mut self,
        parent: &S::State,
        memo: &H::Memo,
        cost: S::Cost,
        depth: u32,
        trail: Trail,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<(), Halt> {
        let (space, heuristic) = (self.space, self.heuristic);
        self.meter.expanded += 1;
        let mut dropped = if H::GLANCES { self.glance(parent, memo, cost, trail)? } else { 0 };
        for (step, trail) in space.pruned_moves(parent, trail) {
            let is_dropped = dropped & 1 == 1;
            dropped >>= 1;
            if is_dropped {
                self.meter.generate()?;
                continue;
            }
            let cost = cost.plus(space.cost(parent, &step))?;
            let mut memo = heuristic.step(memo, parent, &step);
            let state = space.apply(parent, step);
            if S::CHECK_CYCLES && self.route.states.iter().nth_back(1) == Some(&state) {
                continue;
            }
            self.meter.generate()?;
            let memo = &*memo.get_or_insert_with(|| heuristic.start(&state));
            let Some(estimate) = heuristic.value(memo) else { continue };
            if self.is_beyond(cost.plus(estimate)?) {
                continue;
            }
            if depth >= self.recursion_floor
                || estimate < self.promising.estimate
                || is_goal(&state)
            {
                self.stack(Branch { state, memo: memo.clone(), cost, depth, trail })?;
            } else {
                if OUTER {
                    self.visit::<false>(&state, memo, cost, depth + 1, trail, is_goal)?;
                } else {
                    self.expand(&state, memo, cost, depth + 1, trail, is_goal)?;
                }
                if self.recursion_floor == 0 {
                    self.unwind(state);
                }
            }
        }
        Ok(())
    }

    /// A bit for each of the first children that a glance puts past the bound. No branch waits for
    /// a glance.
    #[inline]
    fn glance(
        &mut self,
        parent: &S::State,
        memo: &H::Memo,
        cost: S::Cost,
        trail: Trail,
    ) -> Result<u64, Halt> {
        let (mut dropped, mut next_bound) = (0, self.beyond.least);
        for (nth, (step, _)) in (0..u64::BITS).zip(self.space.pruned_moves(parent, trail)) {
            let total = cost
                .plus(self.space.cost(parent, &step))?
                .plus(self.heuristic.glance(memo, parent, &step))?;
            let is_beyond = total > self.bound;
            dropped |= u64::from(is_beyond) << nth;
            next_bound = least(next_bound, select_unpredictable(is_beyond, total, S::Cost::MAX));
        }
        self.beyond = SetAside { any: self.beyond.any || dropped != 0, least: next_bound };
        Ok(dropped)
    }

    #[inline]
    fn is_beyond(&mut self, total: S::Cost) -> bool {
        let is_beyond = total > self.bound;
        if is_beyond {
            self.beyond.note(total);
        }
        is_beyond
    }

    #[cold]
    fn stack(&mut self, branch: Branch<S, H::Memo>) -> Result<(), Reason> {
        self.recursion_floor = 0;
        self.meter.claim(self.space.heap_bytes(&branch.state))?;
        self.meter.push(&mut self.pending, branch)
    }

    #[cold]
    fn unwind(&mut self, state: S::State) {
        self.unwound.push(state);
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
