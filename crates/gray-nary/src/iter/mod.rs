//! The iterators: a [`Span`](span::Span) that counts, and a stepper at each end.

mod changes;
mod span;
mod words;

pub use changes::Changes;
pub use words::Words;

/// The iterator methods that need no stepping, for a type with `is_near` and `jump` as a span has.
macro_rules! skipping_methods {
    (front) => {
        fn nth(&mut self, n: usize) -> Option<Self::Item> {
            skipping_methods!(self, n, next, Forward)
        }

        /// # Panics
        /// If the count does not fit a `usize`.
        fn count(mut self) -> usize {
            self.jump(0, Direction::Forward);
            self.size_hint().1.expect("the count fits a usize")
        }

        fn last(mut self) -> Option<Self::Item> {
            self.next_back()
        }
    };
    (back) => {
        fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
            skipping_methods!(self, n, next_back, Backward)
        }
    };
    ($self:ident, $n:ident, $next:ident, $direction:ident) => {{
        if $self.is_near($n) {
            for _ in 0..$n {
                $self.$next()?;
            }
        } else {
            $self.jump($n as u64, Direction::$direction);
        }
        $self.$next()
    }};
}
use skipping_methods;
