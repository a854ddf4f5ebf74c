use super::bfs::Layers;
use crate::halt::Halt;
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
        let mut meter = self.meter(None)?;
        let (mut forward, mut backward) = (Layers::new(self.space), Layers::new(self.space));
        let mut lower_bound = S::Cost::ZERO;
        let meeting = (|| -> Result<_, Halt> {
            backward.begin(std::iter::once(goal), &mut |_| false, &mut meter)?;
            let mut in_backward = |state: &S::State| backward.store.find(state).is_some();
            let mut meeting =
                forward.begin(self.starts.iter().cloned(), &mut in_backward, &mut meter)?;
            // The sides hold whole layers and no state in common, so the first meeting is the best.
            while meeting.is_none() && forward.width().min(backward.width()) > 0 {
                self.deepen(&mut lower_bound, &mut meter)?;
                if forward.width() <= backward.width() {
                    let mut in_backward = |state: &S::State| backward.store.find(state).is_some();
                    meeting = forward.advance(&mut in_backward, &mut meter)?;
                } else {
                    let mut in_forward = |state: &S::State| {
                        meeting = forward.store.find(state);
                        meeting.is_some()
                    };
                    backward.advance_by(&mut in_forward, &mut meter, |state, children| {
                        self.space.predecessors(state).try_for_each(|earlier| children.add(earlier))
                    })?;
                }
            }
            Ok(meeting)
        })();
        let met = matches!(meeting, Ok(Some(_)));
        let path = |id| {
            let mut states = forward.store.states_to(id);
            if met && let Some(twin) = backward.store.find(forward.store.state(id)) {
                states.extend(backward.store.ancestry(twin).skip(1).cloned());
            }
            Path::through(self.space, states)
        };
        Self::report(meeting, forward.last_expanded(), path, lower_bound, &meter)
            .map(|report| self.within_max_cost(report))
    }
}
