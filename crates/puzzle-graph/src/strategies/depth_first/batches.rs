//! The walk for estimates that wait on memory: many nodes are expanded before any child is judged.
//!
//! The stack stays in depth-first order, and a goal counts only once it is on top. So the walk
//! finds the solution that the plain one does, for a few more nodes in the last iteration.

use std::hint::select_unpredictable;
use std::iter::once_with;

use super::bounded::{BoundedDfs, Branch};
use crate::parts::{Halt, LeastPruned, add, least};
use crate::{Cost, Heuristic, Reason, Space, Trail};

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
struct Child<Move> {
    step: Move,
    trail: Trail,
    parent: u32,
}

pub(super) struct Batches<S: Space, Memo> {
    /// Among them are the ancestors of every pending branch.
    expanded: Vec<Expanded<S::State>>,
    /// In depth-first order, as are their memos and costs.
    children: Vec<Child<S::Move>>,
    memos: Vec<Memo>,
    costs: Vec<S::Cost>,
    /// The places of the children that are within the bound.
    within: Vec<usize>,
}

impl<S: Space, Memo> Batches<S, Memo> {
    pub(super) const EMPTY: Self = Self {
        expanded: Vec::new(),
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
                let begun = || heuristic.begin_step(&branch.memo, &branch.state, &step);
                let afresh = || heuristic.start(&space.apply(&branch.state, step.clone()));
                // Unlike `push`, this makes the memo in its place.
                memos.extend(once_with(|| begun().unwrap_or_else(afresh)));
                children.push(Child { step, trail, parent });
            }
            self.meter.generate_many((children.len() - before) as u64)?;
        }
        let branches = self.pending.drain(first..);
        expanded.extend(branches.map(|Branch { state, depth, parent, .. }| Expanded {
            state,
            depth,
            parent,
        }));
        if let Some((estimate, parent, depth)) = promising {
            self.route_to(parent, depth)?;
            self.promising.shared = 0;
            self.promising.follow(estimate, &self.route.states, space, &mut self.meter)?;
        }
        Ok(())
    }

    /// Stacks the children that are within the bound.
    fn stack_children(&mut self) -> Result<(), Halt> {
        let Batches { expanded, children, memos, costs, within } = &mut self.batches;
        self.heuristic.finish_steps(memos);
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
        let (space, before) = (self.space, self.pending.len());
        // Slices of one length share a bounds check.
        let (steps, estimates, paid) =
            (&children[..memos.len()], &memos[..], &costs[..memos.len()]);
        let expanded = &expanded[..];
        self.pending.extend(within[..count].iter().rev().map(move |&nth| {
            let Child { ref step, trail, parent } = steps[nth];
            let Expanded { state, depth, .. } = &expanded[parent as usize - 1];
            let (state, memo) = (space.apply(state, step.clone()), estimates[nth].clone());
            Branch { state, memo, cost: paid[nth], depth: depth + 1, trail, parent }
        }));
        children.clear();
        memos.clear();
        costs.clear();
        let stacked = self.pending[before..].iter();
        Ok(self.meter.claim(stacked.map(|branch| space.heap_bytes(&branch.state)).sum())?)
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
