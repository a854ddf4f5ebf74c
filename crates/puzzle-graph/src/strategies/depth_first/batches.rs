//! The walk for estimates that wait on memory: many nodes are expanded before any child is judged.
//!
//! The stack stays in depth-first order, and a goal counts only once it is on top. So the walk
//! finds the solution that the plain one does, for a few more nodes in the last iteration.

use super::bounded::{BoundedDfs, Branch};
use super::cutoff::Cutoff;
use crate::parts::{Halt, add, add_estimate};
use crate::{Heuristic, Reason, Space, Trail};

/// The nodes expanded at once. Their children's look-ups are far more than a processor overlaps,
/// and their memos still fit its first cache.
const BATCH: usize = 64;

/// So much room keeps it rare that finished nodes must be dropped.
const ROOM_PER_ANCESTOR: usize = 8;

/// What is kept of a node once its children are made.
struct Expanded<State> {
    state: State,
    depth: u32,
    /// Its own [`Branch::parent`].
    parent: u32,
}

/// A node that is not yet judged. Most are pruned, and never need a state.
struct Child<S: Space> {
    step: S::Move,
    trail: Trail,
    cost: S::Cost,
    /// Its parent's place in the batch.
    parent: u32,
}

pub(super) struct Batches<S: Space, Memo> {
    /// Among them are the ancestors of every pending branch.
    expanded: Vec<Expanded<S::State>>,
    /// In depth-first order, as are their memos.
    children: Vec<Child<S>>,
    memos: Vec<Memo>,
    /// The places of the children that are within the bound.
    within: Vec<usize>,
}

impl<S: Space, Memo> Batches<S, Memo> {
    pub(super) const EMPTY: Self =
        Self { expanded: Vec::new(), children: Vec::new(), memos: Vec::new(), within: Vec::new() };
}

