use gray_nary::rings::{self, Position};
use puzzle_graph::{Consistent, EstimateFn};
use puzzle_strategies::Guided;

use super::records::{Record, Records, check_count};
use crate::error::within;
use crate::random::Random;
use crate::{Answer, Domain, Error, Run, Runner, SearchStrategy};

/// Take all the Chinese rings off their bar.
///
/// The positions form one path, and the estimate is the exact distance along it. So this domain
/// shows what a strategy spends on a very long solution, with next to no choices.
///
/// ```
/// use puzzle_lab::{Algorithm, Experiment, domains::Rings};
///
/// let domain = Rings::new(7)?;
/// let experiment = Experiment::numbered(&domain, domain.read("1111111")?);
/// let results = experiment.strategy("fringe".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(85.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rings {
    puzzle: rings::Rings,
    is_informed: bool,
}

impl Rings {
    /// The puzzle with so many rings.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn new(count: usize) -> Result<Self, Error> {
        let count = within("the number of rings", count, 1, rings::Rings::MAX)?;
        Ok(Self { puzzle: rings::Rings::new(count).map_err(Error::puzzle)?, is_informed: true })
    }

    /// The same without an estimate.
    #[must_use]
    pub fn blind(self) -> Self {
        Self { is_informed: false, ..self }
    }

    /// Uniformly random positions.
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Position> + use<> {
        let count = self.puzzle.rings();
        let draw = move |random: &mut Random| (0..count).map(|_| random.below(2) as u64).collect();
        Random::stream(seed, draw).filter_map(|digits: Vec<_>| position(&digits).ok())
    }

    /// Reads a position from each line, with a 1 for each ring on the bar.
    ///
    /// # Errors
    /// [`Error::Line`] for the first that is none, or [`Error::Empty`].
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Position)>, Error> {
        Records::parse(text, Record::digits)?.read(self.puzzle.rings(), position)
    }

    /// The number of rings in a file's positions.
    ///
    /// # Errors
    /// If it has no instance, or [`Error::AmbiguousSize`].
    pub fn size_in(text: &str) -> Result<usize, Error> {
        Records::parse(text, Record::digits)?.size(position)
    }
}

fn position(digits: &[u64]) -> Result<Position, Error> {
    let letter = |&digit: &u64| match digit {
        0 => Ok('0'),
        1 => Ok('1'),
        _ => Err(Error::InvalidInstance(format!("a ring is 0 or 1, not {digit}"))),
    };
    digits.iter().map(letter).collect::<Result<String, _>>()?.parse().map_err(Error::puzzle)
}

impl Domain for Rings {
    type Instance = Position;

    fn name(&self) -> String {
        let heuristic = if self.is_informed { "distance" } else { "none" };
        format!("rings, size {}, heuristic {heuristic}", self.puzzle)
    }

    fn run(&self, start: &Position, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        check_count(start.puzzle().rings(), self.puzzle.rings(), "rings")?;
        let is_informed = self.is_informed;
        runner.run_to(&self.puzzle, *start, self.puzzle.all_off(), |target| {
            let target = target.distance();
            let moves =
                move |at: &Position| if is_informed { at.distance().abs_diff(target) } else { 0 };
            let guess = move |at: &Position| moves(at) as f64;
            Guided {
                heuristic: Consistent(EstimateFn(moves)),
                distance_to_go: guess,
                best_guess: guess,
            }
        })
    }

    fn describe(&self, start: &Position) -> String {
        start.to_string()
    }

    fn answer(&self, start: &Position) -> Option<Answer> {
        Some(Answer::new(start.distance() as f64))
    }
}
