//! The pairs of nodes, one from each side, through which a path could cost least.
//!
//! A path through a pair costs at least each node's total, and at least both their costs and one
//! move. So nodes wait by their totals until the bound reaches those, and are then ready by their
//! costs.

use puzzle_graph::parts::{Halt, NodeId, Queue, least};
use puzzle_graph::{Cost, Heuristic, Meter, Reason, Reversible, Search, Space};

use super::frontiers::{BACKWARD, Entry, FORWARD, Frontiers, Reached, Side, saturating_sum};
use super::ready::Ready;

type EntryOf<S> = Entry<<S as Space>::Cost, <S as Space>::Cost>;

/// When the nodes whose totals equal the bound become ready.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtBound {
    AtOnce,
    /// One by one, until there is a pair. In the last layer most never are.
    AsNeeded,
}

pub(super) struct Pairs<'a, S: Reversible, F, B> {
    pub(super) frontiers: Frontiers<'a, S, F, B>,
    lists: Lists<S::Cost>,
    least_move: S::Cost,
    at_bound: AtBound,
}

struct Lists<C> {
    waiting: [Queue<C, C, C>; 2],
    ready: [Ready<C>; 2],
    /// No path that is not yet known costs less.
    bound: C,
}

impl<C: Cost> Lists<C> {
    #[inline(always)]
    fn offer<S>(&mut self, at: &Reached<'_, S>, meter: &mut Meter) -> Result<(), Reason>
    where
        S: Reversible<Cost = C>,
    {
        if at.total <= self.bound {
            self.ready[at.side].push(&at.keyed(at.total), meter)
        } else {
            self.waiting[at.side].push(at.keyed(at.total), meter)
        }
    }
}

impl<'a, S, F, B> Pairs<'a, S, F, B>
where
    S: Reversible,
    F: Heuristic<S>,
    B: Heuristic<S>,
{
    pub(super) fn new(
        search: &Search<'_, S>,
        frontiers: Frontiers<'a, S, F, B>,
        at_bound: AtBound,
    ) -> Self {
        let (waiting, ready) = (Default::default(), [Ready::new(), Ready::new()]);
        let lists = Lists { waiting, ready, bound: S::Cost::ZERO };
        Self { frontiers, lists, least_move: search.space().least_move_cost(), at_bound }
    }

    pub(super) fn begin(&mut self, goal: &S::State) -> Result<(), Halt> {
        self.frontiers.meter.set_key(0.0);
        self.frontiers.begin(goal, |at, meter| self.lists.offer(&at, meter))
    }

    pub(super) fn bound(&self) -> S::Cost {
        self.lists.bound
    }

    pub(super) fn ready(&self) -> &[Ready<S::Cost>; 2] {
        &self.lists.ready
    }

    /// The least that a path costs through two nodes of these costs. They differ, or their path
    /// would be known, so a move lies between them.
    #[inline]
    pub(super) fn through(&self, forward: S::Cost, backward: S::Cost) -> S::Cost {
        saturating_sum([forward, backward, self.least_move])
    }

    /// Raises the bound until the cheapest ready nodes make a pair within it, and gives those; or
    /// nothing, once no better path is left.
    #[inline]
    pub(super) fn next_pair(&mut self) -> Result<Option<[EntryOf<S>; 2]>, Reason> {
        while !self.frontiers.has_path_within(self.lists.bound) {
            let (bound, firsts) = (self.lists.bound, [self.first(FORWARD)?, self.first(BACKWARD)?]);
            let pair = firsts[FORWARD].zip(firsts[BACKWARD]);
            let through_pair = pair.map(|(a, b)| self.through(a.cost, b.cost));
            if through_pair.is_some_and(|cost| cost <= bound) {
                return Ok(pair.map(Into::into));
            }
            let mut next = through_pair.unwrap_or(S::Cost::MAX);
            for side in [FORWARD, BACKWARD] {
                match self.frontiers.first(side, &mut self.lists.waiting[side])? {
                    Some(open) => next = least(next, open.key),
                    None if firsts[side].is_none() => return Ok(None),
                    None => {}
                }
            }
            self.lists.bound = next;
            self.frontiers.meter.set_key(next.to_f64());
            self.make_ready(FORWARD)?;
            self.make_ready(BACKWARD)?;
        }
        Ok(None)
    }

    /// A side's cheapest ready node that is still of use.
    #[inline]
    pub(super) fn first(&mut self, side: Side) -> Result<Option<EntryOf<S>>, Reason> {
        let ready = &mut self.lists.ready[side];
        while let Some(open) = ready.peek() {
            if self.frontiers.is_of_use(side, &open) {
                return Ok(Some(open));
            }
            ready.pop(&mut self.frontiers.meter);
            self.frontiers.meter.tick()?;
        }
        Ok(None)
    }

    /// Expands the node that [`Pairs::first`] gave.
    #[inline]
    pub(super) fn expand(&mut self, side: Side, node: NodeId) -> Result<(), Halt> {
        self.lists.ready[side].pop(&mut self.frontiers.meter);
        self.frontiers.expand(side, node, |at, meter| self.lists.offer(&at, meter))
    }

    fn make_ready(&mut self, side: Side) -> Result<(), Reason> {
        let (Lists { waiting, ready, bound }, meter) = (&mut self.lists, &mut self.frontiers.meter);
        while let Some(&open) = waiting[side].peek(meter)?.filter(|open| open.key <= *bound) {
            meter.tick()?;
            waiting[side].pop(meter)?;
            ready[side].push(&open, meter)?;
            if self.at_bound == AtBound::AsNeeded && open.key == *bound {
                break;
            }
        }
        Ok(())
    }
}
