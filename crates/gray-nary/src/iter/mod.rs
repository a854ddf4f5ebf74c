//! The iterators: a [`Span`](span::Span) that counts, and a stepper at each end.

mod changes;
mod span;
mod words;

pub use changes::Changes;
pub use words::Words;

/// The iterator methods that a span answers without stepping. A jump resets the field `front` or
/// `back`, so that this end finds its place anew.
macro_rules! skipping_methods {
    (front) => {
        fn size_hint(&self) -> (usize, Option<usize>) {
            self.span.size_hint()
        }

        fn nth(&mut self, n: usize) -> Option<Self::Item> {
            skipping_methods!(self, n, next, front, Forward)
        }

        /// # Panics
        /// If the count does not fit a `usize`.
        fn count(mut self) -> usize {
            self.span.jump(0, Direction::Forward);
            self.span.size_hint().1.expect("the count fits a usize")
        }

        fn last(mut self) -> Option<Self::Item> {
            self.next_back()
        }
    };
    (back) => {
        fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
            skipping_methods!(self, n, next_back, back, Backward)
        }
    };
    ($self:ident, $n:ident, $next:ident, $end:ident, $direction:ident) => {{
        if $self.span.is_near($n) {
            for _ in 0..$n {
                $self.$next()?;
            }
        } else {
            $self.span.jump($n as u64, Direction::$direction);
            core::mem::take(&mut $self.$end);
        }
        $self.$next()
    }};
}
use skipping_methods;
