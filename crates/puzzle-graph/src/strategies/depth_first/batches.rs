//! The walk for estimates that wait on memory: many nodes are expanded before any child is judged.
//!
//! The stack stays in depth-first order, and a goal counts only once it is on top. So the walk
//! finds the solution that the plain one does, for a few more nodes in the last iteration.

use super::bounded::{BoundedDfs, Branch};
use super::route::heap_bytes;
use crate::parts::{Halt, add};
use crate::{Heuristic, Reason, Space, Trail};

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
}

impl<S: Space, Memo> Batches<S, Memo> {
    pub(super) const EMPTY: Self = Self {
        expanded: Vec::new(),
        parents: Vec::new(),
        children: Vec::new(),
        memos: Vec::new(),
        costs: Vec::new(),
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
            for (step, trail) in space.pruned_moves(&branch.state, branch.trail) {
                self.meter.generate()?;
                self.meter.push(costs, add(branch.cost, space.cost(&branch.state, &step))?)?;
                let memo = heuristic.begin_step(&branch.memo, &branch.state, &step);
                let state = space.apply(&branch.state, step);
                self.meter.claim(space.heap_bytes(&state))?;
                self.meter.push(memos, memo.unwrap_or_else(|| heuristic.start(&state)))?;
                self.meter.push(children, (state, trail, branch.depth + 1, parent))?;
            }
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

    fn stack_children(&mut self) -> Result<(), Halt> {
        let Batches { children, memos, costs, .. } = &mut self.batches;
        self.heuristic.finish_steps(memos, costs, self.bound);
        let all = children.drain(..).zip(memos.drain(..)).zip(costs.drain(..));
        for (((state, trail, depth, parent), memo), cost) in all.rev() {
            let total = self.heuristic.value(&memo).map(|estimate| add(cost, estimate));
            match total.transpose()? {
                Some(total) if total <= self.bound => {
                    let branch = Branch { state, memo, cost, depth, trail, parent };
                    self.meter.push(&mut self.pending, branch)?;
                    continue;
                }
                Some(total) => self.pruned.note(total),
                None => {}
            }
            self.meter.release(self.space.heap_bytes(&state));
        }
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
