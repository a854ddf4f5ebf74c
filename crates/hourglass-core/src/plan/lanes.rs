//! Two rows of whole runs side by side, counted by arithmetic and stepped through lazily.

use std::iter;

use crate::{GlassSet, Step, linear};

/// One glass run through `times` times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub(crate) glass: usize,
    pub(crate) capacity: u64,
    pub(crate) times: u128,
}

impl Run {
    pub(crate) fn length(self) -> u128 {
        u128::from(self.capacity) * self.times
    }
}

/// The lanes start together, share no glass, and end when `lead` does. Every run of `side` starts
/// before then, but its last may be cut short.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lanes {
    pub(super) lead: Vec<Run>,
    pub(super) side: Vec<Run>,
}

impl Lanes {
    pub(crate) fn new(lead: Vec<Run>, side: Vec<Run>) -> Self {
        Self { lead, side }
    }

    pub(super) fn length(&self) -> u128 {
        length(&self.lead)
    }

    pub(super) fn flips(&self) -> u128 {
        self.lead.iter().chain(&self.side).map(|run| run.times).sum()
    }

    /// Every run ends a step, unless it is cut short or ends with one in the other lane.
    pub(super) fn step_count(&self) -> u128 {
        let cut_short = u128::from(length(&self.side) > self.length());
        let shared =
            timed(&self.lead).flat_map(|a| timed(&self.side).map(move |b| shared_ends(a, b)));
        self.flips() - cut_short - shared.sum::<u128>()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        let mut upcoming = [&self.lead, &self.side]
            .map(|lane| lane.iter().flat_map(|run| (0..run.times).map(move |_| run)));
        let mut remaining = [0; 2];
        iter::from_fn(move || {
            let mut flip = GlassSet::EMPTY;
            for (sand, lane) in remaining.iter_mut().zip(&mut upcoming) {
                if *sand == 0
                    && let Some(run) = lane.next()
                {
                    flip = flip | GlassSet::only(run.glass);
                    *sand = run.capacity;
                }
            }
            let wait = match remaining {
                [0, _] => return None,
                [lead, 0] => lead,
                [lead, side] => lead.min(side),
            };
            remaining = remaining.map(|sand| sand.saturating_sub(wait));
            Some(Step { flip, wait })
        })
    }
}

fn length(lane: &[Run]) -> u128 {
    lane.iter().map(|run| run.length()).sum()
}

/// Each run with the time at which it starts.
fn timed(lane: &[Run]) -> impl Iterator<Item = (i128, Run)> {
    (0..lane.len()).map(|at| (length(&lane[..at]) as i128, lane[at]))
}

/// How often the two glasses run out together.
fn shared_ends((a_start, a): (i128, Run), (b_start, b): (i128, Run)) -> u128 {
    let (a_step, b_step) = (i128::from(a.capacity), i128::from(b.capacity));
    let Some(sum) = linear::solve(a.capacity, b.capacity, a_start - b_start) else { return 0 };
    // The ends coincide at this time, and at every common multiple away from it.
    let (anchor, period) = (b_start + sum.y * b_step, sum.x_period * a_step);
    let after = a_start.max(b_start);
    let until = (a_start + a.length() as i128).min(b_start + b.length() as i128);
    let count = (until - anchor).div_euclid(period) - (after - anchor).div_euclid(period);
    count.max(0) as u128
}
