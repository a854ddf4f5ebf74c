use puzzle_graph::{Heuristic, Space};

/// A heuristic that IDA\* reads one node at a time. In batches it looks ahead, and expands nodes
/// that the textbook's would not.
pub(super) struct Unbatched<H>(pub(super) H);

impl<S: Space, H: Heuristic<S>> Heuristic<S> for Unbatched<H> {
    type Memo = H::Memo;

    const GLANCES: bool = H::GLANCES;

    #[inline]
    fn start(&self, state: &S::State) -> H::Memo {
        self.0.start(state)
    }

    #[inline]
    fn step(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> Option<H::Memo> {
        self.0.step(memo, parent, step)
    }

    #[inline]
    fn glance(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> S::Cost {
        self.0.glance(memo, parent, step)
    }

    #[inline]
    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        self.0.value(memo)
    }

    fn is_admissible(&self) -> bool {
        self.0.is_admissible()
    }

    fn is_consistent(&self) -> bool {
        self.0.is_consistent()
    }

    #[inline]
    fn distance_to_go(&self, memo: &H::Memo, state: &S::State) -> Option<f64> {
        self.0.distance_to_go(memo, state)
    }

    #[inline]
    fn best_guess(&self, memo: &H::Memo, state: &S::State) -> Option<f64> {
        self.0.best_guess(memo, state)
    }
}
