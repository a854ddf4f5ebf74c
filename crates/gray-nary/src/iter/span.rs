use alloc::boxed::Box;
use core::ops::Range;

use crate::Code;
use crate::natural::Natural;
use crate::walker::{Direction, Walker};

/// The ranks that an iterator has yet to give, counted in a machine word however many they are.
///
/// Nobody can step through 2⁶⁴ ranks, so a longer span passes for that long until its next jump.
#[derive(Clone, Debug)]
pub(super) struct Span {
    /// Each step takes one from its own end.
    pub(super) tickets: Range<u64>,
    /// Boxed, so that lending it does not force the tickets out of their registers.
    pub(super) origin: Box<Origin>,
}

/// What a span's tickets stand for.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) code: Code,
    ranks: Range<Natural>,
    /// The number of `ranks`, if it fits.
    count: Option<u64>,
}

impl Origin {
    fn tickets(&self) -> Range<u64> {
        0..self.count.unwrap_or(u64::MAX)
    }

    /// A walker at the word whose rank is that of `ticket`.
    pub(super) fn walker(&self, ticket: u64, direction: Direction) -> Walker {
        Walker::new(&self.code, self.rank(ticket, direction), direction)
    }

    /// The rank of a ticket taken from the end that moves in `direction`.
    pub(super) fn rank(&self, ticket: u64, direction: Direction) -> Natural {
        match direction {
            Direction::Forward => self.ranks.start.plus(ticket),
            Direction::Backward => self.ranks.end.minus(self.tickets().end - ticket),
        }
    }
}

fn count(ranks: &Range<Natural>) -> Option<u64> {
    let mut count = ranks.end.clone();
    count -= (&ranks.start).min(&ranks.end);
    count.to_u128()?.try_into().ok()
}

impl Span {
    pub(super) fn new(code: &Code, ranks: Range<Natural>) -> Self {
        let origin = Origin { code: code.clone(), count: count(&ranks), ranks };
        Self { tickets: origin.tickets(), origin: Box::new(origin) }
    }

    /// Counts the tickets, and `taken` more that were taken ahead of their steps.
    pub(super) fn size_hint(&self, taken: usize) -> (usize, Option<usize>) {
        let (least, most) = (0..self.tickets.end - self.tickets.start + taken as u64).size_hint();
        (least, self.origin.count.and(most))
    }

    /// Whether `steps` steps cost less than finding a place in the code anew.
    pub(super) fn is_near(&self, steps: usize) -> bool {
        steps <= 32 + 8 * self.origin.code.digits()
    }

    /// Drops `steps` ranks from the end that moves in `direction`, and counts afresh.
    pub(super) fn jump(&mut self, steps: u64, direction: Direction) {
        let origin = &mut *self.origin;
        let mut start = origin.rank(self.tickets.start, Direction::Forward);
        let mut end = origin.rank(self.tickets.end, Direction::Backward);
        match direction {
            Direction::Forward => start = start.plus(steps),
            Direction::Backward => end = end.max(Natural::new(steps)).minus(steps),
        }
        origin.ranks = start..end;
        origin.count = count(&origin.ranks);
        self.tickets = origin.tickets();
    }
}
