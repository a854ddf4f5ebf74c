use core::iter::FusedIterator;

use super::skipping_methods;
use super::span::Span;
use crate::Change;
use crate::walker::{Direction, Stepper};

/// The changes between neighbouring words, from [`Code::changes`](crate::Code::changes) or
/// [`Words::changes`](crate::Words::changes).
///
/// A step takes constant amortised time. Each end allocates memory linear in the digits when it is
/// first used, and never again. `nth` and `nth_back` cost one unrank, and the size hint is exact
/// for any range that `usize` can count.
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
    /// Rank `k` stands for the change from word `k` to word `k + 1`.
    span: Span,
    front: Stepper,
    back: Stepper,
}

impl Changes {
    pub(super) fn between(mut words: Span) -> Self {
        words.jump(1, Direction::Backward);
        Self { span: words, front: Stepper::default(), back: Stepper::default() }
    }
}

impl Iterator for Changes {
    type Item = Change;

    #[inline(always)]
    fn next(&mut self) -> Option<Change> {
        let ticket = self.span.tickets.next()?;
        Some(self.front.step(|| self.span.origin.walker(ticket, Direction::Forward)))
    }

    skipping_methods!(front);
}

impl DoubleEndedIterator for Changes {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Change> {
        let ticket = self.span.tickets.next_back()?;
        Some(self.back.step(|| self.span.origin.walker(ticket + 1, Direction::Backward)).inverse())
    }

    skipping_methods!(back);
}

impl FusedIterator for Changes {}
