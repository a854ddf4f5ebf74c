//! Plans that users bring.

use super::instruction::{Instruction, Name, Pronoun, excerpt};
use crate::{Duration, Error, GlassSet, Glasses, Move, Plan, Puzzle, Simulator, Step, Unit};

impl Puzzle {
    /// The most bytes of text that [`Puzzle::read_plan`] takes.
    pub const MAX_PLAN_BYTES: usize = 16 << 20;

    /// The plan of these moves, if they measure the target.
    ///
    /// # Errors
    /// As for [`Puzzle::verify`].
    pub fn plan_from(&self, moves: &[Move]) -> Result<Plan, Error> {
        let total_time = self.verify(moves.iter().copied())?.elapsed();
        let mut plan = Plan::new(self.glasses(), total_time - u128::from(self.target()));
        for next in moves {
            if let Move::Step(step) = *next {
                plan.push(step, 1);
            }
        }
        Ok(plan)
    }

    /// Reads a plan and verifies it, in linear time.
    ///
    /// Each line, or part before a `;`, tells what to do when the next glass runs out: the
    /// capacities of the glasses to turn, `wait`, `start` or `stop`. With `at 8` or `when the 4
    /// runs out` it waits for that moment. A [timeline](Plan::timeline) reads back as it prints.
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
            let problem = format!("a plan's text holds at most {} MiB", Self::MAX_PLAN_BYTES >> 20);
            return Err(Error::UnreadablePlan { line: 1, problem });
        }
        // A text that is no plan gets no verdict, even if its first steps break a rule.
        for_each_instruction(text, |_| Ok(()))?;
        let mut player = Player::new(self.glasses());
        for_each_instruction(text, |instruction| player.follow(instruction))?;
        player.finish_step()?;
        self.plan_from(&player.moves)
    }
}

/// What is wrong with one instruction.
enum Fault {
    Unreadable(String),
    MissedMoment(String),
    Rule(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Rule(error)
    }
}

impl Fault {
    fn at(self, line: usize, text: &str) -> Error {
        let quoted = |problem| format!("{:?}: {problem}", excerpt(text));
        match self {
            Self::Unreadable(problem) => Error::UnreadablePlan { line, problem: quoted(problem) },
            Self::MissedMoment(problem) => Error::MissedMoment { line, problem: quoted(problem) },
            Self::Rule(error) => error,
        }
    }
}

/// Passes over comments, a title that ends in a colon, and prose after the stop.
fn for_each_instruction(
    text: &str,
    mut visit: impl FnMut(&Instruction) -> Result<(), Fault>,
) -> Result<(), Error> {
    let (mut begun, mut stopped) = (false, false);
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        for text in text.split('#').next().unwrap_or_default().split(';') {
            let result = match Instruction::read(text) {
                Err(_) if stopped || !begun && text.trim_end().ends_with(':') => Ok(()),
                Err(problem) => Err(Fault::Unreadable(problem)),
                Ok(None) => Ok(()),
                Ok(Some(_)) if stopped => Err(Fault::Unreadable("it follows the stop".into())),
                Ok(Some(instruction)) => {
                    (begun, stopped) = (true, instruction.stops);
                    visit(&instruction)
                }
            };
            result.map_err(|fault| fault.at(line, text))?;
        }
    }
    let problem = "there is no instruction, such as \"turn 4 and 7\"".into();
    if begun { Ok(()) } else { Err(Error::UnreadablePlan { line: 1, problem }) }
}

/// Follows instructions on a simulator, to learn the waits that they leave out.
struct Player<'a> {
    glasses: &'a Glasses,
    table: Simulator,
    moves: Vec<Move>,
    /// The step that has begun: its glasses, and the wait that was stated for it.
    pending: Option<(GlassSet, Option<Duration>)>,
}

impl<'a> Player<'a> {
    fn new(glasses: &'a Glasses) -> Self {
        Self { glasses, table: Simulator::new(glasses), moves: Vec::new(), pending: None }
    }

    fn follow(&mut self, instruction: &Instruction) -> Result<(), Fault> {
        let all = GlassSet::new(0..self.glasses.capacities().len())?;
        if let Some((_, stated @ None)) = &mut self.pending
            && let Some(wait) = instruction.lone_wait()
        {
            // In "turn 7; wait 7" the wait is that of the turn.
            *stated = Some(wait);
            return Ok(());
        }
        if !instruction.time.is_some_and(|time| self.is_now(time)) {
            self.finish_step()?;
        }
        let ran_out = self.wait_for(instruction, all)?;
        if instruction.starts {
            self.moves.push(Move::Start);
        }
        let unnamed = match instruction.pronoun {
            None => GlassSet::EMPTY,
            Some(Pronoun::Them) if !ran_out.is_empty() => ran_out,
            Some(Pronoun::Both) if all.len() == 2 => all,
            Some(Pronoun::All) => all,
            Some(_) => return Err(Fault::Unreadable("name the glasses to turn".into())),
        };
        if instruction.is_step() {
            let earlier = self.pending.map_or(GlassSet::EMPTY, |(flip, _)| flip);
            let named = self.find(&instruction.turned, all - unnamed - earlier)?;
            self.pending = Some((earlier | unnamed | named, instruction.wait));
        }
        Ok(())
    }

