//! Sliding puzzles, on `perm-parity`'s packed spaces.

mod costs;
mod guided;
mod spaces;

use std::path::Path;
use std::sync::Arc;

use perm_parity::solve::space::{Packed, PackedHeap};
use perm_parity::solve::tables::{PatternDatabase, TableBuilder, TableEvent};
use perm_parity::{Goal, Position, Puzzle, Reader, Token};
use puzzle_graph::Limits;
use xxhash_rust::xxh3::xxh3_64;

pub use self::costs::Costs;
use super::records;
use crate::error::within;
use crate::{Domain, Error, Run, Runner, SearchStrategy};

/// Slide tokens to their places on any board.
///
/// The default estimate sums each token's distance to its place, times its cost: on a rectangle
/// that is the Manhattan distance. As in the papers, depth-first strategies skip only the move
/// straight back, where a `Solver` prunes more.
///
/// ```
/// use perm_parity::{Board, Goal, Puzzle};
/// use puzzle_lab::domains::{Costs, Slide};
/// use puzzle_lab::{Algorithm, Experiment};
///
/// let domain = Slide::new(Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?).costs(Costs::Heavy);
/// let experiment = Experiment::numbered(&domain, domain.read("1 2 3 4 5 6 0 7 8")?);
/// let results = experiment.strategy("ida".parse::<Algorithm>()?).run()?;
/// assert_eq!(results.rows()[0].cost(), Some(15.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slide {
    puzzle: Arc<Puzzle>,
    costs: Costs,
    estimate: Estimate,
    /// What has been said of tables that are yet to be made.
    builder: Option<Box<TableBuilder>>,
    partition: Option<String>,
}

#[derive(Clone, Debug)]
enum Estimate {
    None,
    Distance,
    Tables(Box<Tables>),
}

#[derive(Clone, Debug)]
struct Tables {
    name: String,
    to_goal: Arc<PatternDatabase>,
    /// For tables of the same size towards a start.
    builder: TableBuilder,
}

impl Slide {
    /// The most cells.
    pub const MAX: usize = PackedHeap::CELLS;

    /// The domain of a board and a goal, with unit costs.
    pub fn new(puzzle: impl Into<Arc<Puzzle>>) -> Self {
        Self {
            puzzle: puzzle.into(),
            costs: Costs::Unit,
            estimate: Estimate::Distance,
            builder: None,
            partition: None,
        }
    }

    /// Checks that the puzzle can be searched, so that an experiment need not fail row by row.
    ///
    /// # Errors
    /// Past [`Slide::MAX`] cells, or if the goal is not one position.
    pub fn check(&self) -> Result<(), Error> {
        if self.puzzle.is_partial() {
            return Err(Error::InvalidInstance("an experiment needs a goal without `?`".into()));
        }
        within("the number of cells", self.puzzle.board().cell_count(), 1, Self::MAX).map(drop)
    }

    /// Sets what moves cost.
    #[must_use]
    pub fn costs(self, costs: Costs) -> Self {
        Self { costs, ..self }
    }

    /// The same without an estimate.
    #[must_use]
    pub fn blind(self) -> Self {
        Self { estimate: Estimate::None, ..self }
    }

    /// Sets the `patterns` of tokens for [`Slide::with_tables`], in place of its own choice.
    ///
    /// ```
    /// use perm_parity::{Board, Goal, Puzzle};
    /// use puzzle_lab::{Domain, Limits, domains::Slide};
    ///
    /// let domain = Slide::new(Puzzle::with_goal(Board::rectangle(3, 3)?, Goal::Last)?)
    ///     .partition(&[[1, 2, 3, 4], [5, 6, 7, 8]])?
    ///     .with_tables(None, None, &Limits::new())?;
    /// assert!(domain.name().ends_with("heuristic tables 1,2,3,4/5,6,7,8"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`TableBuilder::partition`].
    pub fn partition(self, patterns: &[impl AsRef<[Token]>]) -> Result<Self, Error> {
        let builder = Some(self.builder().partition(patterns).map_err(refusal)?.into());
        let names: Vec<_> =
            patterns.iter().map(|it| records::write(it.as_ref()).replace(' ', ",")).collect();
        Ok(Self { builder, partition: Some(names.join("/")), ..self })
    }

    /// Has [`Slide::with_tables`] call `listener` as [`TableBuilder::on_table_event`] does.
    #[must_use]
    pub fn on_table_event(self, listener: impl Fn(&TableEvent) + Send + Sync + 'static) -> Self {
        Self { builder: Some(self.builder().on_table_event(listener).into()), ..self }
    }

