//! Plans, held as a few repeated patterns.

mod lanes;
mod timeline;
mod words;

pub(crate) use lanes::{Lanes, Run};
pub use timeline::Moment;
pub(crate) use words::list;

use crate::{GlassSet, Glasses};

/// Turn some glasses, then wait until the next one runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The glasses to turn, perhaps none.
    pub flip: GlassSet,
    /// The ticks until the next glass runs out.
    pub wait: u64,
}

/// One line of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Move {
    /// The measured interval starts here. This is no step, and takes no time.
    Start,
    /// A step.
    Step(Step),
}

/// A way to measure a time.
///
/// Repeated steps are held once, so a plan of 10¹⁸ steps is small, and is counted without walking
/// through it. It prints as a timeline with its counts, or past 200 steps as its
/// [summary](Plan::summary).
///
/// ```
/// let puzzle = hourglass_core::Puzzle::new(&[4, 7], 7 * 10u64.pow(18))?;
/// let plan = puzzle.bezout().unwrap().plan();
/// assert_eq!(plan.steps(), 10u128.pow(18));
/// assert_eq!(plan.moves().take(5).count(), 5);
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    glasses: Glasses,
    /// Falls at time 0 or at the end of a step.
    preparation: u128,
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Repeat(Step, u128),
    Lanes(Lanes),
}

impl Part {
    fn length(&self) -> u128 {
        match self {
            Self::Repeat(step, times) => u128::from(step.wait) * times,
            Self::Lanes(lanes) => lanes.length(),
        }
    }

    fn steps(&self) -> Box<dyn Iterator<Item = Step> + Send + Sync + '_> {
        match self {
            Self::Repeat(step, times) => Box::new((0..*times).map(|_| *step)),
            Self::Lanes(lanes) => Box::new(lanes.steps()),
        }
    }
}

impl Plan {
    /// The glasses that it uses.
    pub fn glasses(&self) -> &Glasses {
        &self.glasses
    }

    /// The number of steps, with those of the preparation.
    pub fn steps(&self) -> u128 {
        let steps = |part: &Part| match part {
            Part::Repeat(_, times) => *times,
            Part::Lanes(lanes) => lanes.step_count(),
        };
        self.parts.iter().map(steps).sum()
    }

    /// The number of glasses turned, counted each time.
    pub fn flips(&self) -> u128 {
        let flips = |part: &Part| match part {
            Part::Repeat(step, times) => step.flip.len() as u128 * times,
            Part::Lanes(lanes) => lanes.flips(),
        };
        self.parts.iter().map(flips).sum()
    }

    /// The ticks before the measured interval starts.
    pub fn preparation(&self) -> u128 {
        self.preparation
    }

    /// The ticks from time 0 to the end.
    pub fn total_time(&self) -> u128 {
        self.parts.iter().map(Part::length).sum()
    }

    /// The steps in order, with one [`Move::Start`] among them. Each takes constant time.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Send + Sync {
        let mut steps = self.parts.iter().flat_map(Part::steps);
        let mut until_start = Some(self.preparation);
        std::iter::from_fn(move || {
            if until_start.take_if(|ticks| *ticks == 0).is_some() {
                return Some(Move::Start);
            }
            let step = steps.next()?;
            until_start = until_start.map(|ticks| ticks - u128::from(step.wait));
            Some(Move::Step(step))
        })
    }

    pub(crate) fn new(glasses: &Glasses, preparation: u128) -> Self {
        Self { glasses: glasses.clone(), preparation, parts: Vec::new() }
    }

    /// Makes the steps so far the preparation.
    pub(crate) fn start_here(&mut self) {
        self.preparation = self.total_time();
    }

    pub(crate) fn push(&mut self, step: Step, times: u128) {
        match self.parts.last_mut() {
            Some(Part::Repeat(last, count)) if *last == step => *count += times,
            _ if times == 0 => {}
            _ => self.parts.push(Part::Repeat(step, times)),
        }
    }

    /// Whole runs of one glass. Every glass must be empty.
    pub(crate) fn push_runs(&mut self, glass: usize, times: u128) {
        let wait = self.glasses.capacities()[glass];
        self.push(Step { flip: GlassSet::only(glass), wait }, times);
    }

    /// Every glass must be empty.
    pub(crate) fn push_lanes(&mut self, lanes: Lanes) {
        if lanes.side.is_empty() {
            lanes.lead.iter().for_each(|run| self.push_runs(run.glass, run.times));
        } else {
            self.parts.push(Part::Lanes(lanes));
        }
    }

    /// Repeats the time `lag` for which `running` has run, by turning it together with `empty`:
    /// while it runs back, the other collects the same amount. No third glass may be running.
    pub(crate) fn push_echo(&mut self, running: usize, empty: usize, lag: u64, times: u128) {
        if times > 0 {
            let flip = GlassSet::only(running) | GlassSet::only(empty);
            self.push(Step { flip, wait: lag }, times - 1);
            let holder = if times % 2 == 1 { running } else { empty };
            self.push(Step { flip: GlassSet::only(holder), wait: lag }, 1);
        }
    }
}
