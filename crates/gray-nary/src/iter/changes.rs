use alloc::boxed::Box;
use core::iter::FusedIterator;
use core::mem::take;

use super::skipping_methods;
use super::span::Span;
use crate::Change;
use crate::walker::{Direction, Stepper};

/// The changes between neighbouring words, from [`Code::changes`](crate::Code::changes) or
/// [`Words::changes`](crate::Words::changes).
///
/// A step takes constant amortised time. Each end allocates memory linear in the digits, and at
/// most 24 KiB more, when it is first used. `nth` and `nth_back` cost one unrank, and the size hint
/// is exact for any range that `usize` can count.
///
/// As with any iterator, `rev` gives the same items in the opposite order. To walk backwards, also
/// take each one's [`inverse`](Change::inverse):
///
/// ```
/// use gray_nary::{Change, Code, Kind};
///
/// let code = Code::uniform(Kind::Modular, 3, 2)?;
/// let mut word = code.unrank(5)?.to_vec();
/// for change in code.words_in(..=5)?.changes().rev().map(Change::inverse) {
///     word[change.digit] = change.to;
/// }
/// assert_eq!(word, [0, 0]);
/// # Ok::<(), gray_nary::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Changes {
    /// How much of each end's batch has been given.
    front_taken: usize,
    back_taken: usize,
    /// Boxed, so that lending it does not force the counts out of their registers.
    ends: Box<Ends>,
}

#[derive(Clone, Debug)]
struct Ends {
    /// Rank `k` stands for the change from word `k` to word `k + 1`. An end takes the tickets of
    /// a whole batch at once.
    span: Span,
    front: Stepper,
    back: Stepper,
}

impl Ends {
    /// Gives the end that moves in `direction` its next batch, which is empty if nothing is left.
    #[cold]
    #[inline(never)]
    fn refill(&mut self, direction: Direction, taken_by_other: usize) {
        let Span { tickets, origin } = &mut self.span;
        let (own, other, ticket) = match direction {
            Direction::Forward => (&mut self.front, &mut self.back, tickets.start),
            Direction::Backward => (&mut self.back, &mut self.front, tickets.end),
        };
        let steps = tickets.end - tickets.start;
        if steps > 0 {
            own.refill(steps, &|| origin.walker(ticket, direction));
        } else {
            // The ends have met, and share what the other still holds.
            let kept = taken_by_other.midpoint(other.batch.len());
            own.batch.clear();
            own.batch.extend(other.batch.drain(kept..).rev().map(Change::inverse));
        }
        let count = own.batch.len() as u64;
        *tickets = match direction {
            Direction::Forward => ticket + count..tickets.end.max(ticket + count),
            Direction::Backward => tickets.start.min(ticket - count)..ticket - count,
        };
    }
}

impl Changes {
    pub(super) fn between(mut words: Span) -> Self {
        words.jump(1, Direction::Backward);
        let ends = Ends { span: words, front: Stepper::default(), back: Stepper::default() };
        Self { front_taken: 0, back_taken: 0, ends: Box::new(ends) }
    }

    fn is_near(&self, steps: usize) -> bool {
        self.ends.span.is_near(steps)
    }

    /// Both ends give back the tickets of their batches first, and find their places anew.
    fn jump(&mut self, steps: u64, direction: Direction) {
        let Ends { span, front, back } = &mut *self.ends;
        span.tickets.start -= (take(front).batch.len() - take(&mut self.front_taken)) as u64;
        span.tickets.end += (take(back).batch.len() - take(&mut self.back_taken)) as u64;
        span.jump(steps, direction);
    }
}

impl Iterator for Changes {
    type Item = Change;

    #[inline(always)]
    fn next(&mut self) -> Option<Change> {
        loop {
            if let Some(&change) = self.ends.front.batch.get(self.front_taken) {
                self.front_taken += 1;
                return Some(change);
            }
            self.ends.refill(Direction::Forward, self.back_taken);
            self.front_taken = 0;
            self.ends.front.batch.first()?;
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, Change) -> B>(self, folded: B, mut f: F) -> B {
        let Self { front_taken, back_taken, mut ends } = self;
        let mut folded = ends.front.batch[front_taken..].iter().copied().fold(folded, &mut f);
        loop {
            ends.refill(Direction::Forward, back_taken);
            if ends.front.batch.is_empty() {
                return folded;
            }
            folded = ends.front.batch.iter().copied().fold(folded, &mut f);
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let Ends { span, front, back } = &*self.ends;
        span.size_hint(front.batch.len() - self.front_taken + back.batch.len() - self.back_taken)
    }

    skipping_methods!(front);
}

impl DoubleEndedIterator for Changes {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Change> {
        loop {
            if let Some(&change) = self.ends.back.batch.get(self.back_taken) {
                self.back_taken += 1;
                return Some(change.inverse());
            }
            self.ends.refill(Direction::Backward, self.front_taken);
            self.back_taken = 0;
            self.ends.back.batch.first()?;
        }
    }

    skipping_methods!(back);
}

impl FusedIterator for Changes {}
