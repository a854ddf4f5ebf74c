//! Drops the turns that a search made for no reason, as it counts only one kind of cost.

use crate::{GlassSet, Plan, Step};

/// A step, with the glasses that run out at its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    pub(super) step: Step,
    pub(super) ran_out: GlassSet,
}

/// Steps that take the same time with no more flips.
#[derive(Debug)]
pub(super) struct Tidy {
    last_first: Vec<Step>,
    /// The glasses that are needed if they already run before the first step.
    pub(super) inherited: GlassSet,
}

impl Tidy {
    /// A glass is needed, from its last start while empty, only if someone acts when it runs out
    /// or it is one of those `kept` running at the end. An event `mark` ticks in is acted on.
    pub(super) fn new(steps: &[Played], mark: u128, kept: GlassSet) -> Self {
        let mut time = length(steps);
        let mut needed = kept;
        let mut last_first: Vec<Step> = Vec::new();
        for &Played { step, ran_out } in steps.iter().rev() {
            let mut wait = step.wait;
            needed = needed - ran_out;
            if let Some(idle) = last_first.pop_if(|next| next.flip.is_empty() && time != mark) {
                wait += idle.wait;
            } else if let Some(signal) = ran_out.indices().next() {
                needed = needed | GlassSet::only(signal);
            }
            last_first.push(Step { flip: step.flip & needed, wait });
            time -= u128::from(step.wait);
        }
        Self { last_first, inherited: needed }
    }

    pub(super) fn append_to(self, plan: &mut Plan) {
        self.last_first.into_iter().rev().for_each(|step| plan.push(step, 1));
    }
}

pub(super) fn length(steps: &[Played]) -> u128 {
    steps.iter().map(|played| u128::from(played.step.wait)).sum()
}
