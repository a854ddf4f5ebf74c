//! Follows instructions on a simulator, to learn the waits that they leave out.

use super::instruction::{Instruction, Name, Pronoun};
use crate::fault::PlanFault;
use crate::{Duration, Error, GlassSet, Glasses, Move, Simulator, Step, Unit};

/// What is wrong with one instruction.
pub(super) enum Halt {
    Unreadable(PlanFault),
    MissedMoment { time: Option<Duration>, is_named: bool },
    Rule(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Rule(error)
    }
}

impl From<PlanFault> for Halt {
    fn from(fault: PlanFault) -> Self {
        Self::Unreadable(fault)
    }
}

/// What a bare `wait` after a turn is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waits {
    OfTheTurn,
    OneMore,
}

/// The step that has begun.
#[derive(Clone, Copy, Default)]
struct Pending {
    flip: GlassSet,
    /// Whether its wait has been spoken of, and with what length.
    waits: bool,
    wait: Option<Duration>,
}

pub(super) struct Player<'a> {
    glasses: &'a Glasses,
    waits: Waits,
    table: Simulator,
    moves: Vec<Move>,
    pending: Option<Pending>,
}

impl<'a> Player<'a> {
    pub(super) fn new(glasses: &'a Glasses, waits: Waits) -> Self {
        Self { glasses, waits, table: Simulator::new(glasses), moves: Vec::new(), pending: None }
    }

    pub(super) fn finish(mut self) -> Result<Vec<Move>, Error> {
        self.finish_step().map(|()| self.moves)
    }

    pub(super) fn follow(&mut self, instruction: &Instruction) -> Result<(), Halt> {
        let all = GlassSet::new(0..self.glasses.capacities().len())?;
        // In "turn 7; wait 7" the wait is that of the turn.
        if let Some(pending) = self.pending.as_mut().filter(|_| instruction.is_lone_wait())
            && match self.waits {
                Waits::OfTheTurn => !pending.waits,
                Waits::OneMore => pending.wait.is_none() && instruction.wait.is_some(),
            }
        {
            (pending.waits, pending.wait) = (true, instruction.wait);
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
            Some(_) => return Err(PlanFault::NoGlass.into()),
        };
        if instruction.is_step() {
            let earlier = self.pending.unwrap_or_default().flip;
            let named = self.find(&instruction.turned, all - unnamed - earlier)?;
            let &Instruction { waits, wait, .. } = instruction;
            self.pending = Some(Pending { flip: earlier | unnamed | named, waits, wait });
        }
        Ok(())
    }

    fn finish_step(&mut self) -> Result<(), Error> {
        let Some(Pending { flip, wait: stated, .. }) = self.pending.take() else { return Ok(()) };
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
    fn wait_for(&mut self, instruction: &Instruction, all: GlassSet) -> Result<GlassSet, Halt> {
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
                _ => return Err(Halt::MissedMoment { time: *time, is_named: !names.is_empty() }),
            }
            self.pending.get_or_insert_default();
            self.finish_step()?;
        }
    }

    /// Gives each name a glass of its own from `among`.
    fn find(&self, names: &[Name], among: GlassSet) -> Result<GlassSet, Halt> {
        let (exact, vague): (Vec<&Name>, Vec<_>) = names.iter().partition(|name| name.is_exact());
        let (mut found, mut exactly_named) = (GlassSet::EMPTY, GlassSet::EMPTY);
        for name in exact.into_iter().chain(vague) {
            let glass = self.candidates(name, among - found)?.indices().next();
            found = found
                | GlassSet::only(glass.ok_or_else(|| PlanFault::NamedTwice(name.to_string()))?);
            if name.is_exact() {
                exactly_named = found;
            }
        }
        // Of equal glasses any will do, as long as they hold the same sand.
        let sand = |glass: usize| self.table.remaining()[glass];
        for name in names {
            let &Name::Size(size, None) = name else { continue };
            let equals = self.candidates(name, among - exactly_named)?;
            let differ = |a| equals.indices().any(|b| sand(a) != sand(b));
            if !(equals - found).is_empty() && equals.indices().any(differ) {
                return Err(PlanFault::WhichGlass(size).into());
            }
        }
        Ok(found)
    }

    /// The glasses in `among` that a name fits. It must fit some glass.
    fn candidates(&self, name: &Name, among: GlassSet) -> Result<GlassSet, Halt> {
        let (size, place) = match *name {
            Name::Size(size, ordinal) => (Some(size), ordinal),
            Name::Letter(index) => (None, Some(index)),
        };
        let all = self.glasses.durations().enumerate();
        let equals = all.filter(|&(_, capacity)| size.is_none_or(|size| size == capacity));
        let fitting = equals.enumerate().filter(|&(at, _)| place.is_none_or(|place| place == at));
        let fitting = GlassSet::new(fitting.map(|(_, (glass, _))| glass))?;
        if fitting.is_empty() {
            return Err(PlanFault::NoSuchGlass(name.to_string()).into());
        }
        Ok(fitting & among)
    }
}
