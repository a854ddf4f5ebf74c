use puzzle_graph::{Heuristic, Space};

/// A heuristic with two guesses beside it, for [`focal`](crate::focal) and [`ees`](crate::ees).
/// Either may be wrong both ways: they order the search, and no claim rests on them.
///
/// ```
/// use puzzle_graph::{EstimateFn, Search, WeightedFn};
/// use puzzle_strategies::{Guided, ees};
///
/// let steps = WeightedFn::new(|&n: &u32| [(n + 1, 1), (n + 3, 4)]);
/// let left = |&n: &u32| 30_u32.saturating_sub(n);
/// let guided = Guided {
///     heuristic: EstimateFn(left),
///     distance_to_go: |n: &u32| f64::from(left(n)) / 3.0,
///     best_guess: |n: &u32| 1.2 * f64::from(left(n)),
/// };
/// let report = ees(&Search::new(&steps, 0), 1.5, |&n| n == 30, &guided)?;
/// assert_eq!(report.solution().unwrap().moves().len(), 10);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Guided<H, D, G> {
    /// The admissible estimate.
    pub heuristic: H,
    /// From a state, the number of moves to a goal.
    pub distance_to_go: D,
    /// From a state, the cost to a goal.
    pub best_guess: G,
}

impl<S, H, D, G> Heuristic<S> for Guided<H, D, G>
where
    S: Space,
    H: Heuristic<S>,
    D: Fn(&S::State) -> f64,
    G: Fn(&S::State) -> f64,
{
    type Memo = H::Memo;

    #[inline]
    fn start(&self, state: &S::State) -> H::Memo {
        self.heuristic.start(state)
    }

    #[inline]
    fn step(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> Option<H::Memo> {
        self.heuristic.step(memo, parent, step)
    }

    #[inline]
    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        self.heuristic.value(memo)
    }

    fn is_admissible(&self) -> bool {
        self.heuristic.is_admissible()
    }

    fn is_consistent(&self) -> bool {
        self.heuristic.is_consistent()
    }

    #[inline]
    fn distance_to_go(&self, _: &H::Memo, state: &S::State) -> Option<f64> {
        Some((self.distance_to_go)(state))
    }

    #[inline]
    fn best_guess(&self, _: &H::Memo, state: &S::State) -> Option<f64> {
        Some((self.best_guess)(state))
    }
}
