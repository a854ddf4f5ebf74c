//! The end of a search that took nearly equal bounds for one.

use std::ops::ControlFlow;

use crate::parts::{Halt, bounded_dfs, rounding_in};
use crate::{Cost, Heuristic, Meter, PathOf, Search, Space};

/// Replaces `best`, which was found under a bound [with rounding](Cost::plus_rounding), by the
/// cheapest path of all. No path is below `proven`, which it raises to that path's cost.
///
/// It searches only if rounding has left a gap between the two.
///
/// # Errors
/// At a limit, which leaves both valid; or if a cost or an estimate is invalid.
pub fn settle_rounding<S: Space>(
    search: &Search<'_, S>,
    best: &mut PathOf<S>,
    proven: &mut S::Cost,
    is_goal: &mut impl FnMut(&S::State) -> bool,
    heuristic: &impl Heuristic<S>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    // As a constant, so that exact costs compile no second search.
    if const { S::Cost::EPSILON > 0.0 } && best.cost() > *proven {
        let excused = Excused { heuristic, rounding: rounding_in(search.space, best) };
        meter.settle();
        bounded_dfs(search, best.cost(), is_goal, &excused, meter.fork(), |path| {
            if path.cost() < best.cost() {
                *best = path;
            }
            let cost = best.cost();
            if cost <= *proven { ControlFlow::Break(()) } else { ControlFlow::Continue(cost) }
        })?;
        *proven = best.cost();
    }
    Ok(())
}

/// An estimate that is granted its rounding. Zero is exact.
struct Excused<'a, H, C> {
    heuristic: &'a H,
    rounding: C,
}

impl<S: Space, H: Heuristic<S>> Heuristic<S> for Excused<'_, H, S::Cost> {
    type Memo = H::Memo;

    fn start(&self, state: &S::State) -> H::Memo {
        self.heuristic.start(state)
    }

    fn step(&self, memo: &H::Memo, parent: &S::State, step: &S::Move) -> Option<H::Memo> {
        self.heuristic.step(memo, parent, step)
    }

    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        let value = self.heuristic.value(memo)?;
        Some(if value > S::Cost::ZERO { value.plus(self.rounding).unwrap_or(value) } else { value })
    }
}
