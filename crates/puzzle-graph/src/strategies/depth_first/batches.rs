//! The walk for estimates that wait on memory: many nodes are expanded before any child is judged.
//!
//! The stack stays in depth-first order, and a goal counts only once it is on top. So the walk
//! finds the solution that the plain one does, for a few more nodes in the last iteration.

use std::hint::select_unpredictable;
use std::iter::once_with;
use std::mem::needs_drop;

use super::bounded::{BoundedDfs, Branch};
use super::route::heap_bytes;
use crate::parts::{Halt, LeastPruned, add, least};
use crate::{Cost, Heuristic, Reason, Space, Trail};

/// The nodes expanded at once. Their children's look-ups are far more than a processor overlaps,
/// and their memos still fit its first cache.
const BATCH: usize = 64;

pub(super) struct Batches<S: Space, Memo> {
    /// The states that were expanded, among them the ancestors of every pending branch.
    expanded: Vec<S::State>,
    /// The [`Branch::parent`] of each.
    parents: Vec<u32>,
    /// Each with its trail, depth and parent, in depth-first order.
    children: Vec<(S::State, Trail, u32, u32)>,
    memos: Vec<Memo>,
    costs: Vec<S::Cost>,
    /// The places of the children that are within the bound.
    within: Vec<usize>,
}

impl<S: Space, Memo> Batches<S, Memo> {
    pub(super) const EMPTY: Self = Self {
        expanded: Vec::new(),
        parents: Vec::new(),
        children: Vec::new(),
        memos: Vec::new(),
        costs: Vec::new(),
        within: Vec::new(),
    };
}

impl<S: Space, H: Heuristic<S>> BoundedDfs<'_, S, H> {
    pub(super) fn walk_in_batches(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<Option<Branch<S, H::Memo>>, Halt> {
        while let Some(top) = self.pending.last() {
            // Parents rise along the stack, so nothing past the top one's is needed again.
            let (needed, batches) = (top.parent as usize, &mut self.batches);
            self.meter.release(heap_bytes(self.space, &batches.expanded[needed..]));
            batches.expanded.truncate(needed);
            batches.parents.truncate(needed);

            let batch = self.pending.iter().rev().take(BATCH);
            let len =
                batch.take_while(|at| at.depth != self.horizon && !is_goal(&at.state)).count();
            if len == 0 {
                self.route_to(top.parent, top.depth)?;
                let stop = self.pending.pop();
                return Ok(stop.inspect(|at| self.meter.release(self.space.heap_bytes(&at.state))));
            }
            self.generate_children(self.pending.len() - len)?;
            self.stack_children()?;
            self.meter.hold(self.pending.len() + self.batches.expanded.len());
        }
        Ok(None)
    }

    /// Takes the branches from `first` up off the stack, and makes their children.
    fn generate_children(&mut self, first: usize) -> Result<(), Halt> {
        let (space, heuristic) = (self.space, self.heuristic);
        let Batches { expanded, children, memos, costs, .. } = &mut self.batches;
        let mut promising = None;
        for (nth, branch) in self.pending[first..].iter().enumerate().rev() {
            let parent = (expanded.len() + nth + 1) as u32;
            self.meter.expanded += 1;
            if let Some(estimate) = heuristic.value(&branch.memo)
                && estimate < promising.map_or(self.promising.estimate, |(least, _, _)| least)
            {
                promising = Some((estimate, parent, branch.depth + 1));
            }
            let before = children.len();
            for (step, trail) in space.pruned_moves(&branch.state, branch.trail) {
                if children.len() == children.capacity() {
                    self.meter.grow(children)?;
                    let room = children.capacity() - children.len();
                    self.meter.claim(room * size_of::<(H::Memo, S::Cost, usize)>())?;
                    memos.reserve_exact(room);
                    costs.reserve_exact(room);
                }
                costs.push(add(branch.cost, space.cost(&branch.state, &step))?);
                let state = space.apply(&branch.state, step.clone());
                let begun = || heuristic.begin_step(&branch.memo, &branch.state, &step);
                // Unlike `push`, this makes the memo in its place.
                memos.extend(once_with(|| begun().unwrap_or_else(|| heuristic.start(&state))));
                self.meter.claim(space.heap_bytes(&state))?;
                children.push((state, trail, branch.depth + 1, parent));
            }
            self.meter.generate_many((children.len() - before) as u64)?;
        }
        for branch in self.pending.drain(first..) {
            self.meter.push(&mut self.batches.expanded, branch.state)?;
            self.meter.push(&mut self.batches.parents, branch.parent)?;
        }
        if let Some((estimate, parent, depth)) = promising {
            self.route_to(parent, depth)?;
            self.promising.shared = 0;
            self.promising.follow(estimate, &self.route.states, space, &mut self.meter)?;
        }
        Ok(())
    }

    /// Stacks the children that are within the bound.
    fn stack_children(&mut self) -> Result<(), Halt> {
        let Batches { children, memos, costs, within, .. } = &mut self.batches;
        self.heuristic.finish_steps(memos, costs, self.bound);
        // Whether a child is within the bound is a toss-up, so no branch asks.
        within.resize(memos.len(), 0);
        let (mut count, mut alive, mut next_bound) = (0, 0, self.pruned.least);
        for (nth, (memo, &cost)) in memos.iter().zip(&*costs).enumerate() {
            let Some(estimate) = self.heuristic.value(memo) else { continue };
            let total = add(cost, estimate)?;
            let is_within = total <= self.bound;
            next_bound = least(next_bound, select_unpredictable(is_within, S::Cost::MAX, total));
            within[count] = nth;
            count += usize::from(is_within);
            alive += 1;
        }
        self.pruned = LeastPruned { any: self.pruned.any || count < alive, least: next_bound };

        while self.pending.capacity() < self.pending.len() + count {
            self.meter.grow(&mut self.pending)?;
        }
        let stacked = within[..count].iter().rev().map(|&nth| {
            let (ref state, trail, depth, parent) = children[nth];
            let (memo, cost) = (memos[nth].clone(), costs[nth]);
            Branch { state: state.clone(), memo, cost, depth, trail, parent }
        });
        self.pending.extend(stacked);
        if needs_drop::<S::State>() {
            within.truncate(count);
            let pruned =
                children.iter().enumerate().filter(|(nth, _)| within.binary_search(nth).is_err());
            self.meter.release(pruned.map(|(_, child)| self.space.heap_bytes(&child.0)).sum());
        }
        children.clear();
        memos.clear();
        costs.clear();
        Ok(())
    }

    /// Makes the route that of a branch with this parent and depth.
    #[cold]
    fn route_to(&mut self, parent: u32, depth: u32) -> Result<(), Reason> {
        let index = |parent: u32| (parent as usize).checked_sub(1);
        let upwards: Vec<_> =
            std::iter::successors(index(parent), |&at| index(self.batches.parents[at])).collect();
        self.route.truncate(depth as usize - upwards.len(), false, &mut self.meter);
        for &at in upwards.iter().rev() {
            let state = self.batches.expanded[at].clone();
            self.meter.claim(self.space.heap_bytes(&state))?;
            self.route.push(state, false, &mut self.meter)?;
        }
        Ok(())
    }
}
