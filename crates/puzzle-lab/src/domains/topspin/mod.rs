//! The `TopSpin` puzzle.

mod group;
mod space;
mod table;

use std::fmt;

use puzzle_graph::Limits;

use self::group::Group;
use self::space::{Reversals, Ring};
use self::table::PatternTable;
use super::{ordering, records};
use crate::error::within;
use crate::random::Random;
use crate::{Domain, Error, Run, Runner, SearchStrategy};

/// Sort a ring of tokens by reversing any `flip` neighbours, at a cost of 1 a move.
///
/// An instance has the tokens 1 to N round the ring, and the goal is any rotation of ascending. The
/// estimate is a table of the moves that bring a *pattern* of consecutive tokens into order. The
/// one table serves every such run of tokens, and the greatest entry counts. Depth-first
/// strategies try only one order of two moves that share no token.
///
/// ```
/// use puzzle_lab::{Algorithm, Experiment, domains::TopSpin};
///
/// let domain = TopSpin::new(8, 4)?;
/// let experiment = Experiment::numbered(&domain, domain.read("4 3 2 1 5 6 7 8")?);
/// let results = experiment.strategy("ida".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(1.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TopSpin {
    space: Reversals,
    solvable: Group,
    table: PatternTable,
}

impl TopSpin {
    /// The most tokens.
    pub const MAX: usize = 32;

    /// The puzzle with the table of [`TopSpin::default_pattern`].
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn new(size: usize, flip: usize) -> Result<Self, Error> {
        Self::with_pattern(size, flip, Self::default_pattern(size), &Limits::new())
    }

    /// The puzzle with a table for `pattern` tokens, of `size`^(`pattern` − 1) bytes. With a pattern
    /// of 0 there is no estimate.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], or [`Error::Search`] if the limits do not allow the table.
    pub fn with_pattern(
        size: usize,
        flip: usize,
        pattern: usize,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let size = within("the number of tokens", size, 2, Self::MAX)?;
        let space = Reversals { size, flip: within("the flip", flip, 2, size)? };
        let table = PatternTable::new(space, within("the pattern", pattern, 0, size)?, limits)?;
        Ok(Self { space, solvable: Group::new(size, space.generators()), table })
    }

    /// Half of the tokens, or as many as keep the table within 4 MiB.
    pub fn default_pattern(size: usize) -> usize {
        let size = size.max(2);
        size.div_ceil(2).min((1_usize << 22).ilog(size) as usize + 1)
    }

    /// The number of tokens in a file's rings.
    ///
    /// # Errors
    /// [`Error::AmbiguousSize`] if each line's first number may or may not be an index; or as for
    /// reading them.
    pub fn size_in(text: &str) -> Result<usize, Error> {
        ordering::size_in(text)
    }

    /// Rings that are uniformly random among the solvable ones.
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> {
        Random::stream(seed, |random| {
            let ring = self.solvable.random(random);
            ring[..self.space.size].iter().map(|token| token + 1).collect()
        })
    }

    /// Reads a ring from each line. A file may count from 0 throughout.
    ///
    /// # Errors
    /// [`Error::Line`] for the first that is none, or [`Error::Empty`].
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Vec<u8>)>, Error> {
        ordering::read(text, self.space.size)
    }

    fn ring(&self, tokens: &[u8]) -> Result<Ring, Error> {
        ordering::check(tokens, self.space.size)?;
        let ring = std::array::from_fn(|at| tokens.get(at).map_or(at as u8, |token| token - 1));
        Ok(self.space.turned(ring))
    }
}

impl Domain for TopSpin {
    type Instance = Vec<u8>;

    fn name(&self) -> String {
        let heuristic = match self.table.pattern() {
            0 => "none".into(),
            pattern => format!("tables of {pattern}"),
        };
        format!(
            "topspin, size {}, flip {}, heuristic {heuristic}",
            self.space.size, self.space.flip
        )
    }

    fn run(&self, tokens: &Vec<u8>, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        let runner = runner.holding(self.table.bytes());
        runner.run_to(&self.space, self.ring(tokens)?, space::SORTED, |target| {
            self.table.towards(target)
        })
    }

    fn describe(&self, tokens: &Vec<u8>) -> String {
        records::write(tokens)
    }

    fn is_unsolvable(&self, tokens: &Vec<u8>) -> bool {
        self.ring(tokens).is_ok_and(|ring| !self.solvable.contains(ring))
    }
}

impl fmt::Debug for TopSpin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TopSpin").field(&self.name()).finish()
    }
}
