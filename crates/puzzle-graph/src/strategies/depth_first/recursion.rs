//! The walk for estimates that are quick to compute.
//!
//! Recursion is fastest, but only a stack of its own can hold any depth, stop and resume. So the
//! walk recurses while nothing of note happens. At a node that needs attention it unwinds, and
//! leaves that node and all unvisited siblings on its stack.

use std::mem::needs_drop;

use super::bounded::{BoundedDfs, Branch};
use super::cutoff::Cutoff;
use crate::parts::{Halt, add, add_estimate};
use crate::{Heuristic, Reason, Space, Trail};

impl<S: Space, H: Heuristic<S>> BoundedDfs<'_, S, H> {
    /// How deep one recursion may go. Checking for cycles needs every node on the route, and
    /// the meter sees only the heap bytes of states that are stacked.
    const LEVELS: u32 = match (1 << 15) / (size_of::<Branch<S, H::Memo>>() + 128) {
        _ if S::CHECK_CYCLES => 0,
        _ if needs_drop::<S::State>() => 8,
        levels => levels as u32,
    };

    pub(super) fn walk_by_recursion(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<Option<Branch<S, H::Memo>>, Halt> {
        while let Some(branch) = self.pending.pop() {
            let depth = branch.depth;
            self.route.truncate(depth as usize, S::CHECK_CYCLES, &mut self.meter);
            if Self::KEEPS_PRICES {
                self.route_prices.truncate(depth as usize);
                self.meter.push(&mut self.route_prices, self.pending_prices.pop().flatten())?;
            }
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
                self.promising.follow(estimate, &self.route.states, self.space, &mut self.meter)?;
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
            if Self::KEEPS_PRICES {
                self.pending_prices[first..].reverse();
            }
            while let Some(state) = self.unwound.pop() {
                self.meter.claim(self.space.heap_bytes(&state))?;
                self.route.push(state, false, &mut self.meter)?;
            }
            self.meter.hold(self.pending.len() + self.route.states.len());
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
            let price = space.cost(parent, &step);
            let cost = add(cost, price)?;
            let mut memo = heuristic.step(memo, parent, &step);
            let state = space.apply(parent, step);
            if S::CHECK_CYCLES && self.route.states.iter().nth_back(1) == Some(&state) {
                continue;
            }
            self.meter.generate()?;
            let memo = &*memo.get_or_insert_with(|| heuristic.start(&state));
            let Some(estimate) = heuristic.value(memo) else { continue };
            if self.is_beyond(add_estimate(cost, estimate)?) {
                continue;
            }
            if depth >= self.recursion_floor
                || estimate < self.promising.estimate
                || is_goal(&state)
            {
                if Self::KEEPS_PRICES {
                    self.meter.push(&mut self.pending_prices, Some(price))?;
                }
                self.stack(Branch { state, memo: memo.clone(), cost, depth, trail, parent: 0 })?;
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
        let (mut dropped, mut cutoff) = (0, Cutoff::new(self.bound, self.pruned));
        for (nth, (step, _)) in (0..u64::BITS).zip(self.space.pruned_moves(parent, trail)) {
            let cost = add(cost, self.space.cost(parent, &step))?;
            let total = add_estimate(cost, self.heuristic.glance(memo, parent, &step))?;
            dropped |= u64::from(!cutoff.test(total)) << nth;
        }
        self.pruned = cutoff.pruned();
        Ok(dropped)
    }

    #[inline]
    fn is_beyond(&mut self, total: S::Cost) -> bool {
        let is_beyond = total > self.bound;
        if is_beyond {
            self.pruned.note(total);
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
