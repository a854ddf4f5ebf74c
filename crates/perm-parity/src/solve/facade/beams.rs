//! IDA\* an iteration at a time, with a beam before each.

use puzzle_graph::{Reason, Strategy};

use super::ration::Ration;
use super::{Answer, Solver};
use crate::solve::optimal::{SearchResources, Shortcut};
use crate::{Error, Position};

impl Solver {
    /// Bounds from `first` on get a beam. It may stop to wait for a beam's tables.
    pub(super) fn search_with_beams(
        &self,
        start: &Position,
        answer: &mut Answer,
        first: u32,
        resources: &SearchResources,
        ration: &Ration,
    ) -> Result<(), Error> {
        loop {
            let bound = answer.lower_bound as u32;
            answer.gave_up = None;
            if bound >= first && answer.progress.beamed != Some(bound) {
                let guides = &resources.guides;
                match answer
                    .spend(ration, |left| self.engine.shortcut(start, bound as usize, guides, left))
                {
                    Ok(Shortcut::Missed) => answer.progress.beamed = Some(bound),
                    Ok(Shortcut::Found(moves)) => break answer.moves = Some(moves),
                    Ok(Shortcut::Needs(tier)) => break answer.progress.needs = Some(tier),
                    Err(reason) => break answer.gave_up = Some(reason),
                }
            }
            self.search_to(start, answer, Strategy::Ida, bound.max(first - 1), resources, ration)?;
            if answer.gave_up != Some(Reason::MaxCost) {
                break;
            }
        }
        Ok(())
    }
}
