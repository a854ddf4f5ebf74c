use perm_parity::solve::space::{Packed, PackedDistance, PackedSpace};
use puzzle_graph::{Cost, Heuristic, Space};

/// An estimate or zero, with guesses. One conditional move a node spares compiling every strategy
/// again for zero.
pub(super) struct Guided<H> {
    pub(super) estimate: H,
    pub(super) is_on: bool,
    /// The tokens' distances, without their costs.
    pub(super) moves: PackedDistance,
    pub(super) has_unit_costs: bool,
}

impl<H> Guided<H> {
    #[inline]
    fn distance<P: Packed>(&self, state: &P) -> f64 {
        let memo = Heuristic::<PackedSpace<P>>::start(&self.moves, state);
        Heuristic::<PackedSpace<P>>::value(&self.moves, &memo).map_or(0.0, f64::from)
    }
}

impl<S: Space<State: Packed>, H: Heuristic<S>> Heuristic<S> for Guided<H> {
    type Memo = H::Memo;

    const GLANCES: bool = H::GLANCES;

    #[inline]
    fn start(&self, state: &S::State) -> H::Memo {
        self.estimate.start(state)
    }

    #[inline]
    fn step(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> Option<H::Memo> {
        self.estimate.step(memo, parent, step)
    }

    #[inline]
    fn glance(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> S::Cost {
        if self.is_on { self.estimate.glance(memo, parent, step) } else { S::Cost::ZERO }
    }

    #[inline]
    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        let value = self.estimate.value(memo)?;
        Some(std::hint::select_unpredictable(self.is_on, value, S::Cost::ZERO))
    }

    fn is_consistent(&self) -> bool {
        !self.is_on || self.estimate.is_consistent()
    }

    #[inline]
    fn distance_to_go(&self, memo: &H::Memo, state: &S::State) -> Option<f64> {
        let value = self.estimate.value(memo).filter(|_| self.is_on)?.to_f64();
        Some(if self.has_unit_costs { value } else { self.distance(state) })
    }

    /// One more move for each token that is not home, at the mean cost of the moves so far counted.
    #[inline]
    fn best_guess(&self, memo: &H::Memo, state: &S::State) -> Option<f64> {
        let value = self.estimate.value(memo).filter(|_| self.is_on)?.to_f64();
        let distance = self.distance(state);
        let each = if self.has_unit_costs { 1.0 } else { value / distance.max(1.0) };
        Some(value.max(each * (distance + f64::from(self.moves.misplaced(state)))))
    }
}
