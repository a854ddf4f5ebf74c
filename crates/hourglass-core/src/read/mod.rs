//! Plans that users bring. [`instruction`] reads the words, and [`player`] follows them.

mod instruction;
#[cfg(feature = "json")]
mod json;
mod player;

use instruction::Instruction;
use player::{Halt, Player, Waits};

use crate::fault::{PlanFault, excerpt};
use crate::{Error, Plan, Puzzle};

impl Puzzle {
    /// The most bytes of text that [`Puzzle::read_plan`] takes.
    pub const MAX_PLAN_BYTES: usize = 16 << 20;

    /// Reads a plan and verifies it, in linear time.
    ///
    /// Each line of the `text`, or part before a `;`, tells what to do when the next glass runs
    /// out: the capacities or letters of the glasses to turn, `wait`, `start` or `stop`. With `at 8`
    /// or `when the 4 runs out` it waits for that moment. A [`Plan`] of up to 200 steps reads back
    /// as it prints. With the feature `json`, so does a list such as
    /// `[{"start": true}, {"flip": [1, 2], "wait": 4}]`, whose glasses count from 1.
    ///
    /// A bare `wait` after a turn may be that turn's own wait, or one more. The reading that
    /// measures the target counts.
    ///
    /// ```
    /// let puzzle = hourglass_core::Puzzle::new(&[4, 7], 9)?;
    /// let plan = puzzle.read_plan("4 7; 4; 7; 7")?;
    /// assert_eq!(plan, puzzle.read_plan("turn both; turn the 4; at 7 turn 7; at 8 turn 7")?);
    /// let fault = puzzle.read_plan("4 7; 4; 7").unwrap_err();
    /// assert_eq!(fault.to_string(), "the plan measures 8, not 9");
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::UnreadablePlan`] for a fault of the text. For one of the plan,
    /// [`Error::MissedMoment`], or as for [`Puzzle::verify`].
    pub fn read_plan(&self, text: &str) -> Result<Plan, Error> {
        if text.len() > Self::MAX_PLAN_BYTES {
            return Err(of_whole_text(PlanFault::TooLong(Self::MAX_PLAN_BYTES)));
        }
        let text = text.trim_start_matches('\u{feff}');
        #[cfg(feature = "json")]
        if text.trim_start().starts_with(['[', '{']) {
            return self.plan_from(&json::moves(self.glasses(), text)?);
        }
        // A text that is no plan gets no verdict, even if its first steps break a rule.
        let (mut turns, mut bare_waits, mut after_turn) = (0, 0, false);
        for_each_instruction(text, |instruction| {
            bare_waits += usize::from(after_turn && instruction.is_bare_wait());
            after_turn = instruction.turns() && !instruction.waits;
            turns += usize::from(after_turn);
            Ok(())
        })?;
        let play = |waits| {
            let mut player = Player::new(self.glasses(), waits);
            for_each_instruction(text, |instruction| player.follow(instruction))?;
            self.plan_from(&player.finish()?)
        };
        if bare_waits == 0 {
            return play(Waits::OneMore);
        }
        match (play(Waits::OfTheTurn), play(Waits::OneMore)) {
            (Ok(own), Ok(more)) if own != more => {
                Err(of_whole_text(PlanFault::AmbiguousWaits([own.steps(), more.steps()])))
            }
            (Ok(plan), _) | (_, Ok(plan)) => Ok(plan),
            // A "no" needs both readings to break a rule.
            (Err(error @ Error::UnreadablePlan { .. }), _)
            | (_, Err(error @ Error::UnreadablePlan { .. })) => Err(error),
            (own, more) => {
                if 2 * bare_waits > turns {
                    own
                } else {
                    more
                }
            }
        }
    }
}

fn of_whole_text(fault: PlanFault) -> Error {
    Error::UnreadablePlan { line: None, text: String::new(), fault }
}

/// Passes over comments, a title that ends in a colon, and prose after the stop.
fn for_each_instruction(
    text: &str,
    mut visit: impl FnMut(&Instruction) -> Result<(), Halt>,
) -> Result<(), Error> {
    let (mut begun, mut stopped) = (false, false);
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        for text in text.split('#').next().unwrap_or_default().split(';') {
            let may_be_title = !begun && text.trim_end().ends_with(':');
            let result = match Instruction::read(text) {
                Err(_) if stopped || may_be_title => Ok(()),
                Err(fault) => Err(fault.into()),
                Ok(None) => Ok(()),
                Ok(Some(instruction)) if may_be_title && instruction.is_only_names() => Ok(()),
                Ok(Some(_)) if stopped => Err(PlanFault::PastTheStop.into()),
                Ok(Some(instruction)) => {
                    (begun, stopped) = (true, instruction.stops);
                    visit(&instruction)
                }
            };
            result.map_err(|halt| match halt {
                Halt::Unreadable(fault) => {
                    Error::UnreadablePlan { line: Some(line), text: excerpt(text), fault }
                }
                Halt::MissedMoment { time, is_named } => {
                    Error::MissedMoment { line, text: excerpt(text), time, is_named }
                }
                Halt::Rule(error) => error,
            })?;
        }
    }
    if begun { Ok(()) } else { Err(of_whole_text(PlanFault::Empty)) }
}
