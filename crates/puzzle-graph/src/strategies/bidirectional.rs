use super::layers::Layers;
use crate::parts::Halt;
use crate::{Cost, Error, Path, ReportOf, Reversible, Search};

impl<S: Reversible> Search<'_, S> {
    /// Breadth-first search from the starts and from `goal` at once, always on the narrower side.
    ///
    /// It finds the fewest moves, as [`Search::bfs`] does, but each side goes only about half as
    /// deep.
    ///
    /// # Errors
    /// If a cost on the solution is invalid, their sum overflows, or a predecessor has no move to
    /// its state.
    pub fn bidirectional(&self, goal: S::State) -> Result<ReportOf<S>, Error> {
        self.require_own(&goal)?;
        let mut meter = self.meter()?;
        let (mut forward, mut backward) = (Layers::new(self.space), Layers::new(self.space));
        let mut lower_bound = S::Cost::ZERO;
        let found = (|| -> Result<_, Halt> {
            backward.begin(&[goal], &mut |_| false, &mut meter)?;
            let mut in_backward = |state: &S::State| backward.store.find(state).is_some();
            let mut meeting = forward.begin(&self.starts, &mut in_backward, &mut meter)?;
            // The sides hold whole layers and no state in common, so the first meeting is the best.
            while meeting.is_none() && forward.width().min(backward.width()) > 0 {
                self.deepen(&mut lower_bound, &mut meter)?;
                if forward.width() <= backward.width() {
                    let mut in_backward = |state: &S::State| backward.store.find(state).is_some();
                    meeting = forward.advance(forward.width(), &mut in_backward, &mut meter)?;
                } else {
                    let mut in_forward = |state: &S::State| {
                        meeting = forward.store.find(state);
                        meeting.is_some()
                    };
                    let width = backward.width();
                    backward.advance_by(
                        width,
                        &mut in_forward,
                        &mut meter,
                        |state, children| {
                            if S::MOVE_TO.is_none() {
                                let mut earlier = self.space.predecessors(state);
                                return earlier.try_for_each(|earlier| children.add(earlier, None));
                            }
                            let mut earlier = self.space.predecessors_with_costs(state);
                            earlier.try_for_each(|(earlier, price)| children.add(earlier, price))
                        },
                    )?;
                }
            }
            let Some(meeting) = meeting else { return Ok(None) };
            let (mut states, mut prices) =
                (forward.store.states_to(meeting), forward.store.prices_to(meeting));
            if let Some(twin) = backward.store.find(forward.store.state(meeting)) {
                states.extend(backward.store.ancestry(twin).skip(1).cloned());
                prices.extend(backward.store.prices_to(twin).into_iter().rev());
            }
            Ok(Some(Path::retrace(self.space, states, &prices)?))
        })();
        let promising = || forward.path_to_last_expanded(&meter);
        Ok(self.report(found, lower_bound, &meter)?.with_most_promising(promising))
    }
}