    fn finish_step(&mut self) -> Result<(), Error> {
        let Some((flip, stated)) = self.pending.take() else { return Ok(()) };
        let wait = self.table.step(flip)?;
        let unit = self.glasses.unit();
        if let Some(stated) = stated.filter(|&stated| stated != unit.duration(wait)) {
            // The stated wait may be no whole number of the puzzle's ticks.
            let actual = unit.duration(wait);
            let unit = Unit::common([&stated, &actual])?;
            let (claimed, actual) = (unit.ticks(stated)?, unit.ticks(actual)?);
            return Err(Error::WrongWait { step: self.table.steps(), claimed, actual, unit });
        }
        self.moves.push(Move::Step(Step { flip, wait }));
        Ok(())
    }

    fn is_now(&self, time: Duration) -> bool {
        let ticks = u128::from(time.numerator()) * u128::from(self.glasses.unit().denominator());
        self.table.elapsed().checked_mul(time.denominator().into()) == Some(ticks)
    }

    /// Lets glasses run out until the instruction's moment, and gives those that it means by "them".
    fn wait_for(&mut self, instruction: &Instruction, all: GlassSet) -> Result<GlassSet, Fault> {
        let Instruction { time, ran_out: names, .. } = instruction;
        for name in names {
            self.candidates(name, all)?;
        }
        loop {
            let is_time = time.is_none_or(|time| self.is_now(time));
            match self.find(names, self.table.ran_out()) {
                Ok(named) if is_time && !named.is_empty() => return Ok(named),
                Ok(_) if is_time => return Ok(self.table.ran_out()),
                _ if self.table.remaining().iter().any(|&sand| sand > 0) => {}
                _ => {
                    let subject =
                        if names.is_empty() { "no glass runs" } else { "that does not run" };
                    let when = time.map_or("from here on".into(), |time| format!("at {time}"));
                    return Err(Fault::MissedMoment(format!("{subject} out {when}")));
                }
            }
            self.pending.get_or_insert((GlassSet::EMPTY, None));
            self.finish_step()?;
        }
    }

    /// Gives each name a glass of its own from `among`.
    fn find(&self, names: &[Name], among: GlassSet) -> Result<GlassSet, Fault> {
        let (exact, vague): (Vec<&Name>, Vec<_>) = names.iter().partition(|n| n.ordinal.is_some());
        let (mut found, mut exactly_named) = (GlassSet::EMPTY, GlassSet::EMPTY);
        for name in exact.into_iter().chain(vague) {
            let size = name.capacity;
            let glass =
                self.candidates(name, among - found)?.indices().next().ok_or_else(|| {
                    Fault::Unreadable(format!("the {size} is named twice: put \";\" between steps"))
                })?;
            found = found | GlassSet::only(glass);
            if name.ordinal.is_some() {
                exactly_named = found;
            }
        }
        // Of equal glasses any will do, as long as they hold the same sand.
        let sand = |glass: usize| self.table.remaining()[glass];
        for name in names.iter().filter(|name| name.ordinal.is_none()) {
            let equals = self.candidates(name, among - exactly_named)?;
            let differ = |a| equals.indices().any(|b| sand(a) != sand(b));
            if !(equals - found).is_empty() && equals.indices().any(differ) {
                let size = name.capacity;
                let problem = format!("say which {size} is meant, as in \"the second {size}\"");
                return Err(Fault::Unreadable(problem));
            }
        }
        Ok(found)
    }

    /// The glasses in `among` that a name fits. It must fit some glass.
    fn candidates(&self, name: &Name, among: GlassSet) -> Result<GlassSet, Fault> {
        let equals =
            self.glasses.durations().enumerate().filter(|&(_, size)| size == name.capacity);
        let fitting = equals.enumerate().filter(|&(at, _)| name.ordinal.is_none_or(|n| n == at));
        let fitting = GlassSet::new(fitting.map(|(_, (glass, _))| glass))?;
        if fitting.is_empty() {
            let problem = format!("there is no such glass among {}", self.glasses);
            return Err(Fault::Unreadable(problem));
        }
        Ok(fitting & among)
    }
}
