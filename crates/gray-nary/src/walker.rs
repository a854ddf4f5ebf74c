//! Stepping through any code, without regard to where it ends.
//!
//! A [`Stepper`] makes changes a batch at a time, out of line. That leaves one comparison and a
//! load in the caller's loop.

use alloc::vec::Vec;

use crate::natural::Natural;
use crate::nested::{self, Nest};
use crate::odometer::Odometer;
use crate::{Change, Code, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// The steps that take one digit from `from` to `to`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    pub(crate) digit: u32,
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// 1 or, wrapping, -1.
    pub(crate) delta: u32,
}

impl Run {
    pub(crate) fn len(self) -> usize {
        self.from.abs_diff(self.to) as usize
    }

    /// Fills a batch that is no longer than this run, and gives what is left of the run.
    pub(crate) fn fill_within(mut self, batch: &mut [Change]) -> Self {
        for slot in batch {
            *slot = self.step();
        }
        self
    }

    #[inline(always)]
    fn step(&mut self) -> Change {
        let from = self.from;
        self.from = from.wrapping_add(self.delta);
        Change { digit: self.digit as usize, from, to: self.from }
    }

    /// Fills `batch` from this run, and then from the steps and runs that `advance` gives.
    /// Gives what is left of the last run.
    #[inline(always)]
    pub(crate) fn fill(
        mut self,
        batch: &mut [Change],
        mut advance: impl FnMut() -> (Change, Self),
    ) -> Self {
        let mut slots = batch.iter_mut();
        loop {
            while self.from != self.to {
                let Some(slot) = slots.next() else { return self };
                *slot = self.step();
            }
            let Some(slot) = slots.next() else { return self };
            (*slot, self) = advance();
        }
    }
}

/// The most changes in a batch: 16 KiB, which stay in the fastest cache.
pub(crate) const MAX_BATCH: usize = 1024;

/// Gives a batch its length, before its changes are written.
#[inline]
pub(crate) fn resize(batch: &mut Vec<Change>, length: usize) {
    batch.resize(length, Change { digit: 0, from: 0, to: 0 });
}

#[derive(Clone, Debug)]
pub(crate) enum Walker {
    Odometer(Odometer),
    Nest(Nest),
}

impl Walker {
    pub(crate) fn new(code: &Code, rank: Natural, direction: Direction) -> Self {
        match code.kind() {
            Kind::Nested => Self::Nest(Nest::new(code, &nested::unrank(code, rank), direction)),
            _ => Self::Odometer(Odometer::new(code, rank, direction)),
        }
    }
}

/// One end of an iterator. It finds its place in the code when it is first filled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stepper {
    /// The changes as walked from this end.
    pub(crate) batch: Vec<Change>,
    /// Already at the end of `batch`.
    walker: Option<Walker>,
    /// Batches grow from one change, so that a short walk pays for few that it does not take.
    doublings: u32,
}

impl Stepper {
    /// Moves on to the next batch, of from one to `steps` changes. That many steps must exist, and
    /// no later call may ask for any beyond them.
    #[cold]
    pub(crate) fn refill(&mut self, steps: u64, seek: &dyn Fn() -> Walker) {
        let most = steps.min(MAX_BATCH as u64) as usize;
        let batch = &mut self.batch;
        let walker = self.walker.get_or_insert_with(|| {
            batch.reserve_exact(most);
            seek()
        });
        let length = most.min(1 << self.doublings);
        self.doublings = MAX_BATCH.ilog2().min(self.doublings + 1);
        match walker {
            Walker::Odometer(odometer) => odometer.refill(batch, length),
            Walker::Nest(nest) => nest.refill(batch, length),
        }
        batch.truncate(most);
    }
}
