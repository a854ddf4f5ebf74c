//! Lists the cheapest paths, by Tarjan's backtracking (1973).
//!
//! Free moves can make cycles, where a plain walk tries every order of states that lead only back
//! to its route. Here such a state stays blocked until a state that led to a path is left.

use std::iter::FusedIterator;

use super::ShortestPaths;
use crate::parts::{Halt, NodeId, add};
use crate::{Cost, Error, Path, PathOf, Reason, Space};

/// Some of the cheapest paths, from [`ShortestPaths::up_to`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed<State, Move, C> {
    /// The paths. There are none if no goal can be reached.
    pub paths: Vec<Path<State, Move, C>>,
    /// Whether these are all.
    pub is_complete: bool,
}

type ListedOf<S> = Listed<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;

pub(super) struct Walk<S: Space> {
    /// The roots that were entered.
    roots: usize,
    route: Vec<Visit>,
    /// In the order of their entry.
    blocked: Vec<NodeId>,
    /// Those of the route. Successive paths share most of them.
    states: Vec<S::State>,
    moves: Vec<S::Move>,
}

impl<S: Space> Walk<S> {
    pub(super) fn new() -> Self {
        Self { roots: 0, route: vec![], blocked: vec![], states: vec![], moves: vec![] }
    }
}

struct Visit {
    node: NodeId,
    /// The link after the one that the route takes.
    next: u32,
    /// The node's place among the blocked.
    place: usize,
    led_to_goal: bool,
}

impl<S: Space> ShortestPaths<'_, S> {
    /// The next `most` paths, within the memory limit, and whether any were left out.
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit.
    pub fn up_to(mut self, most: usize) -> Result<ListedOf<S>, Error> {
        self.collect_up_to(most).map_err(|halt| halt.into_error(&self.meter))
    }

    fn collect_up_to(&mut self, most: usize) -> Result<ListedOf<S>, Halt> {
        const ALLOCATOR_OVERHEAD: usize = 32;
        const FEW: usize = 1000;
        let step = size_of::<S::State>() + size_of::<S::Move>();
        // A list that cannot fit is refused before it is made.
        if self.walk.roots == 0
            && most > FEW
            && let Ok((total @ 1.., fewest)) = self.tally(&mut self.meter.fork())
            && total.min(most as u128) * ((fewest - 1) * step) as u128
                > self.meter.bytes_left().into()
        {
            return Err(Reason::MaxMemory.into());
        }
        let mut paths = Vec::new();
        while let Some(path) = self.advance()? {
            if paths.len() == most {
                return Ok(Listed { paths, is_complete: false });
            }
            let bytes = |state| step + 2 * self.store.space.heap_bytes(state);
            self.meter
                .claim(path.states().iter().map(bytes).sum::<usize>() + ALLOCATOR_OVERHEAD)?;
            self.meter.push(&mut paths, path)?;
        }
        Ok(Listed { paths, is_complete: true })
    }

    fn advance(&mut self) -> Result<Option<PathOf<S>>, Halt> {
        loop {
            self.meter.tick()?;
            let next = match self.walk.route.last_mut() {
                None if self.walk.roots >= self.roots.len() => return Ok(None),
                None => {
                    self.walk.roots += 1;
                    Some(self.roots[self.walk.roots - 1])
                }
                Some(visit) if visit.next < self.store.data(visit.node).links.end => {
                    visit.next += 1;
                    self.links[visit.next as usize - 1].to
                }
                Some(_) => {
                    self.leave();
                    None
                }
            };
            let Some(node) = next.filter(|&node| !self.store.data(node).is_blocked) else {
                continue;
            };
            self.walk.states.truncate(self.walk.route.len());
            self.meter.push(&mut self.walk.states, self.store.state(node).clone())?;
            if let Some(parent) = self.walk.route.last() {
                self.walk.moves.truncate(self.walk.route.len() - 1);
                let step = self.links[parent.next as usize - 1].step.clone();
                self.meter.push(&mut self.walk.moves, step)?;
            }
            let label = self.store.data_mut(node);
            label.is_blocked = true;
            let (place, led_to_goal) = (self.walk.blocked.len(), label.is_goal);
            let visit = Visit { node, next: label.links.start, place, led_to_goal };
            self.meter.push(&mut self.walk.blocked, node)?;
            self.meter.push(&mut self.walk.route, visit)?;
            if led_to_goal {
                return self.path().map(Some);
            }
        }
    }

    fn leave(&mut self) {
        let Some(visit) = self.walk.route.pop().filter(|visit| visit.led_to_goal) else { return };
        for node in self.walk.blocked.drain(visit.place..) {
            self.store.data_mut(node).is_blocked = false;
        }
        if let Some(parent) = self.walk.route.last_mut() {
            parent.led_to_goal = true;
        }
    }

    fn path(&self) -> Result<PathOf<S>, Halt> {
        let states = self.walk.states.clone();
        let moves = self.walk.moves[..states.len() - 1].to_vec();
        let mut prices = states.iter().zip(&moves).map(|(at, by)| self.store.space.cost(at, by));
        // Only floats make the sum depend on the path.
        let cost = match self.cost.filter(|_| S::Cost::EPSILON == 0.0) {
            Some(cost) => cost,
            None => prices.try_fold(S::Cost::ZERO, add)?,
        };
        Ok(Path { states, moves, cost })
    }
}

impl<S: Space> Iterator for ShortestPaths<'_, S> {
    type Item = Result<PathOf<S>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.walk.route.is_empty() && self.walk.roots >= self.roots.len() {
            return None;
        }
        let next = self.advance().map_err(|halt| {
            self.walk = Walk { roots: usize::MAX, ..Walk::new() };
            halt.into_error(&self.meter)
        });
        next.transpose()
    }
}

impl<S: Space> FusedIterator for ShortestPaths<'_, S> {}
