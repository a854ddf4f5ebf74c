//! IDA\* an iteration at a time, each large one looking ahead for a solution of the next.
//!
//! The answer is the first solution that the guide of the iteration before the last meets, and if
//! it meets none, that of plain IDA\*. Neither depends on the tables that the search has.

use puzzle_graph::{Outcome, Reason, Strategy};

use super::ration::Ration;
use super::{Answer, Solver};
use crate::solve::optimal::{Bounds, Guidance, Guide, Schedule, SearchResources};
use crate::{Error, Position};

pub(super) struct Iterations<'a> {
    pub(super) solver: &'a Solver,
    pub(super) start: &'a Position,
    pub(super) schedule: Schedule,
    pub(super) resources: &'a SearchResources,
    pub(super) ration: &'a Ration,
}

impl Iterations<'_> {
    /// It may stop to wait for what a guide needs.
    pub(super) fn run(&self, answer: &mut Answer) -> Result<(), Error> {
        let Schedule { first, step } = self.schedule;
        loop {
            let least = self.schedule.round_up(answer.lower_bound as u32);
            (answer.lower_bound, answer.gave_up) = (least.into(), None);
            if least < first {
                self.plainly(answer, first - 1)?;
            } else {
                // Strong tables can leap a bound whose guide must still look ahead.
                let has_leapt = least > first && answer.progress.looked_for < least;
                self.iterate(answer, if has_leapt { least - step } else { least })?;
            }
            if answer.gave_up != Some(Reason::MaxCost) {
                return Ok(());
            }
        }
    }

    /// Gives up with [`Reason::MaxCost`] if the next iteration must follow.
    fn iterate(&self, answer: &mut Answer, bound: u32) -> Result<(), Error> {
        let Self { solver, start, schedule, resources, ration } = *self;
        let guidance = answer.spend(ration, |left| {
            solver.engine.guidance(start, bound, schedule, &resources.guides, left)
        });
        match guidance {
            Err(reason) => answer.gave_up = Some(reason),
            Ok(Guidance::Needs(need)) => answer.progress.needs = Some(need),
            Ok(Guidance::Ahead(guide)) => self.look_ahead(answer, bound, &guide)?,
            Ok(Guidance::Plain) => {
                answer.progress.looked_for = bound + schedule.step;
                self.plainly(answer, bound)?;
            }
        }
        Ok(())
    }

    fn look_ahead(&self, answer: &mut Answer, bound: u32, guide: &Guide) -> Result<(), Error> {
        let most = bound + self.schedule.step;
        // Once there is a solution, better tables are quicker to prove that none is shorter.
        let hands_over = self.resources.outrank(&guide.resources);
        let least = if hands_over { most } else { answer.lower_bound as u32 };
        let bounds = Bounds { least, most, look_ahead: Some(guide.look_ahead) };
        let report = answer.spend(self.ration, |left| {
            self.solver.engine.search(self.start, Strategy::Ida, bounds, &guide.resources, left)
        })?;
        answer.gave_up = report.cut_off();
        let Outcome::Found(path) = report.into_outcome() else {
            if answer.gave_up == Some(Reason::MaxCost) {
                (answer.lower_bound, answer.progress.looked_for) = (most.into(), most);
            }
            return Ok(());
        };
        let moves = path.into_moves();
        let length = moves.len() as u64;
        if answer.moves.as_ref().is_none_or(|known| moves.len() <= known.len()) {
            answer.moves = Some(moves);
        }
        if hands_over && length > answer.lower_bound {
            self.plainly(answer, bound)?;
            answer.gave_up.take_if(|&mut reason| reason == Reason::MaxCost);
        } else if answer.gave_up.is_none() {
            answer.lower_bound = length;
        }
        Ok(())
    }

    fn plainly(&self, answer: &mut Answer, bound: u32) -> Result<(), Error> {
        self.solver.search_to(self.start, answer, Strategy::Ida, bound, self.resources, self.ration)
    }
}
