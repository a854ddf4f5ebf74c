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
/// A step takes constant amortised time and does not allocate, however long the words are, provided
/// that each is dropped before the next is taken; a word of over 16 digits that is kept costs a
/// copy. `nth` and `nth_back` cost one unrank, and the size hint is exact for any range that
/// `usize` can count.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Words {
    span: Span,
    front: Option<End>,
    back: Option<End>,
}

/// The word last given at one end.
#[derive(Clone, Debug)]
struct End {
    word: Word,
    stepper: Stepper,
}

impl Words {
    pub(crate) fn new(code: &Code, ranks: Range<Natural>) -> Self {
        Self { span: Span::new(code, ranks), front: None, back: None }
    }

    /// The changes between the words that are left: one fewer than they.
    pub fn changes(self) -> Changes {
        Changes::between(self.span)
    }
}

#[inline]
fn step(end: &mut Option<End>, origin: &Origin, ticket: u64, direction: Direction) -> Word {
    let rank = || origin.rank(ticket, direction);
    let Some(End { word, stepper }) = end else {
        let word = origin.code.word_at(rank());
        return end.insert(End { word, stepper: Stepper::default() }).word.clone();
    };
    word.apply(stepper.step(|| {
        let previous = match direction {
            Direction::Forward => rank().minus(1),
            Direction::Backward => rank().plus(1),
        };
        Box::new(Walker::new(&origin.code, previous, direction))
    }));
    word.clone()
}

impl Iterator for Words {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        let ticket = self.span.tickets.next()?;
        Some(step(&mut self.front, &self.span.origin, ticket, Direction::Forward))
    }

    skipping_methods!(front);
}

impl DoubleEndedIterator for Words {
    #[inline]
    fn next_back(&mut self) -> Option<Word> {
        let ticket = self.span.tickets.next_back()?;
        Some(step(&mut self.back, &self.span.origin, ticket, Direction::Backward))
    }

    skipping_methods!(back);
}

impl FusedIterator for Words {}