    /// Estimates by a [`PatternDatabase`], which is built now: a small one, or the largest that fits
    /// in `bytes`. It is kept in `directory` between runs, if one is given.
    ///
    /// # Errors
    /// As [`TableBuilder::build`].
    pub fn with_tables(
        self,
        bytes: Option<u64>,
        directory: Option<&Path>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let builder = bytes.into_iter().fold(self.builder(), TableBuilder::table_memory);
        let keeping = directory.into_iter().fold(builder.clone(), TableBuilder::keep_tables);
        let to_goal = Arc::new(keeping.build(limits).map_err(refusal)?);
        let name =
            self.partition.clone().unwrap_or_else(|| format!("of {} KiB", to_goal.bytes() >> 10));
        Ok(Self { estimate: Estimate::Tables(Box::new(Tables { name, to_goal, builder })), ..self })
    }

    /// Positions that are uniformly random among the solvable ones: [`Puzzle::scrambles`].
    pub fn seeded(&self, seed: u64) -> impl Iterator<Item = Position> + use<> {
        self.puzzle.scrambles(seed)
    }

    /// Reads positions as a [`Reader`] does.
    ///
    /// # Errors
    /// For the first that does not fit this puzzle.
    pub fn read(&self, text: &str) -> Result<Vec<(u64, Position)>, Error> {
        let goal = records::write(self.puzzle.goal().tokens());
        let reader = Reader::on(self.puzzle.board().clone()).goal_text(&goal);
        let instances = (1..).zip(reader.map_err(refusal)?.stream(text.as_bytes())).map(
            |(ordinal, instance)| {
                let instance = instance.map_err(refusal)?;
                Ok((instance.index().unwrap_or(ordinal), instance.start().clone()))
            },
        );
        instances.collect()
    }

    fn builder(&self) -> TableBuilder {
        self.builder.as_deref().cloned().unwrap_or_else(|| PatternDatabase::builder(&self.puzzle))
    }

    fn board_name(&self) -> String {
        let board = self.puzzle.board();
        if let Some((rows, cols)) = board.rectangle_size() {
            return format!("{rows}x{cols}");
        }
        let edges = records::write(board.edges().flat_map(|(a, b)| [a.index(), b.index()]));
        format!("{} cells, board {:08x}", board.cell_count(), xxh3_64(edges.as_bytes()) as u32)
    }

    fn goal_name(&self) -> String {
        let (goal, blanks) = (self.puzzle.goal(), self.puzzle.blank_count());
        let is_ours = |named: &Goal| {
            named.position(self.puzzle.board(), blanks).is_ok_and(|its| its == *goal)
        };
        match [Goal::Last, Goal::First, Goal::Snail].into_iter().find(is_ours) {
            Some(named) if blanks == 1 => named.to_string(),
            Some(named) => format!("{named}, {blanks} blanks"),
            None => format!("{:08x}", xxh3_64(records::write(goal.tokens()).as_bytes()) as u32),
        }
    }
}

impl Domain for Slide {
    type Instance = Position;

    fn name(&self) -> String {
        let heuristic = match &self.estimate {
            Estimate::None => "none".into(),
            Estimate::Distance => "distance".into(),
            Estimate::Tables(tables) => format!("tables {}", tables.name),
        };
        let (board, goal, costs) = (self.board_name(), self.goal_name(), self.costs);
        format!("slide, {board}, goal {goal}, {costs} costs, heuristic {heuristic}")
    }

    fn run(&self, start: &Position, runner: Runner<'_, impl SearchStrategy>) -> Result<Run, Error> {
        self.check()?;
        match &self.estimate {
            Estimate::Tables(tables) => self.run_with_tables(tables, start, runner),
            _ => self.run_with_distance(start, runner),
        }
    }

    fn describe(&self, start: &Position) -> String {
        records::write(start.tokens())
    }

    fn is_unsolvable(&self, start: &Position) -> bool {
        self.puzzle.check(start).is_ok_and(|verdict| !verdict.is_solvable())
    }
}

/// Keeps a limit recognisable as one.
fn refusal(error: impl Into<perm_parity::Error>) -> Error {
    match error.into() {
        perm_parity::Error::GaveUp { reason, stats } => {
            puzzle_graph::Error::GaveUp { reason, stats }.into()
        }
        other => Error::puzzle(other),
    }
}
