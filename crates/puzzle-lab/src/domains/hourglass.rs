use hourglass_core::{Objective, Puzzle, State, StateSpace};
use puzzle_graph::{Consistent, EstimateFn, Limits};
use puzzle_strategies::Guided;

use super::records::{self, Record, Records, check_count};
use crate::error::within;
use crate::random::Random;
use crate::{Domain, Error, Run, Runner, SearchStrategy};

/// Measure a time with hourglasses, by the plan that is best at an [`Objective`].
///
/// The estimate is [`StateSpace::estimate`]. Many states are goals and moves are one-way, so
/// bidirectional strategies do not apply.
///
/// ```
/// use hourglass_core::Objective;
/// use puzzle_lab::{Algorithm, Experiment, domains::Hourglass};
///
/// let domain = Hourglass::new(2, Objective::Steps)?;
/// let experiment = Experiment::numbered(&domain, domain.read("4 7 9")?);
/// let results = experiment.strategy("astar".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hourglass {
    glasses: usize,
    objective: Objective,
    preparation: bool,
    is_informed: bool,
}

impl Hourglass {
    /// The most glasses. A state has up to 2ⁿ moves for n of them.
    pub const MAX: usize = 8;

    /// The greatest capacity that [`Hourglass::seeded`] can be asked for.
    pub const MAX_CAPACITY: usize = 1000;

    /// Puzzles with so many glasses.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn new(glasses: usize, objective: Objective) -> Result<Self, Error> {
        let glasses = within("the number of glasses", glasses, 1, Self::MAX)?;
        Ok(Self { glasses, objective, preparation: false, is_informed: true })
    }

    /// Sets whether the puzzles that are seeded or read allow steps before the measured interval.
    #[must_use]
    pub fn with_preparation(self, allowed: bool) -> Self {
        Self { preparation: allowed, ..self }
    }

    /// The same without an estimate.
    #[must_use]
    pub fn blind(self) -> Self {
        Self { is_informed: false, ..self }
    }

    /// Random puzzles that can be measured: different capacities from 2 to `largest`, and a target
    /// from `largest` to four times that.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for `largest`.
    pub fn seeded(
        &self,
        largest: usize,
        seed: u64,
    ) -> Result<impl Iterator<Item = Puzzle> + use<>, Error> {
        let largest =
            within("the largest capacity", largest, self.glasses + 1, Self::MAX_CAPACITY)?;
        let this = *self;
        let drawn = Random::stream(seed, move |random| {
            let mut numbers: Vec<_> = (2..=largest as u64).collect();
            random.shuffle(&mut numbers);
            numbers.truncate(this.glasses);
            numbers.sort_unstable();
            numbers.push((largest + random.below(3 * largest + 1)) as u64);
            this.puzzle(&numbers)
        });
        Ok(drawn.flatten().filter(|puzzle| is_measurable(puzzle, &Limits::new()) == Some(true)))
    }

    /// Reads a puzzle from each line: the capacities and then the target, as whole numbers.
    ///
    /// # Errors
    /// [`Error::Line`] for the first that is none, or [`Error::Empty`].
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Puzzle)>, Error> {
        Records::parse(text, Record::apart)?.read(self.glasses + 1, |numbers| self.puzzle(numbers))
    }

    /// The number of glasses in a file's riddles.
    ///
    /// # Errors
    /// If it has no instance, or [`Error::AmbiguousSize`] where the first number may be an index.
    pub fn size_in(text: &str) -> Result<usize, Error> {
        match Records::parse(text, Record::apart)?.size(|_| Ok(())) {
            Err(Error::AmbiguousSize { size }) => Err(Error::AmbiguousSize { size: size - 1 }),
            numbers => Ok(numbers?.saturating_sub(1)),
        }
    }

    fn puzzle(self, numbers: &[u64]) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::new(&numbers[..self.glasses], numbers[self.glasses]);
        Ok(puzzle.map_err(Error::puzzle)?.with_preparation(self.preparation))
    }

    fn run_in<const N: usize>(
        self,
        puzzle: &Puzzle,
        runner: Runner<'_, impl SearchStrategy>,
    ) -> Result<Run, Error> {
        let space = StateSpace::<N>::new(puzzle, self.objective).map_err(Error::puzzle)?;
        let steps = StateSpace::<N>::new(puzzle, Objective::Steps).map_err(Error::puzzle)?;
        let by = |space: &StateSpace<N>, state: &State<N>| {
            if self.is_informed { space.estimate(state) } else { 0 }
        };
        // The estimate of time is exact. The others leave out the runs of the smaller glasses.
        let more = if self.objective == Objective::Time { 0.0 } else { (self.glasses - 1) as f64 };
        let heuristic = Guided {
            heuristic: Consistent(EstimateFn(|state: &State<N>| by(&space, state))),
            distance_to_go: |state: &State<N>| by(&steps, state) as f64,
            best_guess: |state: &State<N>| match by(&space, state) {
                0 => 0.0,
                estimate => estimate as f64 + more,
            },
        };
        runner.run(&space, space.start(), |state| space.is_goal(state), &heuristic)
    }
}

fn is_measurable(puzzle: &Puzzle, limits: &Limits) -> Option<bool> {
    Some(puzzle.check(limits).ok()?.is_measurable())
}

impl Domain for Hourglass {
    type Instance = Puzzle;

    fn name(&self) -> String {
        format!(
            "hourglass, {} glasses, minimize {}, {}heuristic {}",
            self.glasses,
            self.objective,
            if self.preparation { "prepare, " } else { "" },
            if self.is_informed { "runs" } else { "none" },
        )
    }

    fn run(&self, puzzle: &Puzzle, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        check_count(puzzle.glasses().capacities().len(), self.glasses, "glasses")?;
        match self.glasses {
            ..=4 => self.run_in::<4>(puzzle, runner),
            _ => self.run_in::<{ Self::MAX }>(puzzle, runner),
        }
    }

    fn describe(&self, puzzle: &Puzzle) -> String {
        let line = records::write(puzzle.glasses().capacities().iter().chain([&puzzle.target()]));
        match (puzzle.allows_preparation(), self.preparation) {
            (true, false) => format!("{line} # with preparation"),
            (false, true) => format!("{line} # without preparation"),
            _ => line,
        }
    }

    /// Only arithmetic is tried. The space is finite, so the strategies can prove the rest.
    fn is_unsolvable(&self, puzzle: &Puzzle) -> bool {
        is_measurable(puzzle, &Limits::new().max_nodes(0)) == Some(false)
    }
}