impl<S: Space, H: Heuristic<S>> BoundedDfs<'_, S, H> {
    pub(super) fn walk_in_batches(
        &mut self,
        is_goal: &mut impl FnMut(&S::State) -> bool,
    ) -> Result<Option<Branch<S, H::Memo>>, Halt> {
        while let Some(top) = self.pending.last() {
            // Parents rise along the stack, so nothing past the top one's is needed again.
            let done = self.batches.expanded.drain(top.parent as usize..);
            self.meter.release(done.map(|node| self.space.heap_bytes(&node.state)).sum());

            let batch = self.pending.iter().rev().take(BATCH);
            let len =
                batch.take_while(|at| at.depth != self.horizon && !is_goal(&at.state)).count();
            if len == 0 {
                self.route_to(top.parent, top.depth)?;
                let stop = self.pending.pop();
                return Ok(stop.inspect(|at| self.meter.release(self.space.heap_bytes(&at.state))));
            }
            if self.batches.expanded.capacity() - self.batches.expanded.len() < BATCH {
                self.make_room()?;
            }
            let (first_branch, first_parent) =
                (self.pending.len() - len, self.batches.expanded.len());
            self.list_children(first_branch)?;
            self.estimate_children(first_branch);
            self.unstack_batch(first_branch)?;
            let count = self.judge_children()?;
            self.stack_children(count, first_parent)?;
            self.meter.hold(self.pending.len() + self.batches.expanded.len());
        }
        Ok(None)
    }

    /// Lists the moves of the batch, which is the stack from `first` up.
    fn list_children(&mut self, first: usize) -> Result<(), Halt> {
        let (space, batch) = (self.space, &self.pending[first..]);
        let Batches { children, memos, within, .. } = &mut self.batches;
        children.clear();
        for (parent, branch) in (0..BATCH as u32).zip(batch).rev() {
            for (step, trail) in space.pruned_moves(&branch.state, branch.trail) {
                let cost = add(branch.cost, space.cost(&branch.state, &step))?;
                self.meter.push(children, Child { step, trail, cost, parent })?;
            }
        }
        memos.clear();
        while memos.capacity() < children.len() {
            self.meter.grow(memos)?;
        }
        while within.len() < children.len() {
            self.meter.push(within, 0)?;
        }
        self.meter.expanded += batch.len() as u64;
        Ok(self.meter.generate_many(children.len() as u64)?)
    }

    fn estimate_children(&mut self, first: usize) {
        let (space, heuristic, batch) = (self.space, self.heuristic, &self.pending[first..]);
        let Batches { children, memos, .. } = &mut self.batches;
        memos.extend(children.iter().map(move |Child { step, parent, .. }| {
            let Branch { state, memo, .. } = &batch[*parent as usize];
            let afresh = || heuristic.start(&space.apply(state, step.clone()));
            heuristic.begin_step(memo, state, step).unwrap_or_else(afresh)
        }));
        heuristic.finish_steps(memos);
    }

    /// Moves the batch to the expanded nodes.
    fn unstack_batch(&mut self, first: usize) -> Result<(), Reason> {
        let (expanded, mut promising) = (&mut self.batches.expanded, None);
        let mut lowest = self.promising.estimate;
        for (nth, branch) in self.pending[first..].iter().enumerate().rev() {
            if let Some(estimate) = self.heuristic.value(&branch.memo)
                && estimate < lowest
            {
                (lowest, promising) = (estimate, Some((expanded.len() + nth + 1, branch.depth)));
            }
        }
        let batch = self.pending.drain(first..);
        expanded.extend(batch.map(|Branch { state, depth, parent, .. }| Expanded {
            state,
            depth,
            parent,
        }));
        let Some((place, depth)) = promising else { return Ok(()) };
        self.route_to(place as u32, depth + 1)?;
        self.promising.shared = 0;
        self.promising.follow(lowest, &self.route.states, self.space, &mut self.meter)
    }

    /// Notes which children are within the bound, and gives their number.
    fn judge_children(&mut self) -> Result<usize, Halt> {
        let Batches { children, memos, within, .. } = &mut self.batches;
        let (heuristic, mut cutoff) = (self.heuristic, Cutoff::new(self.bound, self.pruned));
        let within = &mut within[..];
        for (nth, (memo, child)) in memos.iter().zip(&*children).enumerate() {
            let Some(estimate) = heuristic.value(memo) else { continue };
            within[cutoff.within] = nth;
            cutoff.test(add_estimate(child.cost, estimate)?);
        }
        self.pruned = cutoff.pruned();
        Ok(cutoff.within)
    }

    /// Stacks the `count` children that are within the bound. Their parents are the expanded nodes
    /// from `first` up.
    fn stack_children(&mut self, count: usize, first: usize) -> Result<(), Reason> {
        while self.pending.capacity() < self.pending.len() + count {
            self.meter.grow(&mut self.pending)?;
        }
        let Batches { expanded, children, memos, within } = &self.batches;
        let (space, before, parents) = (self.space, self.pending.len(), &expanded[first..]);
        // Slices of one length share a bounds check.
        let (children, memos) = (&children[..memos.len()], &memos[..]);
        self.pending.extend(within[..count].iter().rev().map(move |&nth| {
            let Child { ref step, trail, cost, parent } = children[nth];
            let Expanded { state, depth, .. } = &parents[parent as usize];
            let (state, memo) = (space.apply(state, step.clone()), memos[nth].clone());
            Branch { state, memo, cost, depth: depth + 1, trail, parent: first as u32 + parent + 1 }
        }));
        let stacked = self.pending[before..].iter();
        self.meter.claim(stacked.map(|branch| space.heap_bytes(&branch.state)).sum())
    }

    /// Drops the expanded nodes that are no pending branch's ancestor. Each batch buries some under
    /// its own, so without this they would grow with the tree rather than with its depth.
    #[cold]
    fn make_room(&mut self) -> Result<(), Reason> {
        let expanded = &mut self.batches.expanded;
        let scratch_bytes = (expanded.len() + 1) * size_of::<u32>();
        self.meter.claim(scratch_bytes)?;
        // By old place: first any mark for a node that stays, and then its new place.
        let mut places = vec![0_u32; expanded.len() + 1];
        for branch in &self.pending {
            let mut at = branch.parent as usize;
            while at != 0 && places[at] == 0 {
                places[at] = 1;
                at = expanded[at - 1].parent as usize;
            }
        }
        let (mut old, mut kept, mut freed) = (0, 0, scratch_bytes);
        expanded.retain_mut(|node| {
            old += 1;
            if places[old] == 0 {
                freed += self.space.heap_bytes(&node.state);
                return false;
            }
            kept += 1;
            places[old] = kept;
            node.parent = places[node.parent as usize];
            true
        });
        for branch in &mut self.pending {
            branch.parent = places[branch.parent as usize];
        }
        self.meter.release(freed);
        while expanded.capacity() < ROOM_PER_ANCESTOR * expanded.len() + BATCH {
            self.meter.grow(expanded)?;
        }
        Ok(())
    }

    /// Makes the route that of a branch with this parent and depth.
    #[cold]
    fn route_to(&mut self, parent: u32, depth: u32) -> Result<(), Reason> {
        let index = |parent: u32| (parent as usize).checked_sub(1);
        let upwards: Vec<_> =
            std::iter::successors(index(parent), |&at| index(self.batches.expanded[at].parent))
                .collect();
        self.route.truncate(depth as usize - upwards.len(), false, &mut self.meter);
        for &at in upwards.iter().rev() {
            let state = self.batches.expanded[at].state.clone();
            self.meter.claim(self.space.heap_bytes(&state))?;
            self.route.push(state, false, &mut self.meter)?;
        }
        Ok(())
    }
}
