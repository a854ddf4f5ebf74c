use crate::{Duration, Error, Glasses, MAX_TICKS, Move, Plan, Simulator, Step, Unit};

/// A question: can these glasses measure this time, and how?
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    glasses: Glasses,
    target: u64,
    preparation: bool,
}

impl Puzzle {
    /// Glasses of whole `capacities`, to measure a whole `target` without preparation.
    ///
    /// ```
    /// use hourglass_core::Puzzle;
    ///
    /// let puzzle = Puzzle::new(&[4, 7], 1)?.with_preparation(true);
    /// assert_eq!((puzzle.glasses().gcd(), puzzle.target()), (1, 1));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GlassCount`], [`Error::ZeroCapacity`] or [`Error::Overflow`].
    pub fn new(capacities: &[u64], target: u64) -> Result<Self, Error> {
        Self::from_ticks(Glasses::new(capacities)?, target)
    }

    /// Rational capacities and target, without preparation. The [`Unit`] is one over their least
    /// common denominator.
    ///
    /// ```
    /// let puzzle = hourglass_core::Puzzle::from_durations(&["2.5".parse()?], "4/3".parse()?)?;
    /// assert_eq!((puzzle.glasses().capacities(), puzzle.target()), (&[15][..], 8));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Puzzle::new`].
    pub fn from_durations(capacities: &[Duration], target: Duration) -> Result<Self, Error> {
        let unit = Unit::common(capacities.iter().chain([&target]))?;
        Self::from_ticks(Glasses::in_unit(capacities, unit)?, unit.ticks(target)?)
    }

    /// [`Puzzle::from_durations`] for glasses at hand. The target may call for a finer [`Unit`].
    ///
    /// # Errors
    /// [`Error::Overflow`].
    pub fn from_glasses(glasses: &Glasses, target: Duration) -> Result<Self, Error> {
        Self::from_durations(&glasses.durations().collect::<Vec<_>>(), target)
    }

    fn from_ticks(glasses: Glasses, target: u64) -> Result<Self, Error> {
        if target > MAX_TICKS {
            return Err(Error::Overflow);
        }
        Ok(Self { glasses, target, preparation: false })
    }

    /// Sets whether steps may come before the measured interval starts.
    #[must_use]
    pub fn with_preparation(self, allowed: bool) -> Self {
        Self { preparation: allowed, ..self }
    }

    /// The glasses.
    pub fn glasses(&self) -> &Glasses {
        &self.glasses
    }

    /// The time to measure, in ticks.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// Whether steps may come before the measured interval starts.
    pub fn allows_preparation(&self) -> bool {
        self.preparation
    }

    /// Replays `moves`, in linear time, and returns the simulator as they leave it. Without a
    /// [`Move::Start`] the measurement starts at time 0.
    ///
    /// ```
    /// use hourglass_core::{GlassSet, Move, Puzzle, Step};
    ///
    /// let run = Move::Step(Step { flip: GlassSet::new([0])?, wait: 4 });
    /// assert_eq!(Puzzle::new(&[4, 7], 8)?.verify([run, run])?.flips(), 2);
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first broken rule: an error of [`Simulator::step`], [`Error::WrongWait`],
    /// [`Error::StartedTwice`], [`Error::LateStart`] or [`Error::WrongLength`].
    pub fn verify(&self, moves: impl IntoIterator<Item = Move>) -> Result<Simulator, Error> {
        let mut table = Simulator::new(&self.glasses);
        let (mut start, unit) = (None, self.glasses.unit());
        for next in moves {
            match next {
                Move::Start if start.is_some() => return Err(Error::StartedTwice),
                Move::Start if table.steps() > 0 && !self.preparation => {
                    return Err(Error::LateStart);
                }
                Move::Start => start = Some(table.elapsed()),
                Move::Step(Step { flip, wait: claimed }) => {
                    let actual = table.step(flip)?;
                    if claimed != actual {
                        return Err(Error::WrongWait {
                            step: table.steps(),
                            claimed,
                            actual,
                            unit,
                        });
                    }
                }
            }
        }
        let measured = table.elapsed() - start.unwrap_or(0);
        if measured != self.target.into() {
            return Err(Error::WrongLength { measured, target: self.target, unit });
        }
        Ok(table)
    }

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
}
