use cross_crown::{Angle, Position, Puzzle};
use puzzle_graph::Heuristic;
use xxhash_rust::xxh3::xxh3_64;

use super::records::{self, Record, Records};
use crate::random::Random;
use crate::{Domain, Error, Run, Runner, SearchStrategy};

/// Bring every screw of a Cross & Crown puzzle to its outermost level.
///
/// The estimate is [`Puzzle::estimate`]: the moves that would remain if no screw blocked another.
///
/// ```
/// use puzzle_lab::{Algorithm, Experiment, domains::Crown};
///
/// let table = cross_crown::Table::named("cross-crown")?;
/// let domain = Crown::new(table.clone());
/// let results = Experiment::new(&domain, [table.start()]).strategy("bae".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(624.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Crown {
    puzzle: Puzzle,
    is_informed: bool,
}

impl Crown {
    /// The domain of a table, or of a loose copy of one.
    pub fn new(puzzle: impl Into<Puzzle>) -> Self {
        Self { puzzle: puzzle.into(), is_informed: true }
    }

    /// The same without an estimate.
    #[must_use]
    pub fn blind(self) -> Self {
        Self { is_informed: false, ..self }
    }

    /// Random positions. For a table of either family they are uniform and solvable. For another,
    /// a screw stays outermost if its level would leave the cross nowhere to stand, and the
    /// position may still have no solution.
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Position> {
        let table = self.puzzle.table();
        Random::stream(seed, |random| {
            (0..table.screw_count()).fold(table.goal(), |position, screw| {
                let mut levels = position.levels().to_vec();
                levels[screw] = random.below(usize::from(table.goal().levels()[screw]) + 1) as u16;
                let drawn = levels.into_iter().collect();
                if self.puzzle.range(&drawn).is_ok() { drawn } else { position }
            })
        })
    }

    /// Reads a position from each line: the screws' levels from 0, with the last screw first.
    ///
    /// # Errors
    /// [`Error::Line`] for the first that is none, or [`Error::Empty`].
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Position)>, Error> {
        let table = self.puzzle.table();
        let spelling = if table.level_count() <= 10 { Record::digits } else { Record::apart };
        Records::parse(text, spelling)?.read(table.screw_count(), |levels| {
            let position = table.position(&records::write(levels)).map_err(Error::puzzle)?;
            self.puzzle.range(&position).map_err(Error::puzzle)?;
            Ok(position)
        })
    }
}

impl Domain for Crown {
    type Instance = Position;

    fn name(&self) -> String {
        let (table, slack) = (self.puzzle.table(), self.puzzle.slack());
        let arcs = table.screws().flat_map(|screw| table.slot(screw));
        let angles = records::write(arcs.flat_map(|arc| [arc.low(), arc.high()]));
        let is_even = table.level_counts().all(|count| count == table.level_count());
        let levels =
            records::write(table.level_counts().rev().take(if is_even { 1 } else { usize::MAX }));
        format!(
            "crown, {} screws, {} levels, table {:08x}, {}heuristic {}",
            table.screw_count(),
            levels.replace(' ', "-"),
            xxh3_64(angles.as_bytes()) as u32,
            if slack == Angle::ZERO { String::new() } else { format!("slack {slack}, ") },
            if self.is_informed { "distance" } else { "none" },
        )
    }

    fn run(&self, start: &Position, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        self.puzzle.range(start).map_err(Error::puzzle)?;
        runner.run_to(&self.puzzle, start.clone(), self.puzzle.table().goal(), |target| {
            let levels = if self.is_informed { target.levels().to_vec() } else { Vec::new() };
            Offsets(levels)
        })
    }

    fn describe(&self, start: &Position) -> String {
        records::write(start.levels().iter().rev())
    }

    fn is_unsolvable(&self, _: &Position) -> bool {
        self.puzzle.range(&self.puzzle.table().goal()).is_err()
    }
}

/// How far the screws are from these levels.
struct Offsets(Vec<u16>);

impl Heuristic<Puzzle> for Offsets {
    type Memo = u64;

    #[inline]
    fn start(&self, at: &Position) -> u64 {
        at.levels().iter().zip(&self.0).map(|(a, &b)| u64::from(a.abs_diff(b))).sum()
    }

    #[inline]
    fn value(&self, &moves: &u64) -> Option<u64> {
        Some(moves)
    }

    fn is_consistent(&self) -> bool {
        true
    }

    fn distance_to_go(&self, &moves: &u64, _: &Position) -> Option<f64> {
        Some(moves as f64)
    }

    /// Each move may have to wait for one of every other screw that is not home.
    fn best_guess(&self, &moves: &u64, at: &Position) -> Option<f64> {
        Some(moves as f64 * at.levels().iter().zip(&self.0).filter(|(a, b)| a != b).count() as f64)
    }
}
