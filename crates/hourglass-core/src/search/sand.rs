//! The rules on fixed arrays, for the inner loop of a search.

use std::{array, iter};

use super::tidy::Played;
use crate::{GlassSet, Glasses, Step};

/// Capacities divided by a common `scale`. Slots past the last glass hold 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sand<const N: usize> {
    pub(super) capacities: [u64; N],
    pub(super) scale: u64,
    every_glass: u16,
    /// Each glass with the nearest earlier one of the same capacity.
    twins: Vec<(usize, usize)>,
}

impl<const N: usize> Sand<N> {
    pub(super) fn new(glasses: &Glasses, scale: u64) -> Self {
        let all = glasses.capacities();
        let twin =
            |(glass, capacity)| Some((glass, all[..glass].iter().rposition(|&c| c == capacity)?));
        Self {
            capacities: array::from_fn(|slot| all.get(slot).map_or(0, |ticks| ticks / scale)),
            scale,
            every_glass: u16::MAX >> (Glasses::MAX - all.len()),
            twins: glasses.indexed().filter_map(twin).collect(),
        }
    }

    /// The legal steps. Of glasses that are alike in every way, the earlier are turned first.
    #[inline]
    pub(super) fn steps(&self, remaining: [u64; N]) -> impl Iterator<Item = Step> {
        let mut next = 0_u32;
        iter::from_fn(move || {
            while next <= self.every_glass.into() {
                let flip = GlassSet(next as u16);
                if let Some(twin) = self.skipped_twin(&remaining, flip) {
                    // Every set before the next one with that twin skips it too.
                    next = (next >> twin | 1) << twin;
                    continue;
                }
                next += 1;
                if let Some(wait) = self.wait(remaining, flip) {
                    return Some(Step { flip, wait });
                }
            }
            None
        })
    }

    #[inline]
    fn skipped_twin(&self, remaining: &[u64; N], flip: GlassSet) -> Option<usize> {
        let is_skipped = |&&(later, earlier): &&(usize, usize)| {
            flip.contains(later)
                && !flip.contains(earlier)
                && remaining[later] == remaining[earlier]
        };
        self.twins.iter().find(is_skipped).map(|&(_, earlier)| earlier)
    }

    /// Puts the sand of equal glasses in rising order.
    #[inline]
    pub(super) fn sort_twins(&self, remaining: &mut [u64; N]) {
        while let Some(&(later, earlier)) =
            self.twins.iter().find(|&&(later, earlier)| remaining[later] < remaining[earlier])
        {
            remaining.swap(later, earlier);
        }
    }

    #[inline]
    fn wait(&self, remaining: [u64; N], flip: GlassSet) -> Option<u64> {
        self.turned(remaining, flip).into_iter().filter(|&sand| sand > 0).min()
    }

    pub(super) fn allows(&self, remaining: [u64; N], step: Step) -> bool {
        step.flip.0 <= self.every_glass && self.wait(remaining, step.flip) == Some(step.wait)
    }

    /// Whether any step is as short as `time`. If one is, so are at least half of them.
    #[inline]
    pub(super) fn has_step_within(&self, remaining: &[u64; N], time: u64) -> bool {
        let fits = |wait: u64| wait.wrapping_sub(1) < time;
        remaining.iter().zip(&self.capacities).any(|(&sand, &all)| fits(sand) || fits(all - sand))
    }

    #[inline]
    pub(super) fn after(&self, remaining: [u64; N], step: Step) -> [u64; N] {
        self.turned(remaining, step.flip).map(|sand| sand.saturating_sub(step.wait))
    }

    /// The steps in the puzzle's own ticks, with the glasses that end them.
    pub(super) fn replay(
        &self,
        mut remaining: [u64; N],
        steps: impl Iterator<Item = Step>,
    ) -> Vec<Played> {
        let play = |step: Step| {
            let turned = self.turned(remaining, step.flip);
            let ending = (0..N).filter(|&glass| turned[glass] == step.wait).map(GlassSet::only);
            let ran_out = ending.fold(GlassSet::EMPTY, |all, glass| all | glass);
            remaining = self.after(remaining, step);
            Played { step: Step { wait: step.wait * self.scale, ..step }, ran_out }
        };
        steps.map(play).collect()
    }

    #[inline]
    fn turned(&self, remaining: [u64; N], flip: GlassSet) -> [u64; N] {
        array::from_fn(|i| {
            if flip.contains(i) { self.capacities[i] - remaining[i] } else { remaining[i] }
        })
    }
}

/// `(a - b) mod period`, for `a` below `period`.
#[inline]
pub(super) fn wrapping_sub(a: u64, b: u64, period: u64) -> u64 {
    a.checked_sub(b).unwrap_or_else(|| (a + period - b % period) % period)
}
