//! Stepping through any code, without regard to where it ends.
//!
//! Most steps move one digit along by ones. A [`Stepper`] hands those out from a [`Run`], which is
//! small enough to stay in the registers of the caller's loop, and visits the heap only between
//! runs.

use alloc::boxed::Box;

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

#[derive(Clone, Debug)]
pub(crate) enum Walker {
    Odometer(Odometer),
    Nest(Nest),
}

impl Walker {
    pub(crate) fn new(code: &Code, rank: Natural, direction: Direction) -> Self {
        match code.kind() {
            Kind::Nested => Self::Nest(Nest::new(&nested::unrank(code, rank), direction)),
            _ => Self::Odometer(Odometer::new(code, rank, direction)),
        }
    }

    #[inline(always)]
    fn advance(&mut self) -> (Change, Run) {
        match self {
            Self::Odometer(odometer) => odometer.advance(),
            Self::Nest(nest) => nest.advance(),
        }
    }
}

/// One end of an iterator. It finds its place in the code when it is first stepped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stepper {
    run: Run,
    /// Already at the end of `run`.
    walker: Option<Box<Walker>>,
}

impl Stepper {
    /// The next step, which must exist.
    #[inline(always)]
    pub(crate) fn step(&mut self, seek: impl FnOnce() -> Box<Walker>) -> Change {
        let Run { digit, from, to, delta } = self.run;
        if from != to {
            self.run.from = from.wrapping_add(delta);
            return Change { digit: digit as usize, from, to: self.run.from };
        }
        let walker = match &mut self.walker {
            Some(walker) => walker,
            none => none.insert(seek()),
        };
        let change;
        (change, self.run) = walker.advance();
        change
    }
}
