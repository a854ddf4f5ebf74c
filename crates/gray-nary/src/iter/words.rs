use alloc::boxed::Box;
use core::iter::FusedIterator;
use core::ops::Range;

use super::skipping_methods;
use super::span::{Origin, Span};
use crate::natural::Natural;
use crate::walker::{Direction, Stepper, Walker};
use crate::{Changes, Code, Word};

/// Consecutive words of a code, from [`Code::words`] and its like.
///
/// A step takes constant amortised time. After an end's first two it does not allocate, however
/// long the words are, provided that each is dropped before the next is taken; a word of over 16
/// digits that is kept costs a copy. `nth` and `nth_back` cost one unrank, and the size hint is
/// exact for any range that `usize` can count.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Words {
    span: Span,
    front: Option<Box<End>>,
    back: Option<Box<End>>,
}

/// The word last given at one end.
#[derive(Clone, Debug)]
struct End {
    word: Word,
    stepper: Stepper,
    /// How much of the stepper's batch `word` has gone through.
    taken: usize,
}

impl Words {
    pub(crate) fn new(code: &Code, ranks: Range<Natural>) -> Self {
        Self { span: Span::new(code, ranks), front: None, back: None }
    }

    /// The changes between the words that are left: one fewer than they.
    pub fn changes(self) -> Changes {
        Changes::between(self.span)
    }

    fn is_near(&self, steps: usize) -> bool {
        self.span.is_near(steps)
    }

    fn jump(&mut self, steps: u64, direction: Direction) {
        self.span.jump(steps, direction);
        match direction {
            Direction::Forward => self.front = None,
            Direction::Backward => self.back = None,
        }
    }
}

impl End {
    #[cold]
    fn at(origin: &Origin, ticket: u64, direction: Direction) -> Self {
        let word = origin.code.word_at(origin.rank(ticket, direction));
        Self { word, stepper: Stepper::default(), taken: 0 }
    }

    /// Makes the changes to the word of `ticket`, and to some of the `more` after it.
    #[cold]
    fn refill(&mut self, origin: &Origin, ticket: u64, more: u64, direction: Direction) {
        self.taken = 0;
        self.stepper.refill(more + 1, &|| {
            let rank = origin.rank(ticket, direction);
            let previous =
                if direction == Direction::Forward { rank.minus(1) } else { rank.plus(1) };
            Walker::new(&origin.code, previous, direction)
        });
    }
}

#[inline(always)]
fn step(end: &mut Option<Box<End>>, span: &Span, ticket: u64, direction: Direction) -> Word {
    let Span { tickets, origin } = span;
    let Some(end) = end else {
        return end.insert(Box::new(End::at(origin, ticket, direction))).word.clone();
    };
    if end.taken >= end.stepper.batch.len() {
        end.refill(origin, ticket, tickets.end - tickets.start, direction);
    }
    end.word.apply(end.stepper.batch[end.taken]);
    end.taken += 1;
    end.word.clone()
}

impl Iterator for Words {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        let ticket = self.span.tickets.next()?;
        Some(step(&mut self.front, &self.span, ticket, Direction::Forward))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.span.size_hint(0)
    }

    skipping_methods!(front);
}

impl DoubleEndedIterator for Words {
    #[inline]
    fn next_back(&mut self) -> Option<Word> {
        let ticket = self.span.tickets.next_back()?;
        Some(step(&mut self.back, &self.span, ticket, Direction::Backward))
    }

    skipping_methods!(back);
}

impl FusedIterator for Words {}
